// The private function is no entry point, and every call passes it the factor 3
// that it now assumes.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func private @scale(%M: memref<2xi32>, %factor: i32) {
  %c0 = arith.constant 0 : index
  %x = memref.load %M[%c0] : memref<2xi32>
  %y = arith.muli %x, %factor : i32
  memref.store %y, %M[%c0] : memref<2xi32>
  return
}
func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %three = arith.constant 3 : i32
  func.call @scale(%A, %three) : (memref<2xi32>, i32) -> ()
  func.call @scale(%B, %three) : (memref<2xi32>, i32) -> ()
  return
}

// -----

func.func private @scale(%M: memref<2xi32>, %factor: i32) {
  %c0 = arith.constant 0 : index
  %c3_i32 = arith.constant 3 : i32
  %x = memref.load %M[%c0] : memref<2xi32>
  %y = arith.muli %x, %c3_i32 : i32
  memref.store %y, %M[%c0] : memref<2xi32>
  return
}
func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %three = arith.constant 3 : i32
  func.call @scale(%A, %three) : (memref<2xi32>, i32) -> ()
  func.call @scale(%B, %three) : (memref<2xi32>, i32) -> ()
  return
}
