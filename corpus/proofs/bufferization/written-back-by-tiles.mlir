// Each tile is read before its own cells change.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %u = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %u in writable %A : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
// -----
func.func @k(%A: memref<4xi32>, %O: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = bufferization.to_tensor %A restrict : memref<4xi32> to tensor<4xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    %s = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %e = tensor.empty() : tensor<2xi32>
    %u = linalg.add ins(%s, %s : tensor<2xi32>, tensor<2xi32>) outs(%e : tensor<2xi32>) -> tensor<2xi32>
    %v = memref.subview %A[%i] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
    bufferization.materialize_in_destination %u in writable %v : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  }
  return
}
