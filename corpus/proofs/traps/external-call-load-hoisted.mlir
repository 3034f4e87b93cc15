// The load moves above an external call that may write the view that it is
// passed.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func private @update(memref<4xi32>)
func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  func.call @update(%A) : (memref<4xi32>) -> ()
  %r = memref.load %A[%c0] : memref<4xi32>
  return %r : i32
}

// -----

func.func private @update(memref<4xi32>)
func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.load %A[%c0] : memref<4xi32>
  func.call @update(%A) : (memref<4xi32>) -> ()
  return %r : i32
}
