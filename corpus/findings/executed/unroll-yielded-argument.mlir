// A yielded block argument, be it a carried value or the counter, is not remapped in the
// unrolled copies.
// Reduced from: memproof gen --alias=none --profile affine --seed xc1a3c022e718935f06630386afa3d3f2c0720b10bf266c1924188772c51fbe52c0cd0bedbe6a4c04b375897d369b7e62aa6a6f1713d27a71fe989e38dc79d27d714f4c855dc34eafbaa6d0c9a6cb67ef594cbc985a239f97859c0f5dbc9c65eebd3a871fc93c17e3781c7520b89a5bc4edff635fd5c3a8e210534b6a29da7c4ad16d73e0cae75d06be1134a1a4555bb456be29a614665b84ab793799fde7617b4a731968f40ca3149df697a9cb4c3c4e835ff2c0ded8536b7295d530a2b2f4d6915536485a1ff8371532800a9dface5cbd170e2d08a77ba7c408faca780cfeeb6ddd41f86169a914f96cbd3b34bf252e1d61358f54cd0cba50efd0cc1163b3599d9cc5d1

// PIPELINE: affine-loop-unroll{unroll-factor=-1}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i8 {
    %c1_i8 = arith.constant 1 : i8
    %c0_i8 = arith.constant 0 : i8
    %0:2 = affine.for %arg0 = 0 to 2 iter_args(%arg1 = %c0_i8, %arg2 = %c0_i8) -> (i8, i8) {
      %1 = arith.addi %c0_i8, %c1_i8 : i8
      affine.yield %1, %arg1 : i8, i8
    }
    return %0#1 : i8
  }
}
