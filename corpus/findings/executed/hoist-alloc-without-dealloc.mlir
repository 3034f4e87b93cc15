// An allocation leaves its loop, and its `dealloc` stays inside.
// Reduced from: memproof gen --alias=none --profile parallel --seed 7

// PIPELINE: buffer-loop-hoisting
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel() {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    scf.for %arg0 = %c0 to %c2 step %c1 {
      %alloc = memref.alloc() : memref<1xi32>
      memref.dealloc %alloc : memref<1xi32>
    }
    return
  }
}
