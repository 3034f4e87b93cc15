// Parallel loops agree with the sequential branches that they lower to.

// PIPELINE: convert-scf-to-cf
// EXPECT: proved

func.func @forall(%A: memref<4xi32>, %v: i32) {
  scf.forall (%i) in (4) {
    memref.store %v, %A[%i] : memref<4xi32>
    scf.forall.in_parallel {}
  }
  return
}

func.func @reduce(%A: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%v) -> i32 {
    %x = memref.load %A[%i] : memref<4xi32>
    scf.reduce(%x : i32) {
    ^bb0(%p: i32, %q: i32):
      %s = arith.addi %p, %q : i32
      scf.reduce.return %s : i32
    }
  }
  return %r : i32
}
