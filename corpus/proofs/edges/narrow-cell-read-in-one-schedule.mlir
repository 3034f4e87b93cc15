// One schedule divides by zero on every input. Only some schedules read A[1], and
// a byte there that is no i2 must not hide the fault.

// OPTIONS: --alias=none
// PIPELINE: cse
// EXPECT: vacuous

func.func @k(%A: memref<2xi2>, %B: memref<i2>) {
  %c0 = arith.constant 0 : index
  scf.forall (%t) in (2) {
    %id = arith.index_castui %t : index to i2
    %old = memref.atomic_rmw assign %id, %B[] : (i2, memref<i2>) -> i2
    %bit = arith.trunci %old : i2 to i1
    %at = arith.index_castui %bit : i1 to index
    %was = memref.atomic_rmw maxu %id, %A[%at] : (i2, memref<2xi2>) -> i2
  }
  %last = memref.load %B[] : memref<i2>
  %rest = arith.remui %last, %last : i2
  memref.store %rest, %A[%c0] : memref<2xi2>
  return
}
