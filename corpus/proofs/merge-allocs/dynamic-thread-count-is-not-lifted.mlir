// The number of slices is not known.

// PIPELINE: merge-allocs{lift-slices}
// EXPECT: proved

func.func @k(%A: memref<?xi32>, %n: index) {
  scf.forall (%i) in (%n) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<?xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<?xi32>
  }
  return
}
