// The second callee may use the argument that the first was given.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func private @q(memref<4xi32>)
func.func private @w()
func.func @f(%A: memref<4xi32>) {
  call @q(%A) : (memref<4xi32>) -> ()
  call @w() : () -> ()
  memref.dealloc %A : memref<4xi32>
  return
}

// -----

func.func private @q(memref<4xi32>)
func.func private @w()
func.func @f(%A: memref<4xi32>) {
  call @q(%A) : (memref<4xi32>) -> ()
  memref.dealloc %A : memref<4xi32>
  call @w() : () -> ()
  return
}
