// A scalable vector is checked for a few values of vscale.

// EXPECT: bounded

func.func @k(%x: vector<[4]xi32>) -> vector<[4]xi32> {
  return %x : vector<[4]xi32>
}
