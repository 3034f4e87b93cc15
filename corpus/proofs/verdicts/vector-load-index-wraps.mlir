// A row far outside the memref is undefined in the source, even if the linear
// index wraps back inside.

// EXPECT: proved with --alias=none

func.func @f(%m: memref<2x4xi32>, %i: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%i, %c0] : memref<2x4xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

// -----

func.func @f(%m: memref<2x4xi32>, %i: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%i, %c0] : memref<2x4xi32>
  %v = vector.load %m[%i, %c0] : memref<2x4xi32>, vector<4xi32>
  %r = vector.insert %x, %v[0] : i32 into vector<4xi32>
  return %r : vector<4xi32>
}
