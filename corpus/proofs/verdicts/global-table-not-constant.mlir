// The new private global starts with the constant's data and nothing writes it.

// EXPECT: proved with --alias=none

func.func @lookup(%i: index) -> i32 {
  %t = arith.constant dense<[2, 3, 5, 7]> : tensor<4xi32>
  %v = tensor.extract %t[%i] : tensor<4xi32>
  return %v : i32
}

// -----

memref.global "private" @table : memref<4xi32> = dense<[2, 3, 5, 7]>
func.func @lookup(%i: index) -> i32 {
  %t = memref.get_global @table : memref<4xi32>
  %v = memref.load %t[%i] : memref<4xi32>
  return %v : i32
}
