// Within the proved sizes, only an empty argument is defined.

// EXPECT: refuted (value)

func.func @k(%a: tensor<?xf32>) -> tensor<?x16xf32> {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %m = arith.divui %n, %c16 : index
  %x = tensor.expand_shape %a [[0, 1]] output_shape [%m, 16] : tensor<?xf32> into tensor<?x16xf32>
  %r = linalg.negf ins(%x : tensor<?x16xf32>) outs(%x : tensor<?x16xf32>) -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}
// -----
func.func @k(%a: tensor<?xf32>) -> tensor<?x16xf32> {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %m = arith.divui %n, %c16 : index
  %x = tensor.expand_shape %a [[0, 1]] output_shape [%m, 16] : tensor<?xf32> into tensor<?x16xf32>
  %r = linalg.abs ins(%x : tensor<?x16xf32>) outs(%x : tensor<?x16xf32>) -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}
