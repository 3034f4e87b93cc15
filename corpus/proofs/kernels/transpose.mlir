// A transpose of flat 8x32 rows. Each cell is read once, so nothing is promoted.
// PIPELINE: kernel-O2
// EXPECT: proved

func.func @transpose(%A: memref<256xf32> {llvm.noalias},
                     %T: memref<256xf32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = arith.muli %bx, %sx : index
    %row = arith.addi %x, %tx : index
    scf.for %col = %c0 to %c32 step %c1 {
      %rowA = arith.muli %row, %c32 : index
      %atA = arith.addi %rowA, %col : index
      %rowT = arith.muli %col, %c8 : index
      %atT = arith.addi %rowT, %row : index
      %a = memref.load %A[%atA] : memref<256xf32>
      memref.store %a, %T[%atT] : memref<256xf32>
    }
    gpu.terminator
  }
  return
}
