// Storing old|c leaves the i1 cell as it was when c is false.

// EXPECT: proved with --alias=none

func.func @f(%A: memref<2xi1>, %c: i1) {
  %c0 = arith.constant 0 : index
  scf.if %c {
    memref.store %c, %A[%c0] : memref<2xi1>
  }
  return
}

// -----

func.func @f(%A: memref<2xi1>, %c: i1) {
  %c0 = arith.constant 0 : index
  %old = memref.load %A[%c0] : memref<2xi1>
  %new = arith.ori %old, %c : i1
  memref.store %new, %A[%c0] : memref<2xi1>
  return
}
