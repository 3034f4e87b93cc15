// Each thread of an affine.parallel gets a slice of one arena outside.

// PIPELINE: merge-allocs{lift-slices}
// EXPECT: proved

func.func @k(%A: memref<8xi32>) {
  affine.parallel (%i) = (2) to (8) step (3) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<8xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<8xi32>
  }
  return
}
