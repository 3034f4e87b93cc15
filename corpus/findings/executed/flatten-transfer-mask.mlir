// A transfer is rebuilt on the flat buffer without its mask.
// Reduced from: memproof gen --alias=none --profile vectors --seed 28

// PIPELINE: flatten-memref
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}) -> i32 {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<false> : vector<1xi1>
    %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i32, %cst {in_bounds = [true]} : memref<1x1xi32>, vector<1xi32>
    %1 = vector.extract %0[0] : i32 from vector<1xi32>
    return %1 : i32
  }
}
