// Two names for one tensor part ways at an update, in unstructured control flow
// too.

// PIPELINE: convert-scf-to-cf
// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %v: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %t, %y = %t) -> (tensor<4xi32>, tensor<4xi32>) {
    %u = tensor.insert %v into %x[%i] : tensor<4xi32>
    scf.yield %u, %x : tensor<4xi32>, tensor<4xi32>
  }
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
