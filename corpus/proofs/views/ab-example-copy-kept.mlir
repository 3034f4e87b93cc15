// t1 stays a copy, and t2 becomes a view that is fully read before any store.

// EXPECT: proved
// EXPECT: proved with --alias=none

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
  %t1 = memref.alloc() : memref<2xi32>
  memref.copy %A, %t1 : memref<2xi32> to memref<2xi32>
  %t2 = memref.subview %B[0] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1]>>
  %t3 = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %a = memref.load %t1[%i] : memref<2xi32>
    %b = memref.load %t2[%i] : memref<2xi32, strided<[1]>>
    %s = arith.addi %a, %b : i32
    memref.store %s, %t3[%i] : memref<2xi32>
  }
  memref.copy %t3, %A : memref<2xi32> to memref<2xi32>
  scf.for %j = %c0 to %c2 step %c1 {
    %p = memref.load %t1[%j] : memref<2xi32>
    %q = memref.load %t3[%j] : memref<2xi32>
    %r = arith.addi %p, %q : i32
    memref.store %r, %B[%j] : memref<2xi32>
  }
  memref.dealloc %t3 : memref<2xi32>
  memref.dealloc %t1 : memref<2xi32>
  return
}
