// A public global stays an outcome, even if it is written before it is read.

// EXPECT: refuted (value or undefined)

memref.global @scratch : memref<4xf32> = uninitialized
func.func @k(%a: memref<4xf32>, %b: memref<4xf32>) {
  %t = memref.get_global @scratch : memref<4xf32>
  memref.copy %a, %t : memref<4xf32> to memref<4xf32>
  memref.copy %t, %b : memref<4xf32> to memref<4xf32>
  return
}
// -----
func.func @k(%a: memref<4xf32>, %b: memref<4xf32>) {
  %t = memref.alloca() : memref<4xf32>
  memref.copy %a, %t : memref<4xf32> to memref<4xf32>
  memref.copy %t, %b : memref<4xf32> to memref<4xf32>
  return
}
