// The target adds llvm.noalias, which the source does not promise, and moves
// the load of A above the store to B.

// EXPECT: refuted (value or undefined), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  memref.store %c1_i32, %B[%c0] : memref<2xi32>
  %r = memref.load %A[%c0] : memref<2xi32>
  return %r : i32
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %r = memref.load %A[%c0] : memref<2xi32>
  memref.store %c1_i32, %B[%c0] : memref<2xi32>
  return %r : i32
}
