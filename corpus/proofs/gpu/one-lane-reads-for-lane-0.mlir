// EXPECT: refuted (value)
func.func @f(%lane: index, %A: memref<32xf32>) -> vector<1xf32> {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] -> (vector<1xf32>) {
    %c0 = arith.constant 0 : index
    %v = vector.load %A[%c0] : memref<32xf32>, vector<32xf32>
    gpu.yield %v : vector<32xf32>
  }
  return %r : vector<1xf32>
}
// -----
func.func @f(%lane: index, %A: memref<32xf32>) -> vector<1xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.load %A[%c0] : memref<32xf32>, vector<1xf32>
  return %v : vector<1xf32>
}
