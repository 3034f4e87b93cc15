// Where the source aborts it does not get to the load, so those inputs count.
// The long loop makes memproof try the dataflow before any test.

// EXPECT: refuted

func.func @k(%A: memref<8xi32>, %i: index) -> i32 {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %c8 = arith.constant 8 : index
  %fits = arith.cmpi ult, %i, %c8 : index
  cf.assert %fits, "out of bounds"
  %v = memref.load %A[%i] : memref<8xi32>
  return %v : i32
}
// -----
func.func @k(%A: memref<8xi32>, %i: index) -> i32 {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %v = memref.load %A[%i] : memref<8xi32>
  return %v : i32
}
