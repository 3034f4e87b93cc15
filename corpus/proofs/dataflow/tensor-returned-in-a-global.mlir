// The next call would change the result of this one.
// The long loop makes memproof try the dataflow before any test.

// EXPECT: refuted

func.func @k(%t: tensor<4xi32>) -> tensor<4xi32> {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  return %t : tensor<4xi32>
}
// -----
memref.global "private" @g : memref<4xi32> = uninitialized
func.func @k(%t: memref<4xi32>) -> memref<4xi32> {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %g = memref.get_global @g : memref<4xi32>
  memref.copy %t, %g : memref<4xi32> to memref<4xi32>
  return %g : memref<4xi32>
}
