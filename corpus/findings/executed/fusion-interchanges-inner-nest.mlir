// A nest inside another loop is interchanged against its dependences, whose depths count from
// that outer loop.
// Reduced from: memproof gen --alias=none --profile stages --seed 111931763625893

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<3x2xi32> {llvm.noalias}) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 0 {
      }
      affine.for %arg2 = 0 to 1 {
        affine.for %arg3 = 0 to 2 {
          affine.for %arg4 = 0 to 2 {
            %0 = affine.load %arg0[2, %arg4] : memref<3x2xi32>
            affine.store %0, %arg0[2, %arg3] : memref<3x2xi32>
          }
        }
      }
    }
    return
  }
}
