// Reversing the two trips changes the result only when the arguments lie
// exactly 5 elements apart.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<8xi32>, %B: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c1_i32 = arith.constant 1 : i32
  scf.for %i = %c0 to %c2 step %c1 {
    %at = arith.muli %i, %c5 : index
    %x = memref.load %A[%at] : memref<8xi32>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %B[%at] : memref<8xi32>
  }
  return
}

// -----

func.func @k(%A: memref<8xi32>, %B: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c1_i32 = arith.constant 1 : i32
  scf.for %i = %c0 to %c2 step %c1 {
    %r = arith.subi %c1, %i : index
    %at = arith.muli %r, %c5 : index
    %x = memref.load %A[%at] : memref<8xi32>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %B[%at] : memref<8xi32>
  }
  return
}
