// No whole run ends, and one cell shows that the sums are not all poison.

// PIPELINE: lower-affine
// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @f(%A: memref<2048x2048xi32>, %B: memref<2048x2048xi32>) {
  %most = arith.constant 2147483647 : i32
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 2048 {
    affine.for %j = 0 to 2048 {
      affine.for %k = 0 to 2048 {
        %a = affine.load %A[%i, %k] : memref<2048x2048xi32>
        %b = affine.load %B[%i, %j] : memref<2048x2048xi32>
        %s = arith.addi %a, %b overflow<nsw> : i32
        affine.store %s, %B[%i, %j] : memref<2048x2048xi32>
      }
    }
  }
  return
}
