// Without fails_as_load, a comparison that fails is still a write.

// EXPECT: refuted (race) with --grid 2

func.func @k(%cell: memref<1xi32> {llvm.noalias}) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %lanes = tile.load %cell[%c0] : memref<1xi32> -> tensor<1xi32>
  %other = arith.addi %lanes, %one : tensor<1xi32>
  %old = tile.atomic_cas relaxed %other, %one, %cell[%at] : tensor<1xi32>, memref<1xi32>
  return
}
