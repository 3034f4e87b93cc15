// The unused load of A[i xor 1] and the unused division by x are defined
// whenever the source is.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  %a = memref.load %A[%i] : memref<4xi32>
  %r = arith.divui %a, %x : i32
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %a = memref.load %A[%i] : memref<4xi32>
  %r = arith.divui %a, %x : i32
  %next = arith.xori %i, %c1 : index
  %b = memref.load %A[%next] : memref<4xi32>
  %unused = arith.divui %b, %x : i32
  return %r : i32
}
