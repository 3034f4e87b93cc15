// Constant propagation calls the folder of `memref.extract_strided_metadata`, which inserts
// constants. The analysis never visits them, and takes live code for dead.
// Reduced from: memproof gen --alias=none --profile regions --seed 74

// PIPELINE: remove-dead-values
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi16> {llvm.noalias}) {
    %c0_i16 = arith.constant 0 : i16
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    scf.for %arg1 = %c0 to %c1 step %c1 {
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<1x1xi16> -> memref<i16>, index, index, index, index, index
      memref.store %c0_i16, %arg0[%c0, %offset] : memref<1x1xi16>
    }
    return
  }
}
