// Another thread may update the cell between the two atomics.

// OPTIONS: --alias=none
// EXPECT: unknown

func.func @f(%A: memref<4xi32>, %x: i32, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  %p = memref.atomic_rmw addi %i1, %A[%c0] : (i32, memref<4xi32>) -> i32
  %q = memref.atomic_rmw addi %i1, %A[%c0] : (i32, memref<4xi32>) -> i32
  %r = arith.subi %q, %p : i32
  return %r : i32
}

// -----

func.func @f(%A: memref<4xi32>, %x: i32, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %p = memref.atomic_rmw addi %i1, %A[%c0] : (i32, memref<4xi32>) -> i32
  %q = memref.atomic_rmw addi %i1, %A[%c0] : (i32, memref<4xi32>) -> i32
  %r = arith.addi %i1, %i0 : i32
  return %r : i32
}
