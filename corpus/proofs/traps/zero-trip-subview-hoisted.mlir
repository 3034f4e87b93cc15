// With no trips the hoisted subview may lie outside A, but it is then only
// poison and never accessed.

// EXPECT: proved
// EXPECT: bounded with --bounded
// EXPECT: proved with --alias=none
// EXPECT: bounded with --alias=none --bounded

func.func @k(%A: memref<8xi32>, %at: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0_i32) -> (i32) {
    %w = memref.subview %A[%at] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
    %x = memref.load %w[%c1] : memref<4xi32, strided<[1], offset: ?>>
    %s = arith.addi %acc, %x : i32
    scf.yield %s : i32
  }
  return %sum : i32
}

// -----

func.func @k(%A: memref<8xi32>, %at: index, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %w = memref.subview %A[%at] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0_i32) -> (i32) {
    %x = memref.load %w[%c1] : memref<4xi32, strided<[1], offset: ?>>
    %s = arith.addi %acc, %x : i32
    scf.yield %s : i32
  }
  return %sum : i32
}
