// canonicalize removes an op that stores every i1 cell back unchanged.

// EXPECT: proved with --alias=none

func.func @keep(%M: memref<4xi1>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%M : memref<4xi1>) outs(%M : memref<4xi1>) {
  ^bb0(%a: i1, %o: i1):
    linalg.yield %a : i1
  }
  return
}

// -----

module {
  func.func @keep(%arg0: memref<4xi1>) {
    return
  }
}
