// The result lies in a stack frame that has ended, so the caller's in-place
// update corrupts its stack.

// EXPECT: refuted (undefined) with --alias=none

func.func @f() -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  return %e : tensor<4xi32>
}

// -----

func.func @f() -> memref<4xi32> {
  %e = memref.alloca() : memref<4xi32>
  return %e : memref<4xi32>
}
