// The `linalg.index` of a nested `linalg.generic` is merged with that of the outer one.
// Reduced from: memproof gen --alias=none --profile twins --seed 111931763625935

// PIPELINE: cse
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0) -> (d0)>
module {
  func.func @kernel(%arg0: memref<1xi32> {llvm.noalias}) -> i32 {
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<0> : tensor<1xi32>
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<0> : tensor<3xi32>
    %cst_1 = arith.constant dense<0> : tensor<1xi32>
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%cst_1 : tensor<1xi32>) {
    ^bb0(%out: i32):
      %1 = linalg.index 0 : index
      %padded = tensor.pad %cst low[2] high[0] {
      ^bb0(%arg1: index):
        %2 = memref.load %arg0[%1] : memref<1xi32>
        %3 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%cst_0 : tensor<3xi32>) {
        ^bb0(%out_4: i32):
          %5 = linalg.index 0 : index
          %6 = arith.index_cast %5 : index to i32
          linalg.yield %6 : i32
        } -> tensor<3xi32>
        %extracted_3 = tensor.extract %3[%c1] : tensor<3xi32>
        %4 = arith.addi %2, %extracted_3 : i32
        tensor.yield %4 : i32
      } : tensor<1xi32> to tensor<3xi32>
      %extracted_2 = tensor.extract %padded[%c0] : tensor<3xi32>
      linalg.yield %extracted_2 : i32
    } -> tensor<1xi32>
    %extracted = tensor.extract %0[%c0] : tensor<1xi32>
    return %extracted : i32
  }
}
