// With the flag clear the source is race-free, but the store sunk in front of
// the guarded one races with the load of the other iteration.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<2xi32>, %Out: memref<1xi32> {llvm.noalias}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  memref.store %c1_i32, %A[%c0] : memref<2xi32>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      scf.if %flag {
        memref.store %c2_i32, %A[%c0] : memref<2xi32>
      }
    } else {
      %x = memref.load %A[%c0] : memref<2xi32>
      memref.store %x, %Out[%c0] : memref<1xi32>
    }
  }
  return
}

// -----

func.func @k(%A: memref<2xi32>, %Out: memref<1xi32> {llvm.noalias}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.store %c1_i32, %A[%c0] : memref<2xi32>
      scf.if %flag {
        memref.store %c2_i32, %A[%c0] : memref<2xi32>
      }
    } else {
      %x = memref.load %A[%c0] : memref<2xi32>
      memref.store %x, %Out[%c0] : memref<1xi32>
    }
  }
  return
}
