// As Triton 3.6.0 compiles it for sm80. The load becomes a new load at the select, below a store to
// the same pointer and two barriers.

// EXPECT: refuted with --alias=none

"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}, {}], function_type = (!tt.ptr<i32>, !tt.ptr<i32>, i32) -> (), sym_name = "drain_slot", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<i32>, %arg1: !tt.ptr<i32>, %arg2: i32):
    %0 = "arith.constant"() <{value = dense<-1> : tensor<128xi32>}> : () -> tensor<128xi32>
    %1 = "arith.constant"() <{value = dense<0> : tensor<128xi32>}> : () -> tensor<128xi32>
    %2 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %3 = "tt.make_range"() <{end = 128 : i32, start = 0 : i32}> : () -> tensor<128xi32>
    %4 = "arith.cmpi"(%arg2, %2) <{predicate = 4 : i64}> : (i32, i32) -> i1
    %5 = "tt.splat"(%arg0) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
    %6 = "tt.addptr"(%5, %3) : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> tensor<128x!tt.ptr<i32>>
    %7 = "tt.splat"(%4) : (i1) -> tensor<128xi1>
    %8 = "tt.load"(%6, %7) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 1, 0>}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi1>) -> tensor<128xi32>
    "gpu.barrier"() : () -> ()
    %9 = "tt.splat"(%arg0) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
    %10 = "tt.addptr"(%9, %3) : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> tensor<128x!tt.ptr<i32>>
    "tt.store"(%10, %1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> ()
    "gpu.barrier"() : () -> ()
    %11 = "tt.splat"(%arg1) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
    %12 = "tt.addptr"(%11, %3) : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> tensor<128x!tt.ptr<i32>>
    %13 = "arith.select"(%4, %8, %0) : (i1, tensor<128xi32>, tensor<128xi32>) -> tensor<128xi32>
    "tt.store"(%12, %13) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}, {}], function_type = (!tt.ptr<i32>, !tt.ptr<i32>, i32) -> (), sym_name = "drain_slot", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<i32>, %arg1: !tt.ptr<i32>, %arg2: i32):
    %0 = "arith.constant"() <{value = dense<-1> : tensor<128xi32>}> : () -> tensor<128xi32>
    %1 = "arith.constant"() <{value = dense<0> : tensor<128xi32>}> : () -> tensor<128xi32>
    %2 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %3 = "tt.make_range"() <{end = 128 : i32, start = 0 : i32}> : () -> tensor<128xi32>
    %4 = "arith.cmpi"(%arg2, %2) <{predicate = 4 : i64}> : (i32, i32) -> i1
    %5 = "tt.splat"(%arg0) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
    %6 = "tt.addptr"(%5, %3) : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> tensor<128x!tt.ptr<i32>>
    %7 = "tt.splat"(%4) : (i1) -> tensor<128xi1>
    "gpu.barrier"() : () -> ()
    %8 = "tt.splat"(%arg0) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
    %9 = "tt.addptr"(%8, %3) : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> tensor<128x!tt.ptr<i32>>
    "tt.store"(%9, %1) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> ()
    "gpu.barrier"() : () -> ()
    %10 = "tt.splat"(%arg1) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
    %11 = "tt.addptr"(%10, %3) : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> tensor<128x!tt.ptr<i32>>
    %12 = "tt.load"(%6, %7, %0) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 1, 1>}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi1>, tensor<128xi32>) -> tensor<128xi32>
    "tt.store"(%11, %12) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
