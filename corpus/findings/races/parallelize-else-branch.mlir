// Dependence analysis gives the else branch of `affine.if` the condition of the then branch.
// Reduced from: memproof gen --alias=none --profile affine --seed 1212

// PIPELINE: affine-parallelize
// OPTIONS: --alias=none
// EXPECT: refuted (race)

#set = affine_set<(d0) : (d0 == 0)>
module {
  func.func @kernel(%arg0: memref<1xi64> {llvm.noalias}) {
    %c0_i64 = arith.constant 0 : i64
    affine.for %arg1 = 0 to 2 {
      affine.if #set(%arg1) {
        affine.store %c0_i64, %arg0[0] : memref<1xi64>
      } else {
        %0 = affine.load %arg0[0] : memref<1xi64>
      }
    }
    return
  }
}
