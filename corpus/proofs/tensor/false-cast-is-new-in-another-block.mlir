// EXPECT: refuted (undefined)
func.func @f(%t: tensor<?xf32>, %x: f32) -> f32 {
  return %x : f32
}
// -----
func.func @f(%t: tensor<?xf32>, %x: f32) -> f32 {
  %cast = tensor.cast %t : tensor<?xf32> to tensor<10xf32>
  cf.br ^next
^next:
  %c0 = arith.constant 0 : index
  %new = tensor.insert %x into %cast[%c0] : tensor<10xf32>
  %y = tensor.extract %new[%c0] : tensor<10xf32>
  return %y : f32
}
