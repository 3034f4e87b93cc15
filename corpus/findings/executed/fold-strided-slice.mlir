// An extracted slice is taken from an inserted one that holds only a part of it, as the
// dimensions that its offsets leave out are not compared.
// Reduced from: memproof gen --alias=none --profile vectors --seed 13388625764603
// Then edited, so that execution shows the difference.

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2x3xi64>) -> i64 {
    %cst = arith.constant dense<0> : vector<2x2xi64>
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    %0 = vector.transfer_read %arg0[%c0, %c0], %c0_i64 {in_bounds = [true, true]} : memref<2x3xi64>, vector<2x3xi64>
    %1 = vector.insert_strided_slice %cst, %0 {offsets = [0, 0], strides = [1, 1]} : vector<2x2xi64> into vector<2x3xi64>
    %2 = vector.extract_strided_slice %1 {offsets = [1], sizes = [1], strides = [1]} : vector<2x3xi64> to vector<1x3xi64>
    %3 = vector.extract %2[0, 2] : i64 from vector<1x3xi64>
    return %3 : i64
  }
}
