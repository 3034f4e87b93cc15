// A gather on a slice of whole rows is as right after bufferization as before.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}
// EXPECT: proved

func.func @k(%t: tensor<3x4xi32>, %m: vector<4xi1>, %x: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[1, 0] [2, 4] [1, 1] : tensor<3x4xi32> to tensor<2x4xi32>
  %at = arith.constant dense<[0, 6, 3, 7]> : vector<4xi32>
  %r = vector.gather %s[%c0, %c0] [%at], %m, %x : tensor<2x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
