// Each iteration reads what it writes.

// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %v: i32) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %r = scf.forall (%i) in (3) shared_outs(%o = %t) -> tensor<4xi32> {
    %j = arith.addi %i, %c1 : index
    %s = tensor.extract_slice %o[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    %d = arith.addi %s, %s : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %d into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
