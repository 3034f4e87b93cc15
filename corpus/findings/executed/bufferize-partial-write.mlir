// A `vector.transfer_write` of lower rank is taken to overwrite its whole tensor, so the other
// cells are not copied.
// Reduced from: memproof gen --alias=none --profile vectors --seed 1041
// Then edited, so that execution shows the difference.

// PIPELINE: one-shot-bufferize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %cst = arith.constant dense<7> : tensor<2x2xi32>
    %cst_0 = arith.constant dense<0> : vector<2xi32>
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = vector.transfer_write %cst_0, %cst[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, tensor<2x2xi32>
    %extracted = tensor.extract %0[%c1, %c0] : tensor<2x2xi32>
    return %extracted : i32
  }
}
