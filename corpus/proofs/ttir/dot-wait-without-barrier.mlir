// Other warps may still be reading the dot's operands.

// EXPECT: refuted (race) with --alias=none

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
%a = "tt.load"(%xp) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<4x!tt.ptr<i32>>) -> tensor<4xi32>
"tt.store"(%yp, %a) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
"tt.return"() : () -> ()
}) : () -> ()
}) {ttg.shared = 512 : i32, memproof.barriers = true} : () -> ()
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
%a = "tt.load"(%xp) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<4x!tt.ptr<i32>>) -> tensor<4xi32>
%h = "arith.constant"() <{value = dense<1.0> : tensor<16x16xf16>}> : () -> tensor<16x16xf16>
%z = "arith.constant"() <{value = dense<0.0> : tensor<16x16xf32>}> : () -> tensor<16x16xf32>
%b = "ttg.local_alloc"(%h) {allocation.offset = 0 : i32} : (tensor<16x16xf16>) -> !ttg.memdesc<16x16xf16, #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>, #ttg.shared_memory, mutable>
"ttg.local_barrier"() : () -> ()
%d = "ttng.warp_group_dot"(%b, %b, %z) <{isAsync = true}> : (!ttg.memdesc<16x16xf16, #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>, #ttg.shared_memory, mutable>, !ttg.memdesc<16x16xf16, #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>, #ttg.shared_memory, mutable>, tensor<16x16xf32>) -> tensor<16x16xf32>
"ttg.local_barrier"() : () -> ()
%w = "ttng.warp_group_dot_wait"(%d) <{pendings = 0 : i32}> : (tensor<16x16xf32>) -> tensor<16x16xf32>
"ttg.local_store"(%h, %b) : (tensor<16x16xf16>, !ttg.memdesc<16x16xf16, #ttg.swizzled_shared<{vec = 1, perPhase = 1, maxPhase = 1, order = [1, 0]}>, #ttg.shared_memory, mutable>) -> ()
"tt.store"(%yp, %a) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
"tt.return"() : () -> ()
}) : () -> ()
}) {ttg.shared = 512 : i32, memproof.barriers = true} : () -> ()
