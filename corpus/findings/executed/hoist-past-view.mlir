// A view is taken to share no cells with its source.
// Reduced from: memproof gen --alias=none --profile affine --seed xafd6a5632f3297ef8aead5b3f135638145ad78291c2306fc0f17ea4d51b447c969a49332c530206a394040ad5f8137abcc1bedd77162297efbb316ef0cbc0bcdde2319ccfe787b91a6c925cefc266ebaa0c16a61596ca937acaef6527c5362179fff68431a2eedbbdbb34a1a96cc0cd73c61a711de49ec

// PIPELINE: affine-loop-invariant-code-motion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi8> {llvm.noalias}) {
    %false = arith.constant false
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.select %false, %arg0, %arg0 : memref<2xi8>
    affine.for %arg1 = 0 to 2 {
      %1 = affine.load %0[0] : memref<2xi8>
      %2 = arith.addi %c1_i8, %1 : i8
      affine.store %2, %arg0[%arg1] : memref<2xi8>
    }
    return
  }
}
