// A term that is added to a `vector.contract` becomes its accumulator, whichever way the
// contraction combines.
// Found by: memproof fuzz --alias=none -p canonicalize --profile vector-chains

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<(d0, d1) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @kernel() -> vector<1xi8> {
    %cst = arith.constant dense<0> : vector<1xi8>
    %cst_0 = arith.constant dense<0> : vector<1x1xi8>
    %cst_1 = arith.constant dense<1> : vector<1xi8>
    %cst_2 = arith.constant dense<0> : vector<1xi8>
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "parallel"], kind = #vector.kind<minui>} %cst, %cst_0, %cst_2 : vector<1xi8>, vector<1x1xi8> into vector<1xi8>
    %1 = arith.addi %0, %cst_1 : vector<1xi8>
    return %1 : vector<1xi8>
  }
}
