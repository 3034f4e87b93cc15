// The source aborts on a scale of 0, and the target carries on.

// EXPECT: refuted (value) with --alias=none

func.func @scale(%A: memref<4xi32>, %k: i32) {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %ok = arith.cmpi sgt, %k, %z : i32
  cf.assert %ok, "the scale must be positive"
  %v = memref.load %A[%c0] : memref<4xi32>
  %w = arith.muli %v, %k : i32
  memref.store %w, %A[%c0] : memref<4xi32>
  return
}

// -----

func.func @scale(%A: memref<4xi32>, %k: i32) {
  %c0 = arith.constant 0 : index
  %v = memref.load %A[%c0] : memref<4xi32>
  %w = arith.muli %v, %k : i32
  memref.store %w, %A[%c0] : memref<4xi32>
  return
}
