// The loop carries its slot and its offset, as a software pipeliner leaves them.

// EXPECT: proved

func.func @matmul(%A: memref<1024x1024xf32> {llvm.noalias}, %B: memref<1024x1024xf32> {llvm.noalias}, %C: memref<1024x1024xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1024 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      scf.for %k = %c0 to %n step %c1 {
        %a = memref.load %A[%i, %k] : memref<1024x1024xf32>
        %b = memref.load %B[%k, %j] : memref<1024x1024xf32>
        %c = memref.load %C[%i, %j] : memref<1024x1024xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        memref.store %s, %C[%i, %j] : memref<1024x1024xf32>
      }
    }
  }
  return
}

// -----

func.func @matmul(%A: memref<1024x1024xf32> {llvm.noalias}, %B: memref<1024x1024xf32> {llvm.noalias}, %C: memref<1024x1024xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %blocks = arith.constant 16 : index
  %steps = arith.constant 63 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %blocks, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c16, %sz = %c1)
             workgroup(%tileA : memref<2x64x16xf32, #gpu.address_space<workgroup>>, %tileB : memref<2x16x64xf32, #gpu.address_space<workgroup>>) {
    %sums = memref.alloca() : memref<4x4xf32>
    %rowA = affine.apply affine_map<()[x, y] -> (y * 4 + x floordiv 4)>()[%tx, %ty]
    %colA = affine.apply affine_map<()[x] -> (x mod 4 * 4)>()[%tx]
    %rowC = arith.muli %ty, %c4 : index
    %colB = arith.muli %tx, %c4 : index
    %top = arith.muli %by, %c64 : index
    %left = arith.muli %bx, %c64 : index
    %fromRow = arith.addi %top, %rowA : index
    %firstRow = arith.addi %top, %rowC : index
    %firstCol = arith.addi %left, %colB : index
    scf.for %i = %c0 to %c4 step %c1 {
      scf.for %j = %c0 to %c4 step %c1 {
        %r = arith.addi %firstRow, %i : index
        %q = arith.addi %firstCol, %j : index
        %c = memref.load %C[%r, %q] : memref<1024x1024xf32>
        memref.store %c, %sums[%i, %j] : memref<4x4xf32>
      }
    }
    %kB0 = arith.addi %c0, %ty : index
    %kA0 = arith.addi %c0, %colA : index
    %a0 = nvgpu.device_async_copy %A[%fromRow, %kA0], %tileA[%c0, %rowA, %colA], 4 : memref<1024x1024xf32> to memref<2x64x16xf32, #gpu.address_space<workgroup>>
    %b0 = nvgpu.device_async_copy %B[%kB0, %firstCol], %tileB[%c0, %ty, %colB], 4 : memref<1024x1024xf32> to memref<2x16x64xf32, #gpu.address_space<workgroup>>
    %group0 = nvgpu.device_async_create_group %a0, %b0
    %last:3 = scf.for %step = %c0 to %steps step %c1
        iter_args(%pending = %group0, %here = %c0, %ahead = %c16) -> (!nvgpu.device.async.token, index, index) {
      %next = arith.addi %here, %c1 : index
      %wraps = arith.cmpi sge, %next, %c2 : index
      %there = arith.select %wraps, %c0, %next : index
      %further = arith.addi %ahead, %c16 : index
      %kB1 = arith.addi %ahead, %ty : index
      %kA1 = arith.addi %ahead, %colA : index
      %a1 = nvgpu.device_async_copy %A[%fromRow, %kA1], %tileA[%there, %rowA, %colA], 4 : memref<1024x1024xf32> to memref<2x64x16xf32, #gpu.address_space<workgroup>>
      %b1 = nvgpu.device_async_copy %B[%kB1, %firstCol], %tileB[%there, %ty, %colB], 4 : memref<1024x1024xf32> to memref<2x16x64xf32, #gpu.address_space<workgroup>>
      %group1 = nvgpu.device_async_create_group %a1, %b1
      nvgpu.device_async_wait %pending {numGroups = 1 : i32}
      gpu.barrier
      scf.for %k = %c0 to %c16 step %c1 {
        scf.for %i = %c0 to %c4 step %c1 {
          %r = arith.addi %rowC, %i : index
          %a = memref.load %tileA[%here, %r, %k] : memref<2x64x16xf32, #gpu.address_space<workgroup>>
          scf.for %j = %c0 to %c4 step %c1 {
            %q = arith.addi %colB, %j : index
            %b = memref.load %tileB[%here, %k, %q] : memref<2x16x64xf32, #gpu.address_space<workgroup>>
            %c = memref.load %sums[%i, %j] : memref<4x4xf32>
            %p = arith.mulf %a, %b : f32
            %s = arith.addf %c, %p : f32
            memref.store %s, %sums[%i, %j] : memref<4x4xf32>
          }
        }
      }
      gpu.barrier
      scf.yield %group1, %there, %further : !nvgpu.device.async.token, index, index
    }
    nvgpu.device_async_wait %last#0
    gpu.barrier
    scf.for %k = %c0 to %c16 step %c1 {
      scf.for %i = %c0 to %c4 step %c1 {
        %r = arith.addi %rowC, %i : index
        %a = memref.load %tileA[%last#1, %r, %k] : memref<2x64x16xf32, #gpu.address_space<workgroup>>
        scf.for %j = %c0 to %c4 step %c1 {
          %q = arith.addi %colB, %j : index
          %b = memref.load %tileB[%last#1, %k, %q] : memref<2x16x64xf32, #gpu.address_space<workgroup>>
          %c = memref.load %sums[%i, %j] : memref<4x4xf32>
          %p = arith.mulf %a, %b : f32
          %s = arith.addf %c, %p : f32
          memref.store %s, %sums[%i, %j] : memref<4x4xf32>
        }
      }
    }
    scf.for %i = %c0 to %c4 step %c1 {
      scf.for %j = %c0 to %c4 step %c1 {
        %r = arith.addi %firstRow, %i : index
        %q = arith.addi %firstCol, %j : index
        %c = memref.load %sums[%i, %j] : memref<4x4xf32>
        memref.store %c, %C[%r, %q] : memref<1024x1024xf32>
      }
    }
    gpu.terminator
  }
  return
}
