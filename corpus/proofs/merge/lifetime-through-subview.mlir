// The first buffer is still read through a subview after its last direct use,
// when its bytes have been reused.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9_i32 = arith.constant 9 : i32
  %a = memref.alloc() : memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %tail = memref.subview %a[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %b = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %c9_i32, %b[%i] : memref<4xi32>
  }
  memref.copy %b, %B : memref<4xi32> to memref<4xi32>
  %x = memref.load %tail[%c1] : memref<2xi32, strided<[1], offset: 2>>
  memref.store %x, %B[%c0] : memref<4xi32>
  memref.dealloc %a : memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9_i32 = arith.constant 9 : i32
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %a = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %tail = memref.subview %a[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %b = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %c9_i32, %b[%i] : memref<4xi32>
  }
  memref.copy %b, %B : memref<4xi32> to memref<4xi32>
  %x = memref.load %tail[%c1] : memref<2xi32, strided<[1], offset: 2>>
  memref.store %x, %B[%c0] : memref<4xi32>
  memref.dealloc %arena : memref<16xi8>
  return
}
