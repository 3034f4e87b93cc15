// A load is hoisted past a store to another argument.
// Reduced from: memproof gen --profile affine --seed x4972bf346fd27548206e2492e8c131c202129810f4226efb86a01f078078526d218ca4d62fff9ce67b48bf26495c77833136e1e2729cc8bc035212707711306da653a51fde9edb541f834f745acf445a3aa89e9fb142ed557465d084f229ee51be082d055ede2ecb50313582a167d41ec1e8022ad14d2ec24d51c0fe77e7725963add0988cb693f29ced9ffcbd94bd49754a1be4564b5fabcb0a44f278

// PIPELINE: affine-loop-invariant-code-motion
// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

module {
  func.func @kernel(%arg0: memref<2xi32>, %arg1: memref<1xi32>) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg1[0] : memref<1xi32>
      %1 = arith.cmpi sgt, %0, %c0_i32 : i32
      scf.if %1 {
        affine.store %c0_i32, %arg0[%arg2] : memref<2xi32>
      }
    }
    return
  }
}
