// A carries memproof.self_overlap, so with a zero stride the in-place update
// adds 4 instead of 1.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32, strided<[?], offset: ?>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32, strided<[?], offset: ?>> to memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %t[%i] : memref<4xi32>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %A[%i] : memref<4xi32, strided<[?], offset: ?>>
  }
  memref.dealloc %t : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32, strided<[?], offset: ?>> {memproof.self_overlap}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %t = memref.subview %A[0] [4] [1] : memref<4xi32, strided<[?], offset: ?>> to memref<4xi32, strided<[?], offset: ?>>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %t[%i] : memref<4xi32, strided<[?], offset: ?>>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %A[%i] : memref<4xi32, strided<[?], offset: ?>>
  }
  return
}
