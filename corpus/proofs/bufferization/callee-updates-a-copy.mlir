// %x is still to be read, so the callee's update cannot overwrite A.

// PIPELINE: eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %v: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<2xi32>
  %x = linalg.fill ins(%v : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %x in restrict writable %A : (tensor<2xi32>, memref<2xi32>) -> ()
  %y = call @double(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %old = tensor.extract %x[%c0] : tensor<2xi32>
  %new = tensor.extract %y[%c0] : tensor<2xi32>
  return %old, %new : i32, i32
}
func.func private @double(%t: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
