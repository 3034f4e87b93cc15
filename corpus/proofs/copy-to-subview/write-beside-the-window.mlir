// The store misses the copied cells, so the copy goes.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %c2 = arith.constant 2 : index
  %low = memref.subview %A[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %t = memref.alloc() : memref<2xi32>
  memref.copy %low, %t : memref<2xi32, strided<[1]>> to memref<2xi32>
  memref.store %x, %A[%c2] : memref<4xi32>
  %v = memref.load %t[%i] : memref<2xi32>
  return %v : i32
}
