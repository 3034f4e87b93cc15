// PIPELINE: convert-linalg-to-loops
// EXPECT: proved
func.func @f(%A: memref<100000xi32>, %v: i32) -> memref<8xi32, strided<[1], offset: ?>> {
  linalg.fill ins(%v : i32) outs(%A : memref<100000xi32>)
  %at = arith.constant 4 : index
  %w = memref.subview %A[%at] [8] [1] : memref<100000xi32> to memref<8xi32, strided<[1], offset: ?>>
  return %w : memref<8xi32, strided<[1], offset: ?>>
}
