// A store is hoisted from a loop that may not run.
// Reduced from: memproof gen --alias=none --profile affine --seed x99e9449b09c075e7506023ec5e1eeb9ae57d38e391b4d00f4768395943b9534e38b10b9a853beb662cb3f66783474d2b584453919f8ba131a858734b1e82f4e63e8be918c0aa5ce9f367d6b3f011eb6f0589da9a857c6347e2f8bbc1ad38d9fc81f81a46a56f2a1988f693a621266df3f119c9e2a15332c5546ece46

// PIPELINE: affine-loop-invariant-code-motion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<()[s0] -> (0)>
module {
  func.func @kernel(%arg0: memref<i64> {llvm.noalias}) {
    %c0_i64 = arith.constant 0 : i64
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to #map()[%c0] {
      affine.store %c0_i64, %arg0[] : memref<i64>
    }
    return
  }
}
