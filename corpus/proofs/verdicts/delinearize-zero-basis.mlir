// A basis of 0 is undefined in the source, not poison.

// EXPECT: proved with --alias=none

func.func @f(%i: index, %n: index) -> (index, index) {
  %r:2 = affine.delinearize_index %i into (%n) : index, index
  return %r#0, %r#1 : index, index
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index) -> (index, index) {
    %c0 = arith.constant 0 : index
    %0 = arith.floordivsi %arg0, %arg1 : index
    %1 = arith.remsi %arg0, %arg1 : index
    %2 = arith.cmpi slt, %1, %c0 : index
    %3 = arith.addi %1, %arg1 overflow<nsw> : index
    %4 = arith.select %2, %3, %1 : index
    return %0, %4 : index, index
  }
}
