// The slices of the inner loop are lifted again with the outer one.

// PIPELINE: merge-allocs{lift-slices}
// EXPECT: proved

func.func @k(%A: memref<2x3xi32>) {
  scf.forall (%i) in (2) {
    scf.forall (%j) in (3) {
      %x = memref.alloc() : memref<i32>
      %y = memref.alloc() : memref<i32>
      %a = memref.load %A[%i, %j] : memref<2x3xi32>
      memref.store %a, %x[] : memref<i32>
      memref.copy %x, %y : memref<i32> to memref<i32>
      %b = memref.load %y[] : memref<i32>
      memref.store %b, %A[%i, %j] : memref<2x3xi32>
    }
  }
  return
}
