// If dependence analysis fails, as on one symbol modulo another, loops are interchanged as if
// there were no dependence.
// Reduced from: memproof gen --alias=none --profile stages --seed 115897449075813

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<()[s0, s1] -> (s0 mod (s1 + 1))>
module {
  func.func @kernel(%arg0: memref<2x2xi32> {llvm.noalias}) {
    %c1_i32 = arith.constant 1 : i32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.remui %c0, %c1 : index
    %1 = affine.apply #map()[%c0, %0]
    affine.for %arg1 = 1 to 3 {
      affine.for %arg2 = 0 to 2 {
        affine.store %c0_i32, %arg0[%arg1 - 1, symbol(%1)] : memref<2x2xi32>
        affine.store %c1_i32, %arg0[0, %arg2] : memref<2x2xi32>
      }
    }
    affine.for %arg1 = 0 to 0 {
    }
    return
  }
}
