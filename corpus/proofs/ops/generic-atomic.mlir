// A generic atomic that adds is an atomic addition.

// EXPECT: proved

func.func @k(%A: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.generic_atomic_rmw %A[%c0] : memref<4xi32> {
  ^bb0(%old: i32):
    %new = arith.addi %old, %v : i32
    memref.atomic_yield %new : i32
  }
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.atomic_rmw addi %v, %A[%c0] : (i32, memref<4xi32>) -> i32
  return %r : i32
}
