// The source always races when B is A, and the target only when the flag is set
// too.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<1xi32>, %B: memref<1xi32>, %Out: memref<1xi32> {llvm.noalias}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.store %c1_i32, %A[%c0] : memref<1xi32>
    } else {
      %x = memref.load %B[%c0] : memref<1xi32>
      scf.if %flag {
        memref.store %x, %Out[%c0] : memref<1xi32>
      }
    }
  }
  return
}

// -----

func.func @k(%A: memref<1xi32>, %B: memref<1xi32>, %Out: memref<1xi32> {llvm.noalias}, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.store %c1_i32, %A[%c0] : memref<1xi32>
    } else {
      scf.if %flag {
        %x = memref.load %B[%c0] : memref<1xi32>
        memref.store %x, %Out[%c0] : memref<1xi32>
      }
    }
  }
  return
}
