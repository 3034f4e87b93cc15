// An `index_cast` to a narrower type and back is dropped.
// Reduced from: memproof gen --alias=none --profile integers --seed x56d94b3efc88ada91702d1f77d779173667eea743c7de91b9f937dbc99ed378d9af29083018a3a968d05097b5f137feb887fe121a84a6a3832ffcfe050caf52d29

// PIPELINE: canonicalize
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: index) -> index {
    %0 = arith.index_cast %arg0 : index to i1
    %1 = arith.index_cast %0 : i1 to index
    return %1 : index
  }
}
