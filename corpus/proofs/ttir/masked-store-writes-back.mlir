// The target puts back the lanes that are masked off, which other programs write.

// EXPECT: refuted (order)

"builtin.module"() ({
"tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, i32) -> (), sym_name = "k", sym_visibility = "public"}> ({
^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %n: i32):
%c0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
%c1 = "arith.constant"() <{value = 1 : i32}> : () -> i32
%i = "tt.make_range"() <{end = 4 : i32, start = 0 : i32}> : () -> tensor<4xi32>
%xs = "tt.splat"(%x) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
%ys = "tt.splat"(%y) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
%xp = "tt.addptr"(%xs, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
%yp = "tt.addptr"(%ys, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
%p = "tt.get_program_id"() <{axis = 0 : i32}> : () -> i32
%ps = "tt.splat"(%p) : (i32) -> tensor<4xi32>
%m = "arith.cmpi"(%i, %ps) <{predicate = 0 : i64}> : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
%a = "tt.load"(%xp) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<4x!tt.ptr<i32>>) -> tensor<4xi32>
"tt.store"(%yp, %a, %m) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>, tensor<4xi1>) -> ()
"tt.return"() : () -> ()
}) : () -> ()
}) {memproof.launch = {grid = array<i64: 4, 1, 1>, arguments = [{name = "x", offset = 0, bytes = 64}, {name = "y", offset = 0, bytes = 64}, {name = "n", value = 0}]}} : () -> ()
// -----
"builtin.module"() ({
"tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, i32) -> (), sym_name = "k", sym_visibility = "public"}> ({
^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %n: i32):
%c0 = "arith.constant"() <{value = 0 : i32}> : () -> i32
%c1 = "arith.constant"() <{value = 1 : i32}> : () -> i32
%i = "tt.make_range"() <{end = 4 : i32, start = 0 : i32}> : () -> tensor<4xi32>
%xs = "tt.splat"(%x) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
%ys = "tt.splat"(%y) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
%xp = "tt.addptr"(%xs, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
%yp = "tt.addptr"(%ys, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
%p = "tt.get_program_id"() <{axis = 0 : i32}> : () -> i32
%ps = "tt.splat"(%p) : (i32) -> tensor<4xi32>
%m = "arith.cmpi"(%i, %ps) <{predicate = 0 : i64}> : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
%a = "tt.load"(%xp) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<4x!tt.ptr<i32>>) -> tensor<4xi32>
%o = "tt.load"(%yp) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<4x!tt.ptr<i32>>) -> tensor<4xi32>
%v = "arith.select"(%m, %a, %o) : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
"tt.store"(%yp, %v) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
"tt.return"() : () -> ()
}) : () -> ()
}) {memproof.launch = {grid = array<i64: 4, 1, 1>, arguments = [{name = "x", offset = 0, bytes = 64}, {name = "y", offset = 0, bytes = 64}, {name = "n", value = 0}]}} : () -> ()
