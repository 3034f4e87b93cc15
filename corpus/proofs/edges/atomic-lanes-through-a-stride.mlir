// Lanes that might meet are tried in both orders, and the loop that replaces
// them is not. An atomic's own access must count alike in both.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @kernel(%arg0: memref<4xi64, strided<[?], offset: ?>>, %a: i64, %b: i64) {
  %cst = arith.constant dense<1> : tensor<2xi64>
  %cst_0 = arith.constant dense<2> : tensor<2xi64>
  %c2 = arith.constant 2 : index
  %tile = tile.load %arg0[%c2] : memref<4xi64, strided<[?], offset: ?>> -> tensor<2xi64>
  %t = tensor.from_elements %a, %b : tensor<2xi64>
  %1 = arith.cmpi sgt, %t, %cst_0 : tensor<2xi64>
  %cst_3 = arith.constant dense<[2, 1]> : tensor<2xindex>
  %old = tile.atomic_cas acq_rel %cst, %tile, %arg0[%cst_3] mask %1 : tensor<2xi64>, memref<4xi64, strided<[?], offset: ?>>
  return
}
