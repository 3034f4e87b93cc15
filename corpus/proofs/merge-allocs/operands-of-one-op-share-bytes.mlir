// The source and the target of one copy overlap.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>, %B: memref<2xi32>) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<2xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  %middle = memref.subview %x[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  memref.copy %middle, %y : memref<2xi32, strided<[1], offset: 1>> to memref<2xi32>
  memref.copy %y, %B : memref<2xi32> to memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %arena = memref.alloc() : memref<16xi8>
  %x = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  %y = memref.view %arena[%c0][] : memref<16xi8> to memref<2xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  %middle = memref.subview %x[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  memref.copy %middle, %y : memref<2xi32, strided<[1], offset: 1>> to memref<2xi32>
  memref.copy %y, %B : memref<2xi32> to memref<2xi32>
  return
}
