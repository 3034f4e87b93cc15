// With a zero stride an update in place feeds itself, so the copy stays.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32, strided<[?]>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32, strided<[?]>> to memref<4xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %v = memref.load %t[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %A[%i] : memref<4xi32, strided<[?]>>
  }
  return
}
