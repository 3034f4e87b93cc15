// The carried subscript goes round its ring for longer than any guess looks.

// EXPECT: refuted (value)

func.func @k(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    %at = arith.remui %i, %c3 : index
    %x = memref.load %A[%at] : memref<?xi32>
    memref.store %x, %B[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @k(%A: memref<?xi32> {llvm.noalias}, %B: memref<?xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%at = %c0) -> index {
    %x = memref.load %A[%at] : memref<?xi32>
    memref.store %x, %B[%i] : memref<?xi32>
    %next = arith.addi %at, %c1 : index
    %wraps = arith.cmpi eq, %next, %c3 : index
    %ring = arith.select %wraps, %c0, %next : index
    %c99 = arith.constant 99 : index
    %late = arith.cmpi eq, %i, %c99 : index
    %other = arith.select %late, %c0, %ring : index
    scf.yield %other : index
  }
  return
}
