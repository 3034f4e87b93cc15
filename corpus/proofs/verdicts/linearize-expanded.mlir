// The products of the basis may overflow though the nested form does not.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%x: index, %y: index, %z: index, %n: index, %m: index) -> index {
  %r = affine.linearize_index [%x, %y, %z] by (%n, %m) : index
  return %r : index
}

// -----

module {
  func.func @f(%arg0: index, %arg1: index, %arg2: index, %arg3: index, %arg4: index) -> index {
    %0 = arith.muli %arg4, %arg3 overflow<nsw> : index
    %1 = arith.muli %arg0, %0 overflow<nsw> : index
    %2 = arith.muli %arg1, %arg4 overflow<nsw> : index
    %3 = arith.addi %1, %2 overflow<nsw> : index
    %4 = arith.addi %3, %arg2 overflow<nsw> : index
    return %4 : index
  }
}
