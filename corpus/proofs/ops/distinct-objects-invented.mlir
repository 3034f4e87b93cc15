// Arguments that may overlap cannot be declared distinct.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.load %B[%c0] : memref<4xi32>
  memref.store %v, %A[%c0] : memref<4xi32>
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %a, %b = memref.distinct_objects %A, %B : memref<4xi32>, memref<4xi32>
  memref.store %v, %a[%c0] : memref<4xi32>
  %r = memref.load %b[%c0] : memref<4xi32>
  return %r : i32
}
