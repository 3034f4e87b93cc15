// Iterations of a serial loop may share one arena.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c3_i32 = arith.constant 3 : i32
  scf.for %i = %c0 to %c4 step %c1 {
    %tmp = memref.alloc() : memref<2xi32>
    %x = memref.load %A[%i] : memref<4xi32>
    %x3 = arith.muli %x, %c3_i32 : i32
    memref.store %x, %tmp[%c0] : memref<2xi32>
    memref.store %x3, %tmp[%c1] : memref<2xi32>
    %p = memref.load %tmp[%c0] : memref<2xi32>
    %q = memref.load %tmp[%c1] : memref<2xi32>
    %s = arith.addi %p, %q : i32
    memref.store %s, %B[%i] : memref<4xi32>
    memref.dealloc %tmp : memref<2xi32>
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c3_i32 = arith.constant 3 : i32
  %arena = memref.alloc() {alignment = 64 : i64} : memref<8xi8>
  scf.for %i = %c0 to %c4 step %c1 {
    %tmp = memref.view %arena[%c0][] : memref<8xi8> to memref<2xi32>
    %x = memref.load %A[%i] : memref<4xi32>
    %x3 = arith.muli %x, %c3_i32 : i32
    memref.store %x, %tmp[%c0] : memref<2xi32>
    memref.store %x3, %tmp[%c1] : memref<2xi32>
    %p = memref.load %tmp[%c0] : memref<2xi32>
    %q = memref.load %tmp[%c1] : memref<2xi32>
    %s = arith.addi %p, %q : i32
    memref.store %s, %B[%i] : memref<4xi32>
  }
  memref.dealloc %arena : memref<8xi8>
  return
}
