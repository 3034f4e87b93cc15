// As Triton 3.6.0 compiles it for sm80. Only the offsets of a block pointer are carried round the
// loop, not its base.

// EXPECT: refuted with --alias=none

"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}, {}], function_type = (!tt.ptr<i32>, !tt.ptr<i32>, i32) -> (), sym_name = "block_pointer_pingpong", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<i32>, %arg1: !tt.ptr<i32>, %arg2: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = dense<1> : tensor<128xi32>}> : () -> tensor<128xi32>
    %2 = "arith.constant"() <{value = 128 : i64}> : () -> i64
    %3 = "arith.constant"() <{value = 1 : i64}> : () -> i64
    %4 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %5 = "tt.make_tensor_ptr"(%arg0, %2, %3, %4) <{order = array<i32: 0>}> : (!tt.ptr<i32>, i64, i64, i32) -> !tt.ptr<tensor<128xi32>>
    %6 = "tt.make_tensor_ptr"(%arg1, %2, %3, %4) <{order = array<i32: 0>}> : (!tt.ptr<i32>, i64, i64, i32) -> !tt.ptr<tensor<128xi32>>
    %7:2 = "scf.for"(%4, %arg2, %0, %5, %6) ({
    ^bb0(%arg3: i32, %arg4: !tt.ptr<tensor<128xi32>>, %arg5: !tt.ptr<tensor<128xi32>>):
      %8 = "tt.load"(%arg4) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (!tt.ptr<tensor<128xi32>>) -> tensor<128xi32>
      %9 = "arith.addi"(%8, %1) <{overflowFlags = #arith.overflow<none>}> : (tensor<128xi32>, tensor<128xi32>) -> tensor<128xi32>
      "tt.store"(%arg5, %9) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (!tt.ptr<tensor<128xi32>>, tensor<128xi32>) -> ()
      "gpu.barrier"() : () -> ()
      "scf.yield"(%arg5, %arg4) : (!tt.ptr<tensor<128xi32>>, !tt.ptr<tensor<128xi32>>) -> ()
    }) : (i32, i32, i32, !tt.ptr<tensor<128xi32>>, !tt.ptr<tensor<128xi32>>) -> (!tt.ptr<tensor<128xi32>>, !tt.ptr<tensor<128xi32>>)
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}, {}], function_type = (!tt.ptr<i32>, !tt.ptr<i32>, i32) -> (), sym_name = "block_pointer_pingpong", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<i32>, %arg1: !tt.ptr<i32>, %arg2: i32):
    %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
    %1 = "arith.constant"() <{value = dense<1> : tensor<128xi32>}> : () -> tensor<128xi32>
    %2 = "arith.constant"() <{value = 128 : i64}> : () -> i64
    %3 = "arith.constant"() <{value = 1 : i64}> : () -> i64
    %4 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %5 = "arith.extsi"(%4) : (i32) -> i64
    %6 = "arith.extsi"(%4) : (i32) -> i64
    %7:2 = "scf.for"(%4, %arg2, %0, %5, %6) ({
    ^bb0(%arg3: i32, %arg4: i64, %arg5: i64):
      %8 = "tt.splat"(%arg0) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
      %9 = "tt.splat"(%arg4) : (i64) -> tensor<128xi64>
      %10 = "tt.make_range"() <{end = 128 : i32, start = 0 : i32}> : () -> tensor<128xi32>
      %11 = "arith.extsi"(%10) : (tensor<128xi32>) -> tensor<128xi64>
      %12 = "arith.addi"(%9, %11) <{overflowFlags = #arith.overflow<none>}> : (tensor<128xi64>, tensor<128xi64>) -> tensor<128xi64>
      %13 = "tt.splat"(%3) : (i64) -> tensor<128xi64>
      %14 = "arith.muli"(%12, %13) <{overflowFlags = #arith.overflow<none>}> : (tensor<128xi64>, tensor<128xi64>) -> tensor<128xi64>
      %15 = "tt.broadcast"(%14) : (tensor<128xi64>) -> tensor<128xi64>
      %16 = "tt.addptr"(%8, %15) : (tensor<128x!tt.ptr<i32>>, tensor<128xi64>) -> tensor<128x!tt.ptr<i32>>
      %17 = "tt.load"(%16) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<128x!tt.ptr<i32>>) -> tensor<128xi32>
      %18 = "arith.addi"(%17, %1) <{overflowFlags = #arith.overflow<none>}> : (tensor<128xi32>, tensor<128xi32>) -> tensor<128xi32>
      %19 = "tt.splat"(%arg1) : (!tt.ptr<i32>) -> tensor<128x!tt.ptr<i32>>
      %20 = "tt.splat"(%arg5) : (i64) -> tensor<128xi64>
      %21 = "tt.make_range"() <{end = 128 : i32, start = 0 : i32}> : () -> tensor<128xi32>
      %22 = "arith.extsi"(%21) : (tensor<128xi32>) -> tensor<128xi64>
      %23 = "arith.addi"(%20, %22) <{overflowFlags = #arith.overflow<none>}> : (tensor<128xi64>, tensor<128xi64>) -> tensor<128xi64>
      %24 = "tt.splat"(%3) : (i64) -> tensor<128xi64>
      %25 = "arith.muli"(%23, %24) <{overflowFlags = #arith.overflow<none>}> : (tensor<128xi64>, tensor<128xi64>) -> tensor<128xi64>
      %26 = "tt.broadcast"(%25) : (tensor<128xi64>) -> tensor<128xi64>
      %27 = "tt.addptr"(%19, %26) : (tensor<128x!tt.ptr<i32>>, tensor<128xi64>) -> tensor<128x!tt.ptr<i32>>
      "tt.store"(%27, %18) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<128x!tt.ptr<i32>>, tensor<128xi32>) -> ()
      "gpu.barrier"() : () -> ()
      "scf.yield"(%arg5, %arg4) : (i64, i64) -> ()
    }) : (i32, i32, i32, i64, i64) -> (i64, i64)
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
