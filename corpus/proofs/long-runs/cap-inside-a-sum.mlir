// The constant is added, and the sum is compared with zero.

// OPTIONS: --alias=none
// EXPECT: refuted (value)
// EXPECT: unknown with --bounded

func.func @f(%A: memref<?xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %B, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %A[%i] : memref<?xf32>
    memref.store %v, %B[%i] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%A: memref<?xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %B, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %A[%i] : memref<?xf32>
    %left = affine.apply affine_map<(d0) -> (3000000000 - d0)>(%i)
    %isLate = arith.cmpi slt, %left, %c0 : index
    %zero = arith.constant 0.0 : f32
    %w = arith.select %isLate, %zero, %v : f32
    memref.store %w, %B[%i] : memref<?xf32>
  }
  return
}
