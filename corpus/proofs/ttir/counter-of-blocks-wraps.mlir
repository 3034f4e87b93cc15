// The counter wraps, and the loop makes four trips, not two.

// EXPECT: unknown with --alias=none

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
%v = "arith.constant"() <{value = 4 : i32}> : () -> i32
"tt.store"(%y, %v) : (!tt.ptr<i32>, i32) -> ()
"tt.return"() : () -> ()
}) : () -> ()
}) {} : () -> ()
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
%z = "arith.constant"() <{value = 0 : i32}> : () -> i32
%s = "arith.constant"() <{value = 1500000000 : i32}> : () -> i32
%up = "arith.constant"() <{value = 1600000000 : i32}> : () -> i32
"cf.br"(%z, %c0)[^h] : (i32, i32) -> ()
^h(%j: i32, %acc: i32):
%g = "arith.cmpi"(%j, %up) <{predicate = 2 : i64}> : (i32, i32) -> i1
"cf.cond_br"(%g)[^b, ^e] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^b:
%a2 = "arith.addi"(%acc, %c1) : (i32, i32) -> i32
%j2 = "arith.addi"(%j, %s) : (i32, i32) -> i32
"cf.br"(%j2, %a2)[^h] : (i32, i32) -> ()
^e:
"tt.store"(%y, %acc) : (!tt.ptr<i32>, i32) -> ()
"tt.return"() : () -> ()
}) : () -> ()
}) {} : () -> ()
