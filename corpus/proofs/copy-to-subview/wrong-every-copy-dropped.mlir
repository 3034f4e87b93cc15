// With a view for the tile of A, A = B = [1, 1] ends with B = [4, 4] and not
// [3, 3].

// EXPECT: refuted (value), needs no overlap

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %t1 = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %t2 = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %t3 = arith.addi %t1, %t2 : tensor<2xi32>
  tile.store %t3, %A[%c0] : tensor<2xi32>, memref<2xi32>
  %t4 = arith.addi %t1, %t3 : tensor<2xi32>
  tile.store %t4, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t3 = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %a = memref.load %A[%i] : memref<2xi32>
    %b = memref.load %B[%i] : memref<2xi32>
    %sum = arith.addi %a, %b : i32
    memref.store %sum, %t3[%i] : memref<2xi32>
  }
  memref.copy %t3, %A : memref<2xi32> to memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %a = memref.load %A[%i] : memref<2xi32>
    %b = memref.load %t3[%i] : memref<2xi32>
    %sum = arith.addi %a, %b : i32
    memref.store %sum, %B[%i] : memref<2xi32>
  }
  return
}
