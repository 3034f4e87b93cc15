// The second round reads what the first has overwritten, so the copy stays.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  scf.for %round = %c0 to %c2 step %c1 {
    scf.for %i = %c0 to %c4 step %c1 {
      %v = memref.load %t[%i] : memref<4xi32>
      %w = arith.muli %v, %v : i32
      memref.store %w, %A[%i] : memref<4xi32>
    }
  }
  return
}
