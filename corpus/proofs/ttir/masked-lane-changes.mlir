// The source stores one masked lane in each trip, and the target another each time.

// EXPECT: unknown with --alias=none

"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "w_free_loop", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %i = "tt.make_range"() <{end = 4 : i32, start = 0 : i32}> : () -> tensor<4xi32>
    %a = "tt.splat"(%x) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
    %a_0 = "tt.addptr"(%a, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
    %a_1 = "tt.splat"(%n) : (i32) -> tensor<4xi32>
    %a_2 = "arith.cmpi"(%i, %a_1) <{predicate = 2 : i64}> : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
    %a_3 = "tt.load"(%a_0, %a_2) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<4x!tt.ptr<i32>>, tensor<4xi1>) -> tensor<4xi32>
    "scf.for"(%1, %m, %0) ({
    ^bb0(%arg5: i32):
      %3 = "arith.muli"(%arg5, %2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %4 = "tt.addptr"(%y, %3) : (!tt.ptr<i32>, i32) -> !tt.ptr<i32>
      %5 = "tt.splat"(%4) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
      %6 = "tt.addptr"(%5, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
      "tt.store"(%6, %a_3) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
      "scf.yield"() : () -> ()
    }) : (i32, i32, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{function_type = (!tt.ptr<i32>, !tt.ptr<i32>, !tt.ptr<i32>, i32, i32) -> (), sym_name = "w_free_loop", sym_visibility = "public"}> ({
  ^bb0(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>, %z: !tt.ptr<i32>, %n: i32, %m: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 4 : i32}> : () -> i32
    %i = "tt.make_range"() <{end = 4 : i32, start = 0 : i32}> : () -> tensor<4xi32>
    "scf.for"(%1, %m, %0) ({
    ^bb0(%arg5: i32):
      %a = "tt.splat"(%x) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
      %a_0 = "tt.addptr"(%a, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
      %a_1 = "tt.splat"(%n) : (i32) -> tensor<4xi32>
      %a_2 = "arith.cmpi"(%i, %a_1) <{predicate = 2 : i64}> : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
      %a_3 = "tt.splat"(%arg5) : (i32) -> tensor<4xi32>
      %a_4 = "tt.load"(%a_0, %a_2, %a_3) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<4x!tt.ptr<i32>>, tensor<4xi1>, tensor<4xi32>) -> tensor<4xi32>
      %3 = "arith.muli"(%arg5, %2) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      %4 = "tt.addptr"(%y, %3) : (!tt.ptr<i32>, i32) -> !tt.ptr<i32>
      %5 = "tt.splat"(%4) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
      %6 = "tt.addptr"(%5, %i) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
      "tt.store"(%6, %a_4) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
      "scf.yield"() : () -> ()
    }) : (i32, i32, i32) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
