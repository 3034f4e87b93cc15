// `getConstantTripCount` takes the least of several trip counts as unsigned, so a negative
// one loses.
// Reduced from: memproof gen --alias=none --profile affine --seed x20a88c30f87badaa729c6431e5572132fc18a27e23da8b7a1b3ecc66698cac0981220edc245ebdc8b9ead2c44b25a1968e790dbaffd410ac9d7df92de586e82e0d320377c48bdf18026762d0abc0360fb0a6cae583f6bb5b0c9d2719770ae599a2

// PIPELINE: affine-loop-unroll{unroll-factor=4 cleanup-unroll}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<()[s0] -> (0)>
#map1 = affine_map<()[s0] -> (1, -1)>
module {
  func.func @kernel(%arg0: memref<1xi16> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c0_i16 = arith.constant 0 : i16
    affine.for %arg1 = #map()[%c0] to min #map1()[%c0] {
      memref.store %c0_i16, %arg0[%c0] : memref<1xi16>
    }
    return
  }
}
