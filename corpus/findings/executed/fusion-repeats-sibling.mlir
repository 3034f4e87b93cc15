// A sibling is fused into a loop with more trips, and runs in each.
// Reduced from: memproof gen --alias=none --profile affine --seed x10cb5c879c37b234fc69a3bc0cf8d24fb9e183c80d3006aac026f59da931e7b27276c6e18cb67961fd945258654b0d296ec4327d991bf4bea677747fb2f3d67997d93b2d05e3e8b6707f3aaf76981fd743ca29aef6c53093ba01b5877682b15d2d77cc6f4e30c501479df11617e99a2ba094b41056c7aa45ec46b714e36584e155efef0e209d9b4b

// PIPELINE: affine-loop-fusion{mode=sibling maximal}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi32> {llvm.noalias}, %arg1: memref<3x2xi32> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%c0] : memref<1xi32>
    }
    affine.for %arg2 = 0 to 1 {
      %0 = affine.load %arg1[2, 1] : memref<3x2xi32>
      %1 = affine.load %arg0[0] : memref<1xi32>
      %2 = arith.addi %0, %1 : i32
      affine.store %2, %arg1[2, 1] : memref<3x2xi32>
    }
    return
  }
}
