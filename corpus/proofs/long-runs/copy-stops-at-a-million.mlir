// Only a test with data in its last cells shows this.

// EXPECT: refuted

func.func @k(%A: memref<?xi32>, %B: memref<?xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %a = affine.load %A[%i] : memref<?xi32>
    affine.store %a, %B[%i] : memref<?xi32>
  }
  return
}
// -----
func.func @k(%A: memref<?xi32>, %B: memref<?xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 1000000)>()[%n] {
    %a = affine.load %A[%i] : memref<?xi32>
    affine.store %a, %B[%i] : memref<?xi32>
  }
  return
}
