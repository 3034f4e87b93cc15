// A negative index is undefined even where another dimension pads the lane.

// PIPELINE: convert-vector-to-scf
// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%a: memref<?x?xi32>, %i: index, %j: index, %p: i32) -> vector<2x3xi32> {
  %v = vector.transfer_read %a[%i, %j], %p : memref<?x?xi32>, vector<2x3xi32>
  return %v : vector<2x3xi32>
}
