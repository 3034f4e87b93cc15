// The buffer read in the inner loop keeps its bytes across the whole outer
// loop.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %keep = memref.alloc() : memref<2xi32>
  memref.copy %A, %keep : memref<2xi32> to memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %x = memref.load %keep[%j] : memref<2xi32>
      %y = memref.load %B[%j] : memref<2xi32>
      %s = arith.addi %x, %y : i32
      memref.store %s, %B[%j] : memref<2xi32>
    }
    %tmp = memref.alloc() : memref<2xi32>
    memref.copy %B, %tmp : memref<2xi32> to memref<2xi32>
    %p = memref.load %tmp[%c0] : memref<2xi32>
    %q = memref.load %tmp[%c1] : memref<2xi32>
    memref.store %q, %B[%c0] : memref<2xi32>
    memref.store %p, %B[%c1] : memref<2xi32>
    memref.dealloc %tmp : memref<2xi32>
  }
  memref.dealloc %keep : memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %keep = memref.view %arena[%c0][] : memref<16xi8> to memref<2xi32>
  memref.copy %A, %keep : memref<2xi32> to memref<2xi32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %x = memref.load %keep[%j] : memref<2xi32>
      %y = memref.load %B[%j] : memref<2xi32>
      %s = arith.addi %x, %y : i32
      memref.store %s, %B[%j] : memref<2xi32>
    }
    %tmp = memref.view %arena[%c8][] : memref<16xi8> to memref<2xi32>
    memref.copy %B, %tmp : memref<2xi32> to memref<2xi32>
    %p = memref.load %tmp[%c0] : memref<2xi32>
    %q = memref.load %tmp[%c1] : memref<2xi32>
    memref.store %q, %B[%c0] : memref<2xi32>
    memref.store %p, %B[%c1] : memref<2xi32>
  }
  memref.dealloc %arena : memref<16xi8>
  return
}
