// Each iteration writes to cell 2 of the shared output, and inserts only its own.
// MLIR documents that its buffer is shared, so the race is the source's.

// EXPECT: unknown

func.func @k(%t: tensor<3xi32>, %v: i32) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> tensor<3xi32> {
    %scratch = tensor.extract_slice %o[2] [1] [1] : tensor<3xi32> to tensor<1xi32>
    %either = arith.select %true, %scratch, %scratch : tensor<1xi32>
    %x = tensor.insert %v into %either[%c0] : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] : tensor<1xi32> into tensor<3xi32>
    }
  }
  return %r : tensor<3xi32>
}
// -----
func.func @k(%t: memref<3xi32>, %v: i32) -> memref<3xi32> {
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (2) {
    memref.store %v, %t[%c2] : memref<3xi32>
    %x = memref.load %t[%c2] : memref<3xi32>
    memref.store %x, %t[%i] : memref<3xi32>
  }
  return %t : memref<3xi32>
}
