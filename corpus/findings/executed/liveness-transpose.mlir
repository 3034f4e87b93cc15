// `memref.transpose` is not declared to be a view, so uses through it are not seen.
// Reduced from: memproof gen --alias=none --profile scf --seed 8914

// PIPELINE: optimize-allocation-liveness
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<1x2xi32>
    %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<1x2xi32> to memref<2x1xi32, strided<[1, 2]>>
    %0 = memref.load %transpose[%c0, %c0] : memref<2x1xi32, strided<[1, 2]>>
    memref.dealloc %alloc : memref<1x2xi32>
    return
  }
}
