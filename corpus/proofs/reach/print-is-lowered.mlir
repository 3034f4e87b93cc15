// A lowering prints the lanes one by one, and widens them.

// PIPELINE: convert-vector-to-scf
// EXPECT: proved

func.func @k(%v: vector<2x2xi4>) {
  vector.print %v : vector<2x2xi4>
  vector.print str "done"
  return
}
