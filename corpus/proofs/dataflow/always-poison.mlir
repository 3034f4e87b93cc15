// The shift is too far for all data, which the dataflow does not show.
// The long loop makes memproof try the dataflow before any test.

// EXPECT: vacuous

func.func @k(%x: i32, %y: i32) -> i32 {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %c = arith.constant 64 : i32
  %by = arith.ori %y, %c : i32
  %r = arith.shli %x, %by : i32
  return %r : i32
}
// -----
func.func @k(%x: i32, %y: i32) -> i32 {
  %long = memref.alloca() : memref<index>
  affine.for %trip = 0 to 1000000 {
    affine.store %trip, %long[] : memref<index>
  }
  %c = arith.constant 64 : i32
  %by = arith.ori %y, %c : i32
  %r = arith.shli %x, %by : i32
  return %r : i32
}
