// EXPECT: refuted (value)
func.func @f(%i: index, %j: index) -> i32 {
  %t = arith.constant sparse<[[0, 1], [1, 2]], [5, 7]> : tensor<2x3xi32>
  %x = tensor.extract %t[%i, %j] : tensor<2x3xi32>
  return %x : i32
}
// -----
func.func @f(%i: index, %j: index) -> i32 {
  %t = arith.constant dense<[[0, 0, 0], [5, 0, 7]]> : tensor<2x3xi32>
  %x = tensor.extract %t[%i, %j] : tensor<2x3xi32>
  return %x : i32
}
