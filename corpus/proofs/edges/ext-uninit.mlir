// An external call need not fill its view.

// EXPECT: refuted (undefined)

module {
  func.func private @e(memref<4xi32>)
  func.func @k() {
    %alloc = memref.alloc() : memref<4xi32>
    call @e(%alloc) : (memref<4xi32>) -> ()
    return
  }
}

// -----

module {
  func.func private @e(memref<4xi32>)
  func.func @k() {
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    %alloc = memref.alloc() : memref<4xi32>
    call @e(%alloc) : (memref<4xi32>) -> ()
    %0 = memref.load %alloc[%c0] : memref<4xi32>
    %1 = arith.cmpi eq, %0, %c0_i32 : i32
    scf.if %1 {
    }
    return
  }
}
