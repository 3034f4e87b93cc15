// A buffer that is freed through a view moves to the stack, and is still freed.
// Reduced from: memproof gen --alias=none --profile regions --seed 95

// PIPELINE: promote-buffers-to-stack
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %alloc = memref.alloc() : memref<1xi32>
    %cast = memref.cast %alloc : memref<1xi32> to memref<?xi32>
    memref.dealloc %cast : memref<?xi32>
    return
  }
}
