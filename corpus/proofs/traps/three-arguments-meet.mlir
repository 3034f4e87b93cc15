// Forwarding the two zeros fails only when A[1], B[0] and C[1] are all one
// cell, which no overlap of just two arguments shows.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %C: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  memref.store %c0_i32, %A[%c1] : memref<2xi32>
  memref.store %c0_i32, %B[%c0] : memref<2xi32>
  memref.store %c1_i32, %C[%c1] : memref<2xi32>
  %a = memref.load %A[%c1] : memref<2xi32>
  %b = memref.load %B[%c0] : memref<2xi32>
  %r = arith.andi %a, %b : i32
  return %r : i32
}

// -----

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %C: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  memref.store %c0_i32, %A[%c1] : memref<2xi32>
  memref.store %c0_i32, %B[%c0] : memref<2xi32>
  memref.store %c1_i32, %C[%c1] : memref<2xi32>
  %r = arith.constant 0 : i32
  return %r : i32
}
