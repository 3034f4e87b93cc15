// A scalable vector has no fixed lanes.

// EXPECT: unsupported

func.func @k(%x: vector<[4]xi32>) -> vector<[4]xi32> {
  return %x : vector<[4]xi32>
}
