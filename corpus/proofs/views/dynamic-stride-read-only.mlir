// All reads of the dynamically strided and offset view come before the only
// store.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<?xi32, strided<[?], offset: ?>>, %B: memref<1xi32>, %at: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c0_i32 = arith.constant 0 : i32
  %c3_i32 = arith.constant 3 : i32
  %w = memref.subview %A[%at] [3] [1] : memref<?xi32, strided<[?], offset: ?>> to memref<3xi32, strided<[?], offset: ?>>
  %t = memref.alloc() : memref<3xi32>
  memref.copy %w, %t : memref<3xi32, strided<[?], offset: ?>> to memref<3xi32>
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%acc = %c0_i32) -> (i32) {
    %x = memref.load %t[%i] : memref<3xi32>
    %m = arith.muli %acc, %c3_i32 : i32
    %s = arith.addi %m, %x : i32
    scf.yield %s : i32
  }
  memref.store %sum, %B[%c0] : memref<1xi32>
  memref.dealloc %t : memref<3xi32>
  return
}

// -----

func.func @k(%A: memref<?xi32, strided<[?], offset: ?>>, %B: memref<1xi32>, %at: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c0_i32 = arith.constant 0 : i32
  %c3_i32 = arith.constant 3 : i32
  %w = memref.subview %A[%at] [3] [1] : memref<?xi32, strided<[?], offset: ?>> to memref<3xi32, strided<[?], offset: ?>>
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%acc = %c0_i32) -> (i32) {
    %x = memref.load %w[%i] : memref<3xi32, strided<[?], offset: ?>>
    %m = arith.muli %acc, %c3_i32 : i32
    %s = arith.addi %m, %x : i32
    scf.yield %s : i32
  }
  memref.store %sum, %B[%c0] : memref<1xi32>
  return
}
