// The load lies inside the copied window, so the copy and the fill go.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %pad: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %t = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %pad, %t[%i] : memref<4xi32>
  }
  %low = memref.subview %t[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  memref.copy %A, %low : memref<2xi32> to memref<2xi32, strided<[1]>>
  %v = memref.load %t[%c1] : memref<4xi32>
  return %v : i32
}
