// The length of the loop is 8, though ranges alone say only that it is at most 16.
// PIPELINE: promote-to-shared
// EXPECT: proved

func.func @k(%A: memref<8xi32> {llvm.noalias}, %O: memref<2x4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c2,%gy=%c1,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c4,%sy=%c1,%sz=%c1) {
    %n = arith.addi %bx, %c1 : index
    %lo = arith.muli %bx, %c8 : index
    %hi = arith.muli %n, %c8 : index
    %len = arith.subi %hi, %lo : index
    scf.for %i = %c0 to %len step %c1 {
      %v = memref.load %A[%i] : memref<8xi32>
      memref.store %v, %O[%bx, %tx] : memref<2x4xi32>
    }
    gpu.terminator
  }
  return
}
