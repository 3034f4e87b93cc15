// The lowered test compares the shifted pointer of the retained view, so the
// arena is freed, read and freed again.

// EXPECT: refuted (undefined) with --alias=none

func.func @tail(%x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %true = arith.constant true
  %bytes = memref.alloc() : memref<32xi8>
  %w = memref.view %bytes[%c8][] : memref<32xi8> to memref<1xi64>
  memref.store %x, %w[%c0] : memref<1xi64>
  %owned = bufferization.dealloc (%bytes : memref<32xi8>) if (%true) retain (%w : memref<1xi64>)
  %r = memref.load %w[%c0] : memref<1xi64>
  memref.dealloc %bytes : memref<32xi8>
  return %r : i64
}

// -----

module {
  func.func @tail(%arg0: i64) -> i64 {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    %true = arith.constant true
    %alloc = memref.alloc() : memref<32xi8>
    %view = memref.view %alloc[%c8][] : memref<32xi8> to memref<1xi64>
    memref.store %arg0, %view[%c0] : memref<1xi64>
    %intptr = memref.extract_aligned_pointer_as_index %alloc : memref<32xi8> -> index
    %intptr_0 = memref.extract_aligned_pointer_as_index %view : memref<1xi64> -> index
    %0 = arith.cmpi ne, %intptr, %intptr_0 : index
    %1 = arith.andi %0, %true : i1
    scf.if %1 {
      memref.dealloc %alloc : memref<32xi8>
    }
    %true_1 = arith.constant true
    %2 = arith.xori %0, %true_1 : i1
    %3 = arith.andi %2, %true : i1
    %4 = memref.load %view[%c0] : memref<1xi64>
    memref.dealloc %alloc : memref<32xi8>
    return %4 : i64
  }
}
