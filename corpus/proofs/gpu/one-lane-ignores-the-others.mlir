// The lanes differ in %x, though it reaches the warp op only through another op.
// EXPECT: refuted (value)
func.func @f(%lane: index, %x: vector<1xi32>) -> i32 {
  %y = arith.muli %x, %x : vector<1xi32>
  %r = gpu.warp_execute_on_lane_0(%lane)[4] args(%y : vector<1xi32>) -> (i32) {
  ^bb0(%all: vector<4xi32>):
    %most = vector.reduction <maxsi>, %all : vector<4xi32> into i32
    gpu.yield %most : i32
  }
  return %r : i32
}
// -----
func.func @f(%lane: index, %x: vector<1xi32>) -> i32 {
  %y = arith.muli %x, %x : vector<1xi32>
  %r = vector.extract %y[0] : i32 from vector<1xi32>
  return %r : i32
}
