// Packing gives back all that was unpacked, as no tile may be dropped.

// PIPELINE: canonicalize
// EXPECT: proved
// EXPECT: bounded with --bounded

func.func @k(%a: tensor<?xf32>, %p: tensor<?x4xf32>, %o: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %x = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<?x4xf32> -> tensor<?xf32>
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
