// EXPECT: refuted
func.func private @g(index)
func.func @f() {
  affine.for %i = 0 to 3 {
    func.call @g(%i) : (index) -> ()
  }
  return
}
// -----
func.func private @g(index)
func.func @f() {
  scf.forall (%i) in (3) {
    func.call @g(%i) : (index) -> ()
  }
  return
}
