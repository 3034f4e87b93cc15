// A slice keeps its value when its tensor is updated.

// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %v: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  %x = tensor.extract %s[%c0] : tensor<2xi32>
  return %x, %r : i32, tensor<4xi32>
}
// -----
func.func @k(%t: tensor<4xi32>, %v: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %x, %r : i32, tensor<4xi32>
}
