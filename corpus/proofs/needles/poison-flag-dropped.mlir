// Dropping nsw only replaces poison with a value.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<1xi32>, %B: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %c69069_i32 = arith.constant 69069 : i32
  %x = memref.load %A[%c0] : memref<1xi32>
  %scaled = arith.muli %x, %c69069_i32 : i32
  %y = arith.addi %scaled, %c1_i32 overflow<nsw> : i32
  memref.store %y, %B[%c0] : memref<1xi32>
  return
}

// -----

func.func @k(%A: memref<1xi32>, %B: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %c69069_i32 = arith.constant 69069 : i32
  %x = memref.load %A[%c0] : memref<1xi32>
  %scaled = arith.muli %x, %c69069_i32 : i32
  %y = arith.addi %scaled, %c1_i32 : i32
  memref.store %y, %B[%c0] : memref<1xi32>
  return
}
