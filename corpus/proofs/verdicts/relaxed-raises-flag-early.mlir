// An added relaxed atomic raises the flag before the data is stored, and the
// release adds nothing.

// EXPECT: refuted (order) with --alias=none

func.func @f(%data: memref<1xi32>, %flag: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  tile.store %v, %data[%c0] : tensor<1xi32>, memref<1xi32>
  %b = tile.atomic_rmw add release %one, %flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}

// -----

func.func @f(%data: memref<1xi32>, %flag: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %a = tile.atomic_rmw add relaxed %one, %flag[%at] : tensor<1xi32>, memref<1xi32>
  tile.store %v, %data[%c0] : tensor<1xi32>, memref<1xi32>
  %b = tile.atomic_rmw add release %zero, %flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}
