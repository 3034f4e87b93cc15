// Unrolling makes the symbol of an affine.apply a dimension, which it may not be.
// PIPELINE: unroll-loops
// EXPECT: proved

func.func @k(%A: memref<64xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 20 {
    scf.for %j = %c0 to %c2 step %c1 {
      %s = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%s]
      memref.store %i, %A[%k] : memref<64xindex>
    }
  }
  return
}
