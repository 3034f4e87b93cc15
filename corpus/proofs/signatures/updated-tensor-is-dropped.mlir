// EXPECT: proved
func.func @f(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %r = linalg.fill ins(%v : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @f(%t: memref<4xi32>, %v: i32) {
  linalg.fill ins(%v : i32) outs(%t : memref<4xi32>)
  return
}
