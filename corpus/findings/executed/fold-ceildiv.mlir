// A ceiling division negates the least integer, so its result has the wrong sign: in the
// range of `arith.ceildivsi`, and in the folder of `index.ceildivs`.
// Reduced from: memproof gen --alias=none --profile integers --seed x83792ae3babbf5b9d45f07473bc83b9d481e9d3d829ba841f5c45e5c065213bb1a1f5e0ab6e581496372a04f2abdb4bf360df1f5c7c10a69692b8ec17e5ed6d37a52e59fa91a601a9dc12484850e687ff3080c67ccf70cee33024af1092a18

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> index {
    %c2 = arith.constant 2 : index
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %0 = index.ceildivs %c-9223372036854775808, %c2
    return %0 : index
  }
}
