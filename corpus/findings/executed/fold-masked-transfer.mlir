// The folder of `vector.transfer_write` takes writing back a whole tensor that was just read
// for no change, even if a mask applies. Every pass that folds does it.
// Reduced from: memproof gen --alias=none --profile vectors --seed 128

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> tensor<1xi32> {
    %c1_i32 = arith.constant 1 : i32
    %cst = arith.constant dense<false> : vector<1xi1>
    %cst_0 = arith.constant dense<0> : tensor<1xi32>
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %cst_0[%c0], %c1_i32, %cst {in_bounds = [true]} : tensor<1xi32>, vector<1xi32>
    %1 = vector.transfer_write %0, %cst_0[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
