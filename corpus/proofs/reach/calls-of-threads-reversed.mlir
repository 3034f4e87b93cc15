// Any order is right, but calls are matched by their threads.
// EXPECT: unknown
func.func private @g(index)
func.func @f() {
  scf.forall (%i) in (3) {
    func.call @g(%i) : (index) -> ()
  }
  return
}
// -----
func.func private @g(index)
func.func @f() {
  affine.for %i = 0 to 3 {
    %j = affine.apply affine_map<(i) -> (2 - i)>(%i)
    func.call @g(%j) : (index) -> ()
  }
  return
}
