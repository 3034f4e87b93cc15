// MLIR does not say what a `vector.reduction` gives with no accumulator and no active lane.
// Its lowering gives the neutral element; with one lane, this gives that lane.
// Reduced from: memproof gen --alias=none --profile vectors --seed 111931763630115

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %cst = arith.constant dense<0> : vector<1xi32>
    %cst_0 = arith.constant dense<false> : vector<1xi1>
    %0 = vector.mask %cst_0 { vector.reduction <and>, %cst : vector<1xi32> into i32 } : vector<1xi1> -> i32
    return %0 : i32
  }
}
