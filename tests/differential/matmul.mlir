// C = A * B for 128 x 128 matrices. A block of 16 x 16 threads computes one
// tile of C, and in each of 8 rounds stages a tile of A and a tile of B.
func.func @matmul(%A: memref<128x128xf32> {llvm.noalias},
                  %B: memref<128x128xf32> {llvm.noalias},
                  %C: memref<128x128xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c128 = arith.constant 128 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %c8, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c16, %sy = %c16, %sz = %c1)
             workgroup(%tileA: memref<16x16xf32, #gpu.address_space<workgroup>>,
                       %tileB: memref<16x16xf32, #gpu.address_space<workgroup>>) {
    %top = arith.muli %by, %c16 : index
    %left = arith.muli %bx, %c16 : index
    %row = arith.addi %top, %ty : index
    %column = arith.addi %left, %tx : index
    %total = scf.for %start = %c0 to %c128 step %c16 iter_args(%before = %zero) -> f32 {
      %columnOfA = arith.addi %start, %tx : index
      %rowOfB = arith.addi %start, %ty : index
      %a = memref.load %A[%row, %columnOfA] : memref<128x128xf32>
      %b = memref.load %B[%rowOfB, %column] : memref<128x128xf32>
      memref.store %a, %tileA[%ty, %tx] : memref<16x16xf32, #gpu.address_space<workgroup>>
      memref.store %b, %tileB[%ty, %tx] : memref<16x16xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %after = scf.for %k = %c0 to %c16 step %c1 iter_args(%sum = %before) -> f32 {
        %x = memref.load %tileA[%ty, %k] : memref<16x16xf32, #gpu.address_space<workgroup>>
        %y = memref.load %tileB[%k, %tx] : memref<16x16xf32, #gpu.address_space<workgroup>>
        %product = arith.mulf %x, %y : f32
        %next = arith.addf %sum, %product : f32
        scf.yield %next : f32
      }
      gpu.barrier
      scf.yield %after : f32
    }
    memref.store %total, %C[%row, %column] : memref<128x128xf32>
    gpu.terminator
  }
  return
}
