// An assertion that can fail is undefined.

// EXPECT: refuted (undefined)

func.func @k(%c: i1) {
  return
}

// -----

func.func @k(%c: i1) {
  cf.assert %c, "holds"
  return
}
