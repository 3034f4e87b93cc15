// Dependences are not checked at all.
// Reduced from: memproof gen --alias=none --profile affine --seed xa73909df440ffe5d8be97ec9d5d883df1eb6b9010c82ac12de07685ad4c9464fde1838e6e19c87c63f14e99fef21880bc50c76eabe8edaec1004416bd840cd8c7194db1104b31e

// PIPELINE: affine-loop-unroll-jam{unroll-jam-factor=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x3xi32> {llvm.noalias}, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 3 {
        %0 = affine.load %arg0[0, -%arg3 + 2] : memref<1x3xi32>
        %1 = arith.addi %arg1, %0 : i32
        affine.store %1, %arg0[0, 0] : memref<1x3xi32>
      }
    }
    return
  }
}
