// One buffer stages two sources in turn, and both copies go.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %a = memref.load %t[%c0] : memref<4xi32>
  memref.copy %B, %t : memref<4xi32> to memref<4xi32>
  %b = memref.load %t[%c0] : memref<4xi32>
  %v = arith.subi %a, %b : i32
  memref.dealloc %t : memref<4xi32>
  return %v : i32
}
