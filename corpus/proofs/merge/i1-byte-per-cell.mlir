// Four i1 cells take four bytes, and the next buffer starts right after them.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi8>, %B: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i8 = arith.constant 0 : i8
  %flags = memref.alloc() : memref<4xi1>
  %vals = memref.alloc() : memref<4xi8>
  memref.copy %A, %vals : memref<4xi8> to memref<4xi8>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %A[%i] : memref<4xi8>
    %pos = arith.cmpi sgt, %x, %c0_i8 : i8
    memref.store %pos, %flags[%i] : memref<4xi1>
  }
  scf.for %j = %c0 to %c4 step %c1 {
    %f = memref.load %flags[%j] : memref<4xi1>
    %v = memref.load %vals[%j] : memref<4xi8>
    %r = arith.select %f, %v, %c0_i8 : i8
    memref.store %r, %B[%j] : memref<4xi8>
  }
  memref.dealloc %flags : memref<4xi1>
  memref.dealloc %vals : memref<4xi8>
  return
}

// -----

func.func @k(%A: memref<4xi8>, %B: memref<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i8 = arith.constant 0 : i8
  %arena = memref.alloc() {alignment = 64 : i64} : memref<8xi8>
  %flags = memref.view %arena[%c0][] : memref<8xi8> to memref<4xi1>
  %vals = memref.view %arena[%c4][] : memref<8xi8> to memref<4xi8>
  memref.copy %A, %vals : memref<4xi8> to memref<4xi8>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %A[%i] : memref<4xi8>
    %pos = arith.cmpi sgt, %x, %c0_i8 : i8
    memref.store %pos, %flags[%i] : memref<4xi1>
  }
  scf.for %j = %c0 to %c4 step %c1 {
    %f = memref.load %flags[%j] : memref<4xi1>
    %v = memref.load %vals[%j] : memref<4xi8>
    %r = arith.select %f, %v, %c0_i8 : i8
    memref.store %r, %B[%j] : memref<4xi8>
  }
  memref.dealloc %arena : memref<8xi8>
  return
}
