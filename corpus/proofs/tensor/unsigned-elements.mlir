// Unsigned integers are bits like any other.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func @k(%t: tensor<2xui8>) -> i8 {
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c1] : tensor<2xui8>
  %r = builtin.unrealized_conversion_cast %x : ui8 to i8
  return %r : i8
}
