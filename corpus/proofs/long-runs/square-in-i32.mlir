// The square of the index leaves 32 bits at 46,341.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%B: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %B, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %q = arith.muli %i, %i : index
    %v = arith.index_cast %q : index to i64
    memref.store %v, %B[%i] : memref<?xi64>
  }
  return
}

// -----

func.func @f(%B: memref<?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %B, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %w = arith.index_cast %i : index to i32
    %q = arith.muli %w, %w : i32
    %v = arith.extsi %q : i32 to i64
    memref.store %v, %B[%i] : memref<?xi64>
  }
  return
}
