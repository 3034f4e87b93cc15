// A reduction inside `vector.mask` is merged with the same one outside.
// Reduced from: memproof gen --alias=none --profile twins --seed 111931763625945

// PIPELINE: cse
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi32> {llvm.noalias}) {
    %cst = arith.constant dense<1> : vector<1xi32>
    %cst_0 = arith.constant dense<false> : vector<1xi1>
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %0 = vector.multi_reduction <maxsi>, %cst, %c0_i32 [0] : vector<1xi32> to i32
    memref.store %0, %arg0[%c0] : memref<1xi32>
    %1 = vector.mask %cst_0 { vector.multi_reduction <maxsi>, %cst, %c0_i32 [0] : vector<1xi32> to i32 } : vector<1xi1> -> i32
    memref.store %1, %arg0[%c0] : memref<1xi32>
    return
  }
}
