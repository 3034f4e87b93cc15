// The first release already writes the value that means done, before the data
// is stored.

// EXPECT: refuted (order) with --alias=none

func.func @f(%data: memref<1xi32>, %flag: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %busy = arith.constant dense<1> : tensor<1xi32>
  %done = arith.constant dense<2> : tensor<1xi32>
  %a = tile.atomic_rmw xchg release %busy, %flag[%at] : tensor<1xi32>, memref<1xi32>
  tile.store %v, %data[%c0] : tensor<1xi32>, memref<1xi32>
  %b = tile.atomic_rmw xchg release %done, %flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}

// -----

func.func @f(%data: memref<1xi32>, %flag: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %done = arith.constant dense<2> : tensor<1xi32>
  %a = tile.atomic_rmw xchg release %done, %flag[%at] : tensor<1xi32>, memref<1xi32>
  tile.store %v, %data[%c0] : tensor<1xi32>, memref<1xi32>
  %b = tile.atomic_rmw xchg release %done, %flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}
