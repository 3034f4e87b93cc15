// An external call need not write through every view.

// EXPECT: refuted (value)

module {
  func.func private @e(memref<4xi32>, memref<4xi32>)
  func.func @k(%arg0: memref<4xi32>) {
    call @e(%arg0, %arg0) : (memref<4xi32>, memref<4xi32>) -> ()
    return
  }
}

// -----

module {
  func.func private @e(memref<4xi32>, memref<4xi32>)
  func.func @k(%arg0: memref<4xi32>) {
    %alloc = memref.alloc() : memref<4xi32>
    memref.copy %arg0, %alloc : memref<4xi32> to memref<4xi32>
    call @e(%alloc, %arg0) : (memref<4xi32>, memref<4xi32>) -> ()
    return
  }
}
