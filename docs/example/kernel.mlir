func.func @scale(%A: memref<8xi32>, %B: memref<8xi32>, %C: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %a = memref.load %A[%i] : memref<8xi32>
    %twice = arith.addi %a, %a : i32
    memref.store %twice, %B[%i] : memref<8xi32>
    %again = memref.load %A[%i] : memref<8xi32>
    %square = arith.muli %again, %again : i32
    memref.store %square, %C[%i] : memref<8xi32>
  }
  return
}
