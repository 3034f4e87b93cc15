// Native code need not show it: a buffer that leaves a `memref.alloca_scope` moves to its
// stack.
// Reduced from: memproof gen --alias=none --profile regions --seed 51

// PIPELINE: promote-buffers-to-stack
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %c0 = arith.constant 0 : index
    %0 = memref.alloca_scope  -> (memref<1x1xi16>) {
      %alloc = memref.alloc() : memref<1x1xi16>
      memref.alloca_scope.return %alloc : memref<1x1xi16>
    }
    %1 = memref.load %0[%c0, %c0] : memref<1x1xi16>
    return
  }
}
