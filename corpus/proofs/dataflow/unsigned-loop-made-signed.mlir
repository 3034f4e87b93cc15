// From a negative bound the source runs no trip, and the target goes out of bounds.
// The long loop makes memproof try the dataflow before any test.

// EXPECT: refuted

func.func @k(%A: memref<?xi32>, %from: index, %x: i32) {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for unsigned %i = %from to %c8 step %c1 {
    memref.store %x, %A[%i] : memref<?xi32>
  }
  return
}
// -----
func.func @k(%A: memref<?xi32>, %from: index, %x: i32) {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %from to %c8 step %c1 {
    memref.store %x, %A[%i] : memref<?xi32>
  }
  return
}
