// Branching on poison is undefined, even to one place.

// EXPECT: refuted (undefined)

func.func @k() {
  return
}

// -----

func.func @k() {
  %p = ub.poison : i1
  cf.cond_br %p, ^exit, ^exit
  ^exit:
  return
}
