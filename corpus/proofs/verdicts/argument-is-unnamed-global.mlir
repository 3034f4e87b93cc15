// The argument may be the public global, which the callee may write.

// EXPECT: refuted (value), needs overlap

memref.global @pub : memref<i32> = dense<0>
func.func private @ext()
func.func @f(%a: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  call @ext() : () -> ()
  %w = memref.load %a[] : memref<i32>
  return %w : i32
}

// -----

memref.global @pub : memref<i32> = dense<0>
func.func private @ext()
func.func @f(%a: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %a[] : memref<i32>
  call @ext() : () -> ()
  %w = memref.load %a[] : memref<i32>
  return %x : i32
}
