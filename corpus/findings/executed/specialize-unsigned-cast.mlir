// A body that extends with zeros becomes a named op that extends the sign.
// Reduced from: memproof gen --alias=none --profile lookalikes --seed 111931763625892

// PIPELINE: linalg-specialize-generic-ops
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 + d3, d4)>
#map1 = affine_map<(d0, d1, d2, d3, d4) -> (d3, d4, d2)>
#map2 = affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>
module {
  func.func @kernel(%arg0: memref<1x1x1xi8> {llvm.noalias}, %arg1: memref<1x1x1xi32> {llvm.noalias}) {
    linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%arg0, %arg0 : memref<1x1x1xi8>, memref<1x1x1xi8>) outs(%arg1 : memref<1x1x1xi32>) {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %0 = arith.extsi %in : i8 to i32
      %1 = arith.extui %in_0 : i8 to i32
      %2 = arith.muli %0, %1 : i32
      %3 = arith.addi %out, %2 : i32
      linalg.yield %3 : i32
    }
    return
  }
}
