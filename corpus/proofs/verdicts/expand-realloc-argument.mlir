// A realloc that does not grow an argument may or may not free it.

// OPTIONS: --alias=none
// EXPECT: unknown

func.func @f(%A: memref<?xi32>, %n: index) -> memref<?xi32> {
  %r = memref.realloc %A(%n) : memref<?xi32> to memref<?xi32>
  return %r : memref<?xi32>
}

// -----

module {
  func.func @f(%arg0: memref<?xi32>, %arg1: index) -> memref<?xi32> {
    %c0 = arith.constant 0 : index
    %dim = memref.dim %arg0, %c0 : memref<?xi32>
    %0 = arith.cmpi ult, %dim, %arg1 : index
    %1 = scf.if %0 -> (memref<?xi32>) {
      %alloc = memref.alloc(%arg1) : memref<?xi32>
      %subview = memref.subview %alloc[0] [%dim] [1] : memref<?xi32> to memref<?xi32, strided<[1]>>
      memref.copy %arg0, %subview : memref<?xi32> to memref<?xi32, strided<[1]>>
      memref.dealloc %arg0 : memref<?xi32>
      scf.yield %alloc : memref<?xi32>
    } else {
      %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1], strides: [1] : memref<?xi32> to memref<?xi32>
      scf.yield %reinterpret_cast : memref<?xi32>
    }
    return %1 : memref<?xi32>
  }
}
