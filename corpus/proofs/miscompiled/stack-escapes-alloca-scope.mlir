// An allocation that leaves memref.alloca_scope through memref.transpose
// becomes an alloca and is read after the scope ends.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(promote-buffers-to-stack))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %kept = memref.alloca_scope -> memref<1x1xi32, strided<[1, 1]>> {
    %a = memref.alloc() : memref<1x1xi32>
    memref.store %x, %a[%c0, %c0] : memref<1x1xi32>
    %t = memref.transpose %a (p, q) -> (q, p) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
    memref.alloca_scope.return %t : memref<1x1xi32, strided<[1, 1]>>
  }
  memref.alloca_scope {
    %b = memref.alloca() : memref<1x1xi32>
    memref.store %y, %b[%c0, %c0] : memref<1x1xi32>
  }
  %r = memref.load %kept[%c0, %c0] : memref<1x1xi32, strided<[1, 1]>>
  return %r : i32
}

// -----

module {
  func.func @kernel(%arg0: i32, %arg1: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %0 = memref.alloca_scope  -> (memref<1x1xi32, strided<[1, 1]>>) {
      %alloca = memref.alloca() : memref<1x1xi32>
      memref.store %arg0, %alloca[%c0, %c0] : memref<1x1xi32>
      %transpose = memref.transpose %alloca (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
      memref.alloca_scope.return %transpose : memref<1x1xi32, strided<[1, 1]>>
    }
    memref.alloca_scope  {
      %alloca = memref.alloca() : memref<1x1xi32>
      memref.store %arg1, %alloca[%c0, %c0] : memref<1x1xi32>
    }
    %1 = memref.load %0[%c0, %c0] : memref<1x1xi32, strided<[1, 1]>>
    return %1 : i32
  }
}
