// The extent is clamped to between 0 and 4 and the other lanes are filled with
// the padding.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %t = tile.load %A[%c0] extent [%n] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %low = arith.maxsi %n, %c0 : index
  %len = arith.minsi %low, %c4 : index
  %t = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %pad, %t[%i] : memref<4xi32>
  }
  scf.for %j = %c0 to %len step %c1 {
    %x = memref.load %A[%j] : memref<4xi32>
    memref.store %x, %t[%j] : memref<4xi32>
  }
  memref.copy %t, %B : memref<4xi32> to memref<4xi32>
  memref.dealloc %t : memref<4xi32>
  return
}
