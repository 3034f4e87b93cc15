// buffer-deallocation-pipeline frees the allocation through the base of a
// shifted view, which frees its allocated pointer.

// EXPECT: proved with --alias=none

func.func @pick(%c: i1, %x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %v = scf.if %c -> memref<1xi64> {
    %bytes = memref.alloc() : memref<32xi8>
    %w = memref.view %bytes[%c8][] : memref<32xi8> to memref<1xi64>
    memref.store %x, %w[%c0] : memref<1xi64>
    scf.yield %w : memref<1xi64>
  } else {
    %w = memref.alloc() : memref<1xi64>
    memref.store %x, %w[%c0] : memref<1xi64>
    scf.yield %w : memref<1xi64>
  }
  %r = memref.load %v[%c0] : memref<1xi64>
  return %r : i64
}

// -----

module {
  func.func @pick(%arg0: i1, %arg1: i64) -> i64 {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %0 = scf.if %arg0 -> (memref<1xi64>) {
      %alloc = memref.alloc() : memref<32xi8>
      %view = memref.view %alloc[%c8][] : memref<32xi8> to memref<1xi64>
      memref.store %arg1, %view[%c0] : memref<1xi64>
      scf.yield %view : memref<1xi64>
    } else {
      %alloc = memref.alloc() : memref<1xi64>
      memref.store %arg1, %alloc[%c0] : memref<1xi64>
      scf.yield %alloc : memref<1xi64>
    }
    %1 = memref.load %0[%c0] : memref<1xi64>
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %0 : memref<1xi64> -> memref<i64>, index, index, index
    memref.dealloc %base_buffer : memref<i64>
    return %1 : i64
  }
}
