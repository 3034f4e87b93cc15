// A tensor from outside a loop is the same in every trip.

// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = tensor.insert %v into %t[%c2] : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty() : tensor<4xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%o = %e) -> tensor<4xi32> {
    %u = tensor.insert %v into %t[%i] : tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
