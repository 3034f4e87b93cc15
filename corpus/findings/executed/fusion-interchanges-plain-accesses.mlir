// Loops are reordered by the dependences of affine accesses alone; `memref.load` and
// `memref.store` are not seen.
// Reduced from: memproof gen --alias=none --profile affine --seed x1ac44e789230274027de19231b7b38787f157e41c99a1562ce773fb44f7aa0eb755f0f68afdd99e7c1edb698c828f7604c0006d7bbcda1628a3b4302895f5de6a9c68079de967d7a2e2424bd5492bd5accd5ad9dd4021a3764aeb784937c98fe8a50c061eacb36ebb39f2a820e3eaac8855ae119f0ab87f6614a9a072b02f5a41fdb6c924bee321f0c4929831fda5465b971af1a85cc3b4bd93c6e2ecfd0273984961394

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}) {
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        affine.store %c0_i32, %arg0[%arg2] : memref<2xi32>
        %0 = memref.load %arg0[%c1] : memref<2xi32>
        memref.store %0, %arg0[%arg2] : memref<2xi32>
      }
    }
    affine.for %arg1 = 0 to 0 {
    }
    return
  }
}
