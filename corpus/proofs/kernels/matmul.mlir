// A 6x20 by 20x7 product, with a block for each row and a thread for each column.
// PIPELINE: kernel-O2
// EXPECT: proved

func.func @matmul(%A: memref<6x20xf32> {llvm.noalias},
                  %B: memref<20x7xf32> {llvm.noalias},
                  %C: memref<6x7xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c20 = arith.constant 20 : index
  %zero = arith.constant 0.0 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c6, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c7, %sy = %c1, %sz = %c1) {
    %sum = scf.for %k = %c0 to %c20 step %c1 iter_args(%acc = %zero) -> f32 {
      %a = memref.load %A[%bx, %k] : memref<6x20xf32>
      %b = memref.load %B[%k, %tx] : memref<20x7xf32>
      %product = arith.mulf %a, %b : f32
      %next = arith.addf %acc, %product : f32
      scf.yield %next : f32
    }
    memref.store %sum, %C[%bx, %tx] : memref<6x7xf32>
    gpu.terminator
  }
  return
}
