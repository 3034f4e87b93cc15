// Only one value of one cell shows the wrong index, so the model must find its
// way through unknown strides.

// EXPECT: refuted (value)

func.func @k(%t: tensor<2x2xi32>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = tensor.extract %t[%c1, %c0] : tensor<2x2xi32>
  %k = arith.constant 123456 : i32
  %r = arith.cmpi eq, %x, %k : i32
  return %r : i1
}
// -----
func.func @k(%t: memref<2x2xi32, strided<[?, ?], offset: ?>>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = memref.load %t[%c0, %c1] : memref<2x2xi32, strided<[?, ?], offset: ?>>
  %k = arith.constant 123456 : i32
  %r = arith.cmpi eq, %x, %k : i32
  return %r : i1
}
