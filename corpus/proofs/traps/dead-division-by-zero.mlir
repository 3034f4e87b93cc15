// The results are equal, but only the target divides by y, which may be zero.

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  %a = memref.load %A[%i] : memref<4xi32>
  %r = arith.divui %a, %x : i32
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  %a = memref.load %A[%i] : memref<4xi32>
  %r = arith.divui %a, %x : i32
  %unused = arith.divui %a, %y : i32
  return %r : i32
}
