// A loop whose min upper bound gives trip counts 1 and -2 is taken to run once
// and its body is inlined.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-normalize{promote-single-iter}))

// EXPECT: refuted (value or undefined), needs no overlap
// EXPECT: refuted (value or undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<8xi32>, %n: index, %x: i32) {
  affine.for %i = affine_map<()[s0] -> (s0)>()[%n] to min affine_map<()[s0] -> (s0 + 1, s0 - 2)>()[%n] {
    affine.store %x, %buf[%i] : memref<8xi32>
  }
  return
}

// -----

#map = affine_map<()[s0] -> (s0)>
module {
  func.func @kernel(%arg0: memref<8xi32>, %arg1: index, %arg2: i32) {
    %0 = affine.apply #map()[%arg1]
    affine.store %arg2, %arg0[%0] : memref<8xi32>
    return
  }
}
