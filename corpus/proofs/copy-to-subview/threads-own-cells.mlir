// Each thread reads and writes one cell of its own, so the copy goes.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.forall (%i) in (4) {
    %v = memref.load %t[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32>
  }
  return
}
