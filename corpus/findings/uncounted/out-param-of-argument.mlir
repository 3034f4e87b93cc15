// By design: a result that is an argument becomes a copy of it.
// Reduced from: memproof gen --alias=none --profile regions --seed 0

// PIPELINE: buffer-results-to-out-params
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi64>) {
    %c0 = arith.constant 0 : index
    %c0_i64 = arith.constant 0 : i64
    %0:2 = call @helper0(%arg0) : (memref<1xi64>) -> (i16, memref<1xi64>)
    memref.store %c0_i64, %0#1[%c0] : memref<1xi64>
    return
  }
  func.func private @helper0(%arg0: memref<1xi64>) -> (i16, memref<1xi64>) {
    %c0_i16 = arith.constant 0 : i16
    return %c0_i16, %arg0 : i16, memref<1xi64>
  }
}
