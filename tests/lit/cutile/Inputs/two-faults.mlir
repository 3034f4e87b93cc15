// A generated kernel that is right until loop invariants are hoisted. A smaller
// one already lacks a token between its releases.
module {
  func.func @kernel(%arg0: memref<16xi32> {llvm.noalias}, %arg1: memref<16xi32> {llvm.noalias}, %arg2: memref<16xi32> {llvm.noalias}, %arg3: memref<16xi32> {llvm.noalias}, %arg4: i32, %arg5: i32) attributes {tile.kernel} {
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.andi %arg4, %c3_i32 : i32
    %1 = arith.index_cast %0 : i32 to index
    %c2 = arith.constant 2 : index
    %2 = arith.muli %1, %c2 : index
    %subview = memref.subview %arg2[%2] [8] [1] : memref<16xi32> to memref<8xi32, strided<[1], offset: ?>>
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<2> : tensor<2xi32>
    %3 = arith.cmpi sge, %c0_i32, %c0_i32 : i32
    %4 = arith.select %3, %arg2, %arg0 : memref<16xi32>
    %c0_i32_0 = arith.constant 0 : i32
    %c3_i32_1 = arith.constant 3 : i32
    %5 = arith.andi %c0_i32_0, %c3_i32_1 : i32
    %cst_2 = arith.constant dense<[0, 1]> : tensor<2xi32>
    %splat = tensor.splat %5 : tensor<2xi32>
    %6 = arith.addi %cst_2, %splat : tensor<2xi32>
    %7 = arith.index_cast %6 : tensor<2xi32> to tensor<2xindex>
    %tile = tile.gather %4[%7] : memref<16xi32> -> tensor<2xi32>
    %8 = arith.addi %cst, %tile : tensor<2xi32>
    %c0_i32_3 = arith.constant 0 : i32
    %c3_i32_4 = arith.constant 3 : i32
    %c1_i32 = arith.constant 1 : i32
    scf.for %arg6 = %c0_i32_3 to %c3_i32_4 step %c1_i32  : i32 {
      %c1_i32_16 = arith.constant 1 : i32
      %20 = arith.subi %c3_i32_4, %c1_i32_16 : i32
      %21 = arith.subi %arg5, %arg6 : i32
      %c3_i32_17 = arith.constant 3 : i32
      %22 = arith.andi %21, %c3_i32_17 : i32
      %23 = arith.index_cast %22 : i32 to index
      %c2_18 = arith.constant 2 : index
      %24 = arith.muli %23, %c2_18 : index
      %tile_19 = tile.load %arg2[%24] : memref<16xi32> -> tensor<2xi32>
      %25 = arith.index_cast %arg6 : i32 to index
      %c2_20 = arith.constant 2 : index
      %26 = arith.muli %25, %c2_20 : index
      tile.store %tile_19, %subview[%26] : tensor<2xi32>, memref<8xi32, strided<[1], offset: ?>>
      %splat_21 = tensor.splat %arg6 : tensor<1xi32>
      %27 = arith.index_cast %arg6 : i32 to index
      %splat_22 = tensor.splat %27 : tensor<1xindex>
      tile.atomic_store release %splat_21, %subview[%splat_22] : tensor<1xi32>, memref<8xi32, strided<[1], offset: ?>>
      %splat_23 = tensor.splat %c0_i32 : tensor<2xi32>
      %28 = arith.index_cast %arg6 : i32 to index
      %c2_24 = arith.constant 2 : index
      %29 = arith.muli %28, %c2_24 : index
      tile.store %splat_23, %arg0[%29] : tensor<2xi32>, memref<16xi32>
    }
    %c2_i32 = arith.constant 2 : i32
    %9 = arith.muli %c0_i32, %c2_i32 : i32
    %c0_i32_5 = arith.constant 0 : i32
    %c2_i32_6 = arith.constant 2 : i32
    %10 = arith.addi %arg5, %c2_i32_6 : i32
    %c4_i32 = arith.constant 4 : i32
    %11 = arith.minsi %10, %c4_i32 : i32
    %c1_i32_7 = arith.constant 1 : i32
    %12 = scf.for %arg6 = %c0_i32_5 to %11 step %c1_i32_7 iter_args(%arg7 = %8) -> (tensor<2xi32>)  : i32 {
      %c1_i32_16 = arith.constant 1 : i32
      %20 = arith.index_cast %c1_i32_16 : i32 to index
      %c2_17 = arith.constant 2 : index
      %21 = arith.muli %20, %c2_17 : index
      %tile_18 = tile.load %arg0[%21] : memref<16xi32> -> tensor<2xi32>
      %22 = arith.addi %arg7, %tile_18 : tensor<2xi32>
      scf.yield %22 : tensor<2xi32>
    }
    %c3_i32_8 = arith.constant 3 : i32
    %13 = arith.andi %arg5, %c3_i32_8 : i32
    %c3_i32_9 = arith.constant 3 : i32
    %14 = arith.subi %c3_i32_9, %13 : i32
    %15 = arith.index_cast %14 : i32 to index
    %subview_10 = memref.subview %arg0[%15] [8] [1] : memref<16xi32> to memref<8xi32, strided<[1], offset: ?>>
    %c1_i32_11 = arith.constant 1 : i32
    %splat_12 = tensor.splat %9 : tensor<2xi32>
    %16 = arith.index_cast %c1_i32_11 : i32 to index
    %c2_13 = arith.constant 2 : index
    %17 = arith.muli %16, %c2_13 : index
    tile.store %splat_12, %arg3[%17] : tensor<2xi32>, memref<16xi32>
    %c2_i32_14 = arith.constant 2 : i32
    %18 = arith.index_cast %c2_i32_14 : i32 to index
    %c2_15 = arith.constant 2 : index
    %19 = arith.muli %18, %c2_15 : index
    tile.store %12, %arg3[%19] : tensor<2xi32>, memref<16xi32>
    return
  }
}
