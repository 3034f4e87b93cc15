// x+y equals (x xor y) + 2*(x and y) for all 32-bit values.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = memref.load %A[%c0] : memref<4xi32>
  %y = memref.load %B[%c0] : memref<4xi32>
  %s = arith.addi %x, %y : i32
  memref.store %s, %B[%c1] : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %x = memref.load %A[%c0] : memref<4xi32>
  %y = memref.load %B[%c0] : memref<4xi32>
  %bits = arith.xori %x, %y : i32
  %both = arith.andi %x, %y : i32
  %carry = arith.shli %both, %c1_i32 : i32
  %s = arith.addi %bits, %carry : i32
  memref.store %s, %B[%c1] : memref<4xi32>
  return
}
