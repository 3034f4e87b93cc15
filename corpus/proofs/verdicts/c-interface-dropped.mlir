// Without the attribute the call goes to another symbol.

// OPTIONS: --alias=none
// EXPECT: unsupported

func.func private @e(memref<2xi32>) attributes {llvm.emit_c_interface}
func.func @f(%a: memref<2xi32>) {
  call @e(%a) : (memref<2xi32>) -> ()
  return
}

// -----

func.func private @e(memref<2xi32>)
func.func @f(%a: memref<2xi32>) {
  call @e(%a) : (memref<2xi32>) -> ()
  return
}
