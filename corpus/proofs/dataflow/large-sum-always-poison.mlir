// Each sum overflows, so a proof would compare nothing.

// PIPELINE: lower-affine
// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: unknown

func.func @f(%A: memref<2048x2048xi32>, %B: memref<2048x2048xi32>) {
  %most = arith.constant 2147483647 : i32
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 2048 {
    affine.for %j = 0 to 2048 {
      affine.for %k = 0 to 2048 {
        %a = affine.load %A[%i, %k] : memref<2048x2048xi32>
        %b = affine.load %B[%i, %j] : memref<2048x2048xi32>
        %low = arith.andi %a, %one : i32
        %odd = arith.ori %low, %one : i32
        %s = arith.addi %odd, %most overflow<nsw> : i32
        affine.store %s, %B[%i, %j] : memref<2048x2048xi32>
      }
    }
  }
  return
}
