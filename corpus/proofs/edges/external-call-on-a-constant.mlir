// The copy of a constant global is dropped, though the callee may write it.

// EXPECT: refuted (value)

func.func private @e(memref<4xi32>)
memref.global "private" constant @g : memref<4xi32> = dense<1>

func.func @k() {
  %g = memref.get_global @g : memref<4xi32>
  %a = memref.alloc() : memref<4xi32>
  memref.copy %g, %a : memref<4xi32> to memref<4xi32>
  call @e(%a) : (memref<4xi32>) -> ()
  return
}

// -----

func.func private @e(memref<4xi32>)
memref.global "private" constant @g : memref<4xi32> = dense<1>

func.func @k() {
  %g = memref.get_global @g : memref<4xi32>
  call @e(%g) : (memref<4xi32>) -> ()
  return
}
