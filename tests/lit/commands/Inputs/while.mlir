func.func @kernel(%more: i1) {
  scf.while : () -> () {
    scf.condition(%more)
  } do {
    scf.yield
  }
  return
}
