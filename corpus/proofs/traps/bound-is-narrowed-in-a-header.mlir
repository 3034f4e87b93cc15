// EXPECT: refuted (value)
func.func @f(%n: index, %x: i32) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %A = memref.alloc(%n) : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %A[%i] : memref<?xi32>
  }
  return %A : memref<?xi32>
}
// -----
func.func @f(%n: index, %x: i32) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %A = memref.alloc(%n) : memref<?xi32>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %narrow = arith.index_cast %n : index to i18
  %end = arith.index_cast %narrow : i18 to index
  %go = arith.cmpi slt, %i, %end : index
  cf.cond_br %go, ^body, ^done
^body:
  memref.store %x, %A[%i] : memref<?xi32>
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%next : index)
^done:
  return %A : memref<?xi32>
}
