// The source copies out one poison cell, where the target may leave the stale
// value of an earlier buffer.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %x = memref.load %a[%c3] : memref<4xi32>
  memref.dealloc %a : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  memref.store %x, %b[%c0] : memref<4xi32>
  memref.store %x, %b[%c1] : memref<4xi32>
  memref.store %x, %b[%c2] : memref<4xi32>
  memref.copy %b, %B : memref<4xi32> to memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %a = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %x = memref.load %a[%c3] : memref<4xi32>
  %b = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  memref.store %x, %b[%c0] : memref<4xi32>
  memref.store %x, %b[%c1] : memref<4xi32>
  memref.store %x, %b[%c2] : memref<4xi32>
  memref.copy %b, %B : memref<4xi32> to memref<4xi32>
  memref.dealloc %arena : memref<16xi8>
  return
}
