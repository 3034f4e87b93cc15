// The result of a call is taken to be writable, though the callee returns a constant.
// Reduced from: memproof gen --alias=none --profile tensors --seed xb4962600d257c2c776e4a306516be08468697ae9624cd98edbc132a664a68496fd00ddf52fc367b79f6323c2e70c0f035d45d6a32d9290b29f9bba87afb26047875f03cd6c8db84586739508077a89cc72c3af7866da27ff8408bfe963de8fdd7daf24deea7d6990fd2d355d
// Then edited, so that execution shows the difference.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: index) -> (i32, i32) {
    %c7_i32 = arith.constant 7 : i32
    %c0 = arith.constant 0 : index
    %0 = call @constant() : () -> tensor<2xi32>
    %inserted = tensor.insert %c7_i32 into %0[%c0] : tensor<2xi32>
    %extracted = tensor.extract %inserted[%arg0] : tensor<2xi32>
    %1 = call @constant() : () -> tensor<2xi32>
    %extracted_0 = tensor.extract %1[%arg0] : tensor<2xi32>
    return %extracted, %extracted_0 : i32, i32
  }
  func.func private @constant() -> tensor<2xi32> {
    %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
    return %cst : tensor<2xi32>
  }
}
