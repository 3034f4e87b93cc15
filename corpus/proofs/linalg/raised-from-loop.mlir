// A loop that shifts its array is no linalg.copy.

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %A[%i] : memref<4xi32>
    memref.store %x, %B[%i] : memref<4xi32>
  }
  return
}
// -----
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  linalg.copy ins(%A : memref<4xi32>) outs(%B : memref<4xi32>)
  return
}
