// A buffer of 64 partial sums, of 64 cells each, overflows past their product.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: tensor<?xi32>) -> i32 {
  %z = arith.constant 0 : i32
  %i = tensor.from_elements %z : tensor<i32>
  %r = linalg.reduce ins(%a : tensor<?xi32>) outs(%i : tensor<i32>) dimensions = [0] (%x: i32, %y: i32) { %s = arith.addi %x, %y : i32
    linalg.yield %s : i32
  }
  %e = tensor.extract %r[] : tensor<i32>
  return %e : i32
}

// -----

func.func @f(%a: tensor<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %z = arith.constant 0 : i32
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %k = arith.ceildivui %n, %c64 : index
  %e = tensor.empty() : tensor<64xi32>
  %p = scf.for %t = %c0 to %k step %c1 iter_args(%q = %e) -> tensor<64xi32> {
    %o = arith.muli %t, %c64 : index
    %v = vector.transfer_read %a[%o], %z : tensor<?xi32>, vector<64xi32>
    %s = vector.reduction <add>, %v : vector<64xi32> into i32
    %w = tensor.insert %s into %q[%t] : tensor<64xi32>
    scf.yield %w : tensor<64xi32>
  }
  %r = scf.for %t = %c0 to %k step %c1 iter_args(%q = %z) -> i32 {
    %x = tensor.extract %p[%t] : tensor<64xi32>
    %s = arith.addi %x, %q : i32
    scf.yield %s : i32
  }
  return %r : i32
}
