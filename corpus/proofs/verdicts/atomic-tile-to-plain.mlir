// A tile kernel is one block of many, and they lose updates once the atomic is
// a load and a store.

// EXPECT: refuted (order) with --alias=none

func.func @f(%total: memref<1xi32>, %v: tensor<1xi32>) {
  %at = arith.constant dense<0> : tensor<1xindex>
  %b = tile.atomic_rmw add relaxed %v, %total[%at] : tensor<1xi32>, memref<1xi32>
  return
}

// -----

func.func @f(%total: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %old = tile.load %total[%c0] : memref<1xi32> -> tensor<1xi32>
  %new = arith.addi %old, %v : tensor<1xi32>
  tile.store %new, %total[%c0] : tensor<1xi32>, memref<1xi32>
  return
}
