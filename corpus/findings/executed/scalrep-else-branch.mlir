// Dependence analysis gives the else branch of `affine.if` the condition of the then branch.
// Reduced from: memproof gen --alias=none --profile affine --seed 4784

// PIPELINE: affine-scalrep
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#set = affine_set<(d0) : (1 == 0)>
module {
  func.func @kernel(%arg0: memref<1xi64> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    %0 = affine.load %arg0[0] : memref<1xi64>
    %1 = arith.muli %0, %c0_i64 : i64
    affine.store %1, %arg0[0] : memref<1xi64>
    affine.if #set(%c0) {
    } else {
      %2 = affine.load %arg0[0] : memref<1xi64>
      affine.store %2, %arg0[0] : memref<1xi64>
    }
    return
  }
}
