// The source does not say what A is, so the target's cast cannot be assumed.

// EXPECT: unsupported

func.func @k(%A: memref<*xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.reinterpret_cast %A to offset: [0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32>
  %v = memref.load %a[%c0] : memref<4xi32>
  return %v : i32
}

// -----

func.func @k(%A: memref<*xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.cast %A : memref<*xi32> to memref<4xi32>
  %v = memref.load %a[%c0] : memref<4xi32>
  return %v : i32
}
