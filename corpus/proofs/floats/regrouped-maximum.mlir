// Extrema may be regrouped too.

// EXPECT: proved with --fp=reassoc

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
  %p = arith.maxnumf %w, %x : f32
  %q = arith.maxnumf %p, %y : f32
  %r = arith.maxnumf %q, %z : f32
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
  %p = arith.maxnumf %w, %y : f32
  %q = arith.maxnumf %x, %z : f32
  %r = arith.maxnumf %p, %q : f32
  return %r : f32
}
