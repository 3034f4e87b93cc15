// The copy is taken anew on every trip, so the store never falls between it and
// a read.

// EXPECT: proved
// EXPECT: bounded with --bounded
// EXPECT: proved with --alias=none
// EXPECT: bounded with --alias=none --bounded

func.func @k(%A: memref<2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.alloc() : memref<2xi32>
    memref.copy %A, %t : memref<2xi32> to memref<2xi32>
    %x = memref.load %t[%c0] : memref<2xi32>
    %y = memref.load %t[%c1] : memref<2xi32>
    %s = arith.addi %x, %y : i32
    memref.store %s, %A[%c0] : memref<2xi32>
    memref.dealloc %t : memref<2xi32>
  }
  return
}

// -----

func.func @k(%A: memref<2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.subview %A[0] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1]>>
    %x = memref.load %t[%c0] : memref<2xi32, strided<[1]>>
    %y = memref.load %t[%c1] : memref<2xi32, strided<[1]>>
    %s = arith.addi %x, %y : i32
    memref.store %s, %A[%c0] : memref<2xi32>
  }
  return
}
