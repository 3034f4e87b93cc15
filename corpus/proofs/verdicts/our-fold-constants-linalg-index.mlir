// Our pass must not merge two ops that only look alike, as upstream's CSE does.

// PIPELINE: fold-constants
// EXPECT: proved

func.func @k(%B: memref<2xindex>, %C: memref<3xindex> {llvm.noalias}) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%B : memref<2xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    %e = tensor.empty() : tensor<3xindex>
    %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%e : tensor<3xindex>) {
    ^bb0(%p: index):
      %j = linalg.index 0 : index
      linalg.yield %j : index
    } -> tensor<3xindex>
    %c2 = arith.constant 2 : index
    %x = tensor.extract %t[%c2] : tensor<3xindex>
    %s = arith.addi %x, %i : index
    linalg.yield %s : index
  }
  return
}
