// One side returns A[0] and the other B[0], each through a memref of memrefs.

// EXPECT: unsupported with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %box = memref.alloca() : memref<memref<4xi32>>
  memref.store %A, %box[] : memref<memref<4xi32>>
  %r = scf.if %c -> i32 {
    %p = memref.load %box[] : memref<memref<4xi32>>
    %v = memref.load %p[%c0] : memref<4xi32>
    scf.yield %v : i32
  } else {
    scf.yield %z : i32
  }
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %box = memref.alloca() : memref<memref<4xi32>>
  memref.store %B, %box[] : memref<memref<4xi32>>
  %r = scf.if %c -> i32 {
    %p = memref.load %box[] : memref<memref<4xi32>>
    %v = memref.load %p[%c0] : memref<4xi32>
    scf.yield %v : i32
  } else {
    scf.yield %z : i32
  }
  return %r : i32
}
