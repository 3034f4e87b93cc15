// A `vector.shape_cast` of a broadcast becomes one broadcast if the shapes allow that, though the
// lanes then come in another order.
// Found by: memproof fuzz --alias=none -p canonicalize --profile vector-chains

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: vector<1x2x1xi32>) -> vector<1x2x2xi32> {
    %cst = arith.constant dense<0> : vector<1x2x2xi32>
    %0 = vector.broadcast %arg0 : vector<1x2x1xi32> to vector<2x2x2x1xi32>
    %1 = vector.extract_strided_slice %0 {offsets = [0, 0], sizes = [1, 2], strides = [1, 1]} : vector<2x2x2x1xi32> to vector<1x2x2x1xi32>
    %2 = vector.multi_reduction <add>, %1, %cst [3] : vector<1x2x2x1xi32> to vector<1x2x2xi32>
    return %2 : vector<1x2x2xi32>
  }
}
