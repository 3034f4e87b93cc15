// Calls agree with their inlined bodies, on arguments that may overlap.

// PIPELINE: inline
// EXPECT: proved

func.func private @bump(%A: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %old = memref.load %A[%c0] : memref<4xi32>
  %new = arith.addi %old, %v : i32
  memref.store %new, %A[%c0] : memref<4xi32>
  return %old : i32
}

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %v: i32) -> i32 {
  %a = call @bump(%A, %v) : (memref<4xi32>, i32) -> i32
  %b = call @bump(%B, %a) : (memref<4xi32>, i32) -> i32
  return %b : i32
}
