// Nor is it distribution, which tests cannot tell from it.

// EXPECT: unknown with --fp=reassoc --budget 1000

func.func @k(%t: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %w = tensor.extract %t[%c0] : tensor<4xf32>
  %x = tensor.extract %t[%c1] : tensor<4xf32>
  %y = tensor.extract %t[%c2] : tensor<4xf32>
  %z = tensor.extract %t[%c3] : tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %p = arith.addf %x, %y : f32
  %r = arith.mulf %w, %p : f32
  return %r : f32
}
// -----
func.func @k(%t: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %w = tensor.extract %t[%c0] : tensor<4xf32>
  %x = tensor.extract %t[%c1] : tensor<4xf32>
  %y = tensor.extract %t[%c2] : tensor<4xf32>
  %z = tensor.extract %t[%c3] : tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %p = arith.mulf %w, %x : f32
  %q = arith.mulf %w, %y : f32
  %r = arith.addf %p, %q : f32
  return %r : f32
}
