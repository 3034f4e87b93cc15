// A restrict destination is apart from a tensor that is made under a condition too.

// PIPELINE: eliminate-empty-tensors,one-shot-bufferize
// EXPECT: bounded

func.func @k(%in: memref<*xi32>, %out: memref<*xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %block = memref.reinterpret_cast %out to offset: [%c0], sizes: [4], strides: [1] : memref<*xi32> to memref<4xi32, strided<[1], offset: ?>>
  %0 = tensor.empty() : tensor<4xi32>
  %1 = linalg.fill ins(%x : i32) outs(%0 : tensor<4xi32>) -> tensor<4xi32>
  %2 = arith.trunci %x : i32 to i1
  %3 = scf.if %2 -> (i32) {
    %cast = memref.cast %in : memref<*xi32> to memref<?xi32>
    %4 = bufferization.to_tensor %cast restrict : memref<?xi32> to tensor<?xi32>
    %extracted = tensor.extract %4[%c0] : tensor<?xi32>
    scf.yield %extracted : i32
  } else {
    scf.yield %x : i32
  }
  %inserted = tensor.insert %3 into %1[%c1] : tensor<4xi32>
  bufferization.materialize_in_destination %inserted in restrict writable %block : (tensor<4xi32>, memref<4xi32, strided<[1], offset: ?>>) -> ()
  return
}
