// `memref.dim` of a subview folds to a value that is not its operand. The analysis copies
// what it knows of that so far, and does not come back.
// Reduced from: memproof gen --alias=none --profile scf --seed x28fd0a988a0ea16cd7e86ca7ee584171cab28e4925949025694fa3c2472833361f741f674196c1abe33fb201a058ed86362a8aae1d7ffdd08fd19a6abd7966a960bebfe7e524e3fa863a39ca5347ec9b7b3eba6a69d732b340b04e41e84f5abab2edfe851d8f43d17f4f7e70e59ff78503b266129614dbd2a5388aab10856f6071dfd4ac1794d6b97fc351912221e3f078a3e4256d18e91f39d5b5c2d02128078d7a40f4a72b

// PIPELINE: sccp
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi16> {llvm.noalias}) {
    %c2 = arith.constant 2 : index
    %c0_i16 = arith.constant 0 : i16
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = scf.while (%arg1 = %c0) : (index) -> index {
      %1 = arith.cmpi slt, %arg1, %c2 : index
      scf.condition(%1) %arg1 : index
    } do {
    ^bb0(%arg1: index):
      %subview = memref.subview %arg0[0] [%arg1] [1] : memref<1xi16> to memref<?xi16, strided<[1]>>
      %dim = memref.dim %subview, %c0 : memref<?xi16, strided<[1]>>
      scf.for %arg2 = %c0 to %dim step %c1 {
        memref.store %c0_i16, %subview[%c0] : memref<?xi16, strided<[1]>>
      }
      %1 = arith.addi %arg1, %c1 : index
      scf.yield %1 : index
    }
    return
  }
}
