// Hoisting makes the symbol of an affine.apply a dimension, which it may not be.
// PIPELINE: hoist-invariants
// EXPECT: proved

func.func @k(%A: memref<64xindex> {llvm.noalias}, %N: memref<index> {llvm.noalias}) {
  affine.for %i = 0 to 20 {
    %j = memref.load %N[] : memref<index>
    %s = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
    %k = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%s]
    memref.store %i, %A[%k] : memref<64xindex>
  }
  return
}
