// Another thread may take the lock in between, and change the data.

// OPTIONS: --alias=none
// EXPECT: unknown

func.func @f(%A: memref<4xi32>, %x: i32, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  memref.store %x, %A[%c1] : memref<4xi32>
  %p = memref.atomic_rmw assign %i0, %A[%c0] : (i32, memref<4xi32>) -> i32
  scf.while : () -> () {
    %q = memref.atomic_rmw assign %i1, %A[%c0] : (i32, memref<4xi32>) -> i32
    %g = arith.cmpi ne, %q, %i0 : i32
    scf.condition(%g)
  } do {
    scf.yield
  }
  %w = memref.load %A[%c1] : memref<4xi32>
  return %w : i32
}

// -----

func.func @f(%A: memref<4xi32>, %x: i32, %k: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  memref.store %x, %A[%c1] : memref<4xi32>
  %p = memref.atomic_rmw assign %i0, %A[%c0] : (i32, memref<4xi32>) -> i32
  scf.while : () -> () {
    %q = memref.atomic_rmw assign %i1, %A[%c0] : (i32, memref<4xi32>) -> i32
    %g = arith.cmpi ne, %q, %i0 : i32
    scf.condition(%g)
  } do {
    scf.yield
  }
  %w = memref.load %A[%c1] : memref<4xi32>
  return %x : i32
}
