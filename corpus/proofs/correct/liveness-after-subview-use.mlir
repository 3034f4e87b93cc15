// The dealloc moves up to just after the last load through a subview.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(optimize-allocation-liveness))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<8xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tmp = memref.alloc() : memref<8xi32>
  memref.copy %in, %tmp : memref<8xi32> to memref<8xi32>
  %mid = memref.subview %tmp[3] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: 3>>
  %v = memref.load %mid[%c1] : memref<2xi32, strided<[1], offset: 3>>
  %w = arith.muli %v, %v : i32
  memref.store %v, %out[%c0] : memref<2xi32>
  memref.store %w, %out[%c1] : memref<2xi32>
  memref.dealloc %tmp : memref<8xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<8xi32>, %arg1: memref<2xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<8xi32>
    memref.copy %arg0, %alloc : memref<8xi32> to memref<8xi32>
    %subview = memref.subview %alloc[3] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: 3>>
    %0 = memref.load %subview[%c1] : memref<2xi32, strided<[1], offset: 3>>
    memref.dealloc %alloc : memref<8xi32>
    %1 = arith.muli %0, %0 : i32
    memref.store %0, %arg1[%c0] : memref<2xi32>
    memref.store %1, %arg1[%c1] : memref<2xi32>
    return
  }
}
