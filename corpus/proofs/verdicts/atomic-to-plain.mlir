// Callers on two threads lose updates once the atomic is a load and a store.

// EXPECT: refuted (order) with --alias=none

func.func @bump(%count: memref<i32>) {
  %one = arith.constant 1 : i32
  %old = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @bump(%count: memref<i32>) {
  %one = arith.constant 1 : i32
  %old = memref.load %count[] : memref<i32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %count[] : memref<i32>
  return
}
