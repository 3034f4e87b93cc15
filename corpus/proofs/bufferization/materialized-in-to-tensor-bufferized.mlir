// PIPELINE: one-shot-bufferize,canonicalize
// EXPECT: proved

func.func @k(%a: memref<4xf32> {llvm.noalias}, %c: memref<4xf32> {llvm.noalias}) {
  %x = bufferization.to_tensor %a restrict : memref<4xf32> to tensor<4xf32>
  %t = bufferization.to_tensor %c restrict writable : memref<4xf32> to tensor<4xf32>
  %r = linalg.negf ins(%x : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %o = bufferization.materialize_in_destination %r in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
