// A view is taken to share no cells with its source.
// Reduced from: memproof gen --alias=none --profile affine --seed x539aa790c220108162336ca16e3f1e60d9e1f9f56d6ed81af81bfc2198e9078283661cc462d78fe71863eeda898f55ee9b8d8e0c0775228e4a456413aac308031b14df027aae7575ef71e1ac60e763678c60900212d8b4edd095b9df8025a3ee6a6001265a795e34e9afc7be629805000bd66b1a0eb231c9c4b8126619fa298ccf32f35fe9

// PIPELINE: affine-loop-fusion{mode=sibling maximal}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}, %arg1: memref<4xi32> {llvm.noalias}) {
    %expand_shape = memref.expand_shape %arg1 [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%arg2] : memref<2xi32>
      affine.store %0, %arg1[0] : memref<4xi32>
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%arg2] : memref<2xi32>
      affine.store %0, %expand_shape[0, %arg2] : memref<2x2xi32>
    }
    return
  }
}
