// A callee's llvm.align binds its caller.

// EXPECT: refuted (undefined)

module {
  memref.global "private" @g : memref<4xi32> = uninitialized
  func.func private @f(%arg0: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @g : memref<4xi32>
    %1 = memref.load %0[%c0] : memref<4xi32>
    memref.store %1, %arg0[%c0] : memref<4xi32>
    return
  }
  func.func @k(%arg0: memref<4xi32>) {
    call @f(%arg0) : (memref<4xi32>) -> ()
    return
  }
}

// -----

module {
  memref.global "private" @g : memref<4xi32> = uninitialized
  func.func private @f(%arg0: memref<4xi32> {llvm.align = 64 : i64}) {
    %c0 = arith.constant 0 : index
    %0 = memref.get_global @g : memref<4xi32>
    %1 = memref.load %0[%c0] : memref<4xi32>
    memref.store %1, %arg0[%c0] : memref<4xi32>
    return
  }
  func.func @k(%arg0: memref<4xi32>) {
    call @f(%arg0) : (memref<4xi32>) -> ()
    return
  }
}
