// `getConstantTripCount` takes the least of several trip counts as unsigned, so a negative
// one loses.
// Reduced from: memproof gen --alias=none --profile affine --seed x80964bfa216b448c38f43928f4f9981b8cc1a0e35175c45f60823b3514284af8c41fb5273ffc33a255b8f8b2a5dca4714141beec175721e17ebfd7b072dac63cbfa81868a8cd4938248bd0cb39f49300c4593b81fc30ab67fdf55ae8c2be281a36ff9977ce69a70988b87bda9bf3d0644cc7678bcdb43984eeb17d83ba9b86c47dc3835e927d5d3b2f37e606002ae39b48738f91e64002bcf49ca70662ad30b993d0481824b1986f104b6b6d5cfc04485144d5646b068ddb07ad670be9d0c48bab9a857f52df6ba7bde1ae578dbb1f2c7cb916ac9612f25be0c2d94df829f1b05fea96a2707ca4b8e072f8008a4fddefa7510a4c1ad794dca710e6b7a38ab052c5a33b30942f5cc7f9

// PIPELINE: affine-loop-normalize{promote-single-iter}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

#map = affine_map<()[s0] -> (0)>
#map1 = affine_map<()[s0] -> (1, -1)>
module {
  func.func @kernel(%arg0: memref<1xi8> {llvm.noalias}) {
    %c0_i8 = arith.constant 0 : i8
    %c0 = arith.constant 0 : index
    affine.for %arg1 = #map()[%c0] to min #map1()[%c0] {
      affine.store %c0_i8, %arg0[0] : memref<1xi8>
    }
    return
  }
}
