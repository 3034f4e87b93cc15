// The load of Data is no longer guarded by the flag, so it races in the
// schedule where the receiver runs first.

// EXPECT: refuted (race or order), needs no overlap
// EXPECT: refuted (race or order), needs no overlap with --alias=none

func.func @k(%Data: memref<1xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}, %Out: memref<1xi32> {llvm.noalias}, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  memref.store %c0_i32, %Flag[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %sender = arith.cmpi eq, %tx, %c0 : index
    scf.if %sender {
      memref.store %x, %Data[%c0] : memref<1xi32>
      %old = memref.atomic_rmw assign %c1_i32, %Flag[%c0] : (i32, memref<1xi32>) -> i32
    } else {
      %seen = memref.atomic_rmw addi %c0_i32, %Flag[%c0] : (i32, memref<1xi32>) -> i32
      %ready = arith.cmpi eq, %seen, %c1_i32 : i32
      scf.if %ready {
        %v = memref.load %Data[%c0] : memref<1xi32>
        memref.store %v, %Out[%c0] : memref<1xi32>
      }
    }
    gpu.terminator
  }
  return
}

// -----

func.func @k(%Data: memref<1xi32> {llvm.noalias}, %Flag: memref<1xi32> {llvm.noalias}, %Out: memref<1xi32> {llvm.noalias}, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  memref.store %c0_i32, %Flag[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %sender = arith.cmpi eq, %tx, %c0 : index
    scf.if %sender {
      memref.store %x, %Data[%c0] : memref<1xi32>
      %old = memref.atomic_rmw assign %c1_i32, %Flag[%c0] : (i32, memref<1xi32>) -> i32
    } else {
      %seen = memref.atomic_rmw addi %c0_i32, %Flag[%c0] : (i32, memref<1xi32>) -> i32
      %ready = arith.cmpi eq, %seen, %c1_i32 : i32
      %v = memref.load %Data[%c0] : memref<1xi32>
      scf.if %ready {
        memref.store %v, %Out[%c0] : memref<1xi32>
      }
    }
    gpu.terminator
  }
  return
}
