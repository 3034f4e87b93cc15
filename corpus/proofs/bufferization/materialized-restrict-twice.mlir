// Where the two restrict destinations overlap, the source is at fault, not the pass.

// PIPELINE: eliminate-empty-tensors
// EXPECT: unknown
// EXPECT: proved with --alias=none

func.func @k(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) {
  %ones = arith.constant dense<1> : tensor<4xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  bufferization.materialize_in_destination %ones in restrict writable %b : (tensor<4xi32>, memref<4xi32>) -> ()
  bufferization.materialize_in_destination %filled in restrict writable %a : (tensor<4xi32>, memref<4xi32>) -> ()
  return
}
