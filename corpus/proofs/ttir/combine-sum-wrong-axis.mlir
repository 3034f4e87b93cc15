// As Triton 3.6.0 compiles it for sm80. A sum over axis 0 becomes a dot, which sums over axis 1.

// EXPECT: refuted with --alias=none

"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}], function_type = (!tt.ptr<f32>, !tt.ptr<f32>, !tt.ptr<f32>) -> (), sym_name = "outer_sum_axis0", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<f32>, %arg1: !tt.ptr<f32>, %arg2: !tt.ptr<f32>):
    %0 = "arith.constant"() <{value = dense<16> : tensor<16x1xi32>}> : () -> tensor<16x1xi32>
    %1 = "tt.make_range"() <{end = 16 : i32, start = 0 : i32}> : () -> tensor<16xi32>
    %2 = "tt.expand_dims"(%1) <{axis = 1 : i32}> : (tensor<16xi32>) -> tensor<16x1xi32>
    %3 = "arith.muli"(%2, %0) <{overflowFlags = #arith.overflow<none>}> : (tensor<16x1xi32>, tensor<16x1xi32>) -> tensor<16x1xi32>
    %4 = "tt.expand_dims"(%1) <{axis = 0 : i32}> : (tensor<16xi32>) -> tensor<1x16xi32>
    %5 = "tt.broadcast"(%3) : (tensor<16x1xi32>) -> tensor<16x16xi32>
    %6 = "tt.broadcast"(%4) : (tensor<1x16xi32>) -> tensor<16x16xi32>
    %7 = "arith.addi"(%5, %6) <{overflowFlags = #arith.overflow<none>}> : (tensor<16x16xi32>, tensor<16x16xi32>) -> tensor<16x16xi32>
    %8 = "tt.splat"(%arg2) : (!tt.ptr<f32>) -> tensor<16x16x!tt.ptr<f32>>
    %9 = "tt.addptr"(%8, %7) : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>) -> tensor<16x16x!tt.ptr<f32>>
    %10 = "tt.splat"(%arg0) : (!tt.ptr<f32>) -> tensor<16x16x!tt.ptr<f32>>
    %11 = "tt.addptr"(%10, %7) : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>) -> tensor<16x16x!tt.ptr<f32>>
    %12 = "tt.load"(%11) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<16x16x!tt.ptr<f32>>) -> tensor<16x16xf32>
    %13 = "tt.expand_dims"(%12) <{axis = 2 : i32}> : (tensor<16x16xf32>) -> tensor<16x16x1xf32>
    %14 = "tt.splat"(%arg1) : (!tt.ptr<f32>) -> tensor<16x16x!tt.ptr<f32>>
    %15 = "tt.addptr"(%14, %7) : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>) -> tensor<16x16x!tt.ptr<f32>>
    %16 = "tt.load"(%15) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<16x16x!tt.ptr<f32>>) -> tensor<16x16xf32>
    %17 = "tt.expand_dims"(%16) <{axis = 0 : i32}> : (tensor<16x16xf32>) -> tensor<1x16x16xf32>
    %18 = "tt.broadcast"(%13) : (tensor<16x16x1xf32>) -> tensor<16x16x16xf32>
    %19 = "tt.broadcast"(%17) : (tensor<1x16x16xf32>) -> tensor<16x16x16xf32>
    %20 = "arith.mulf"(%18, %19) <{fastmath = #arith.fastmath<none>}> : (tensor<16x16x16xf32>, tensor<16x16x16xf32>) -> tensor<16x16x16xf32>
    %21 = "tt.reduce"(%20) <{axis = 0 : i32}> ({
    ^bb0(%arg3: f32, %arg4: f32):
      %22 = "arith.addf"(%arg3, %arg4) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "tt.reduce.return"(%22) : (f32) -> ()
    }) : (tensor<16x16x16xf32>) -> tensor<16x16xf32>
    "tt.store"(%9, %21) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xf32>) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "tt.func"() <{arg_attrs = [{tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}, {tt.divisibility = 16 : i32}], function_type = (!tt.ptr<f32>, !tt.ptr<f32>, !tt.ptr<f32>) -> (), sym_name = "outer_sum_axis0", sym_visibility = "public"}> ({
  ^bb0(%arg0: !tt.ptr<f32>, %arg1: !tt.ptr<f32>, %arg2: !tt.ptr<f32>):
    %0 = "arith.constant"() <{value = dense<0.000000e+00> : tensor<16x16xf32>}> : () -> tensor<16x16xf32>
    %1 = "arith.constant"() <{value = dense<16> : tensor<16x1xi32>}> : () -> tensor<16x1xi32>
    %2 = "tt.make_range"() <{end = 16 : i32, start = 0 : i32}> : () -> tensor<16xi32>
    %3 = "tt.expand_dims"(%2) <{axis = 1 : i32}> : (tensor<16xi32>) -> tensor<16x1xi32>
    %4 = "arith.muli"(%3, %1) <{overflowFlags = #arith.overflow<none>}> : (tensor<16x1xi32>, tensor<16x1xi32>) -> tensor<16x1xi32>
    %5 = "tt.expand_dims"(%2) <{axis = 0 : i32}> : (tensor<16xi32>) -> tensor<1x16xi32>
    %6 = "tt.broadcast"(%4) : (tensor<16x1xi32>) -> tensor<16x16xi32>
    %7 = "tt.broadcast"(%5) : (tensor<1x16xi32>) -> tensor<16x16xi32>
    %8 = "arith.addi"(%6, %7) <{overflowFlags = #arith.overflow<none>}> : (tensor<16x16xi32>, tensor<16x16xi32>) -> tensor<16x16xi32>
    %9 = "tt.splat"(%arg2) : (!tt.ptr<f32>) -> tensor<16x16x!tt.ptr<f32>>
    %10 = "tt.addptr"(%9, %8) : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>) -> tensor<16x16x!tt.ptr<f32>>
    %11 = "tt.splat"(%arg0) : (!tt.ptr<f32>) -> tensor<16x16x!tt.ptr<f32>>
    %12 = "tt.addptr"(%11, %8) : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>) -> tensor<16x16x!tt.ptr<f32>>
    %13 = "tt.load"(%12) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<16x16x!tt.ptr<f32>>) -> tensor<16x16xf32>
    %14 = "tt.splat"(%arg1) : (!tt.ptr<f32>) -> tensor<16x16x!tt.ptr<f32>>
    %15 = "tt.addptr"(%14, %8) : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xi32>) -> tensor<16x16x!tt.ptr<f32>>
    %16 = "tt.load"(%15) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32, isVolatile = false, operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<16x16x!tt.ptr<f32>>) -> tensor<16x16xf32>
    %17 = "tt.dot"(%13, %16, %0) <{inputPrecision = 0 : i32, maxNumImpreciseAcc = 0 : i32}> : (tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf32>) -> tensor<16x16xf32>
    "tt.store"(%10, %17) <{boundaryCheck = array<i32>, cache = 1 : i32, evict = 1 : i32}> : (tensor<16x16x!tt.ptr<f32>>, tensor<16x16xf32>) -> ()
    "tt.return"() : () -> ()
  }) {noinline = false} : () -> ()
}) : () -> ()
