// If a symbolic trip count is negative, the cleanup loop starts below the lower bound, and
// runs.
// Reduced from: memproof gen --alias=none --profile affine --seed x8dd6c165f61933c372c0aa10510f5cc35dc6a0cfdcc6a00a6fe1bd617952b183831c8a5f1c8e251ec0d7d250d5e315bb873499b7a5a097d107046de60b6b608ad582e7d3c06ccbd24797dfbd284ac7ff36ecb9db2e739ba8904b935bc55407600d5ccf20759ad3589599015e50b08706d31beb1c09eca9882549e2f79f1ada34bdef97ae6c432e9d2eb1ae2a5a2918bf0d5fe9ad35d6ca823dd17f146bc679d2dcbff77ea1e8ee19b20882cbfec41690024604d067bc14df1775c8fdccede38721e8edb425bcc90762309cda7f2e3b76b77f48741da90abae0d81de8b827fac3cbe3993bb4fcd0f64a2497cfa92fa38c5c9cd4d110859d47b21a468b4e3112d9a8ca21b9548256d1cfc430c1

// PIPELINE: affine-loop-unroll{unroll-factor=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}) {
    %c-1 = arith.constant -1 : index
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to %c-1 {
      affine.store %c0_i32, %arg0[0, 0] : memref<1x1xi32>
    }
    return
  }
}
