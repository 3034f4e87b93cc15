// Our pass must not merge two ops that only look alike, as upstream's CSE does.

// PIPELINE: kernel-O2
// EXPECT: proved

func.func @k(%v: vector<4xi32>, %m: vector<4xi1>) -> (i32, i32) {
  %a = vector.reduction <add>, %v : vector<4xi32> into i32
  %u = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %a, %u : i32, i32
}
