// Weighted sums of rows, each added up in place in the result.
// PIPELINE: kernel-O2
// EXPECT: proved

func.func @reduction(%A: memref<8x24xf32> {llvm.noalias},
                     %W: memref<24xf32> {llvm.noalias},
                     %Sum: memref<8xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c24 = arith.constant 24 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = arith.muli %bx, %sx : index
    %row = arith.addi %x, %tx : index
    scf.for %k = %c0 to %c24 step %c1 {
      %a = memref.load %A[%row, %k] : memref<8x24xf32>
      %w = memref.load %W[%k] : memref<24xf32>
      %product = arith.mulf %a, %w : f32
      %sum = memref.load %Sum[%row] : memref<8xf32>
      %next = arith.addf %sum, %product : f32
      memref.store %next, %Sum[%row] : memref<8xf32>
    }
    gpu.terminator
  }
  return
}
