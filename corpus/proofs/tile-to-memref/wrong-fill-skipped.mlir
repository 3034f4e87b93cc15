// The lanes that are off keep the poison of a fresh buffer.

// EXPECT: refuted (value), needs no overlap

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] extent [%n] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %some = arith.maxsi %n, %c0 : index
  %lanes = arith.minsi %some, %c4 : index
  %from = memref.subview %A[0] [%lanes] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
  %t = memref.alloc() : memref<4xi32>
  %to = memref.subview %t[0] [%lanes] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
  memref.copy %from, %to : memref<?xi32, strided<[1]>> to memref<?xi32, strided<[1]>>
  memref.copy %t, %B : memref<4xi32> to memref<4xi32>
  return
}
