// In a block that nothing reaches, an op may use its own result.
// PIPELINE: kernel-O2
// EXPECT: proved

func.func @k(%A: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  return
^b:
  %a = arith.addi %a, %c0 : index
  %d = arith.addi %d, %c1 : index
  memref.store %a, %A[%d] : memref<4xindex>
  cf.br ^b
}
