// Folding makes the symbol of an affine.apply a dimension, which it may not be.
// PIPELINE: fold-constants
// EXPECT: proved

func.func @k(%A: memref<64xindex>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 20 {
    %j = arith.muli %i, %c1 : index
    %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%j]
    memref.store %i, %A[%k] : memref<64xindex>
  }
  return
}
