// Poison only: two `trunci` are merged, and keep the flags of the second. Every pass that
// folds does it.
// Reduced from: memproof gen --alias=none --profile integers --seed x7514eb7062a242785b06e1efd3aa0568ffe564cd2ce51ba206d54aa5cac0d428249b8207e68d8efec3224189b42b4746d89e4772a6162cd3caee4415262c5ae53a65372bdc37faac0dbdf4c7cbcb25661ba5cdf04ffb8baa1b0dff62651a0a675c823813336098ea3c106be9cde06c1e600b033d6865837ae49bfc9418e307bbeae127bb42b84b4ca26d6828713d792f6e80079e5669c400e1e4f07b1674f4c49c04d4f13b1fbb69bdb37c3fb42393a37b4b526d36f520af92b396c223c3e80c059c38725339325230

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: i16, %arg1: i16, %arg2: i8) -> i1 {
    %0 = arith.trunci %arg1 : i16 to i8
    %1 = arith.trunci %0 overflow<nsw, nuw> : i8 to i1
    return %1 : i1
  }
}
