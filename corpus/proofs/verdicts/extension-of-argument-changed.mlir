// The callee sees 255 in place of -1.

// OPTIONS: --alias=none
// EXPECT: unsupported

func.func private @e(i8 {llvm.signext})
func.func @f(%x: i8) {
  call @e(%x) : (i8) -> ()
  return
}

// -----

func.func private @e(i8 {llvm.zeroext})
func.func @f(%x: i8) {
  call @e(%x) : (i8) -> ()
  return
}
