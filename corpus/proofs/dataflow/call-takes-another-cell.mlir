// EXPECT: refuted
func.func private @g(i32) -> i32
func.func @f(%A: memref<100000xi32>) {
  affine.for %i = 0 to 100000 {
    %x = affine.load %A[%i] : memref<100000xi32>
    %y = func.call @g(%x) : (i32) -> i32
    affine.store %y, %A[%i] : memref<100000xi32>
  }
  return
}
// -----
func.func private @g(i32) -> i32
func.func @f(%A: memref<100000xi32>) {
  affine.for %i = 0 to 100000 {
    %x = affine.load %A[0] : memref<100000xi32>
    %y = func.call @g(%x) : (i32) -> i32
    affine.store %y, %A[%i] : memref<100000xi32>
  }
  return
}
