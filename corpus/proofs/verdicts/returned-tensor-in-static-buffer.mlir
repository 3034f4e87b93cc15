// The result lives in one static buffer, so a second call changes the first
// call's result.

// EXPECT: refuted (value) with --alias=none

func.func @twice(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = arith.addi %t, %t : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

memref.global "private" @result : memref<2xi32> = uninitialized
func.func @twice(%t: memref<2xi32>) -> memref<2xi32> {
  %r = memref.get_global @result : memref<2xi32>
  linalg.add ins(%t, %t : memref<2xi32>, memref<2xi32>) outs(%r : memref<2xi32>)
  return %r : memref<2xi32>
}
