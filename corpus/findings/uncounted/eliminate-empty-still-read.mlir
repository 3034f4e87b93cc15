// A tensor is computed in the destination of a later one, which overwrites it while it is still read.
// Reduced from: memproof gen --alias=none --profile tensors --seed x4e5f8f04284371b9ef69fb3394ff49dbf35f49a55169c0c36ac7bbbc4eee372bddb9f462e99c93849e8c944ce8197d4d46c7d4b8184551c1a9beb2220c2fcd9facdd2d90fa0a01927b
// Then edited, so that execution shows the difference.

// PIPELINE: eliminate-empty-tensors
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi32> {llvm.noalias}) -> i32 {
    %c0 = arith.constant 0 : index
    %c3_i32 = arith.constant 3 : i32
    %c7_i32 = arith.constant 7 : i32
    %0 = tensor.empty() : tensor<1xi32>
    %1 = linalg.fill ins(%c3_i32 : i32) outs(%0 : tensor<1xi32>) -> tensor<1xi32>
    %2 = linalg.fill ins(%c7_i32 : i32) outs(%1 : tensor<1xi32>) -> tensor<1xi32>
    bufferization.materialize_in_destination %2 in restrict writable %arg0 : (tensor<1xi32>, memref<1xi32>) -> ()
    %extracted = tensor.extract %1[%c0] : tensor<1xi32>
    return %extracted : i32
  }
}
