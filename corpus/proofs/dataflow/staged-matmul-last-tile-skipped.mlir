// A whole run has a billion steps; one cell needs a thousand.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @f(%A: memref<1024x1024xf32>, %B: memref<1024x1024xf32>, %C: memref<1024x1024xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %n = arith.constant 1024 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c64, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c16, %sz = %c1) {
    %i = affine.apply affine_map<(b, t) -> (b * 16 + t)>(%by, %ty)
    %j = affine.apply affine_map<(b, t) -> (b * 16 + t)>(%bx, %tx)
    %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
      %u = memref.load %A[%i, %k] : memref<1024x1024xf32>
      %v = memref.load %B[%k, %j] : memref<1024x1024xf32>
      %p = arith.mulf %u, %v : f32
      %q = arith.addf %s, %p : f32
      scf.yield %q : f32
    }
    memref.store %sum, %C[%i, %j] : memref<1024x1024xf32>
    gpu.terminator
  }
  return
}

// -----

func.func @f(%A: memref<1024x1024xf32>, %B: memref<1024x1024xf32>, %C: memref<1024x1024xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %n = arith.constant 1024 : index
  %short = arith.constant 1008 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c64, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c16, %sz = %c1)
             workgroup(%a : memref<16x16xf32, #gpu.address_space<workgroup>>,
                       %b : memref<16x16xf32, #gpu.address_space<workgroup>>) {
    %i = affine.apply affine_map<(b, t) -> (b * 16 + t)>(%by, %ty)
    %j = affine.apply affine_map<(b, t) -> (b * 16 + t)>(%bx, %tx)
    %sum = scf.for %k = %c0 to %short step %c16 iter_args(%s = %zero) -> f32 {
      %kx = arith.addi %k, %tx : index
      %ky = arith.addi %k, %ty : index
      %x = memref.load %A[%i, %kx] : memref<1024x1024xf32>
      %y = memref.load %B[%ky, %j] : memref<1024x1024xf32>
      memref.store %x, %a[%ty, %tx] : memref<16x16xf32, #gpu.address_space<workgroup>>
      memref.store %y, %b[%ty, %tx] : memref<16x16xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %part = scf.for %l = %c0 to %c16 step %c1 iter_args(%t = %s) -> f32 {
        %u = memref.load %a[%ty, %l] : memref<16x16xf32, #gpu.address_space<workgroup>>
        %v = memref.load %b[%l, %tx] : memref<16x16xf32, #gpu.address_space<workgroup>>
        %p = arith.mulf %u, %v : f32
        %q = arith.addf %t, %p : f32
        scf.yield %q : f32
      }
      gpu.barrier
      scf.yield %part : f32
    }
    memref.store %sum, %C[%i, %j] : memref<1024x1024xf32>
    gpu.terminator
  }
  return
}
