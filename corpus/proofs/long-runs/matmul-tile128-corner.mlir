// The corner tile is wrong only when two of the three sizes pass 128.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %o: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%o : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// -----

func.func @f(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %o: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %k = tensor.dim %a, %c1 : tensor<?x?xi32>
  %n = tensor.dim %b, %c1 : tensor<?x?xi32>
  %r = scf.for %i = %c0 to %m step %c128 iter_args(%p = %o) -> tensor<?x?xi32> {
    %r2 = scf.for %j = %c0 to %n step %c128 iter_args(%q = %p) -> tensor<?x?xi32> {
      %h = affine.min affine_map<(d)[s] -> (128, s - d)>(%i)[%m]
      %w = affine.min affine_map<(d)[s] -> (128, s - d)>(%j)[%n]
      %mn = arith.minui %i, %j : index
      %i2 = arith.subi %i, %mn : index
      %x = tensor.extract_slice %a[%i, 0] [%h, %k] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
      %y = tensor.extract_slice %b[0, %j] [%k, %w] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
      %z = tensor.extract_slice %q[%i2, %j] [%h, %w] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
      %t = linalg.matmul ins(%x, %y : tensor<?x?xi32>, tensor<?x?xi32>) outs(%z : tensor<?x?xi32>) -> tensor<?x?xi32>
      %u = tensor.insert_slice %t into %q[%i, %j] [%h, %w] [1, 1] : tensor<?x?xi32> into tensor<?x?xi32>
      scf.yield %u : tensor<?x?xi32>
    }
    scf.yield %r2 : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
