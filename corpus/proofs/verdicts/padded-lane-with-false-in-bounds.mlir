// A false in_bounds is undefined even where another dimension pads the lane.

// PIPELINE: convert-vector-to-scf
// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%a: memref<?x?xi32>, %p: i32) -> vector<2x4xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0], %p {in_bounds = [true, false]} : memref<?x?xi32>, vector<2x4xi32>
  return %v : vector<2x4xi32>
}
