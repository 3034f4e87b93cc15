// A remainder becomes a subscript that the loop carries.

// EXPECT: proved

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
    scf.yield %ring : index
  }
  return
}
