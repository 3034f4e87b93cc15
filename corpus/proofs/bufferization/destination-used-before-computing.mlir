// The destination is read and written before anything is computed in it.

// PIPELINE: eliminate-empty-tensors,one-shot-bufferize
// EXPECT: proved

func.func @k(%c: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %x = memref.load %c[%c0] : memref<4xi32>
  memref.store %v, %c[%c0] : memref<4xi32>
  %r = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %r in restrict writable %c : (tensor<4xi32>, memref<4xi32>) -> ()
  return %x : i32
}
