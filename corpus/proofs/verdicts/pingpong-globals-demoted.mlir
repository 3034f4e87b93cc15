// Two globals that a loop carries are scratch.

// OPTIONS: --alias=none
// EXPECT: proved

memref.global "private" @g : memref<i32> = uninitialized
memref.global "private" @k : memref<i32> = uninitialized
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %i1 = arith.constant 1 : i32
  %g = memref.get_global @g : memref<i32>
  %k = memref.get_global @k : memref<i32>
  memref.store %x, %g[] : memref<i32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %g, %q = %k) -> (memref<i32>, memref<i32>) {
    %v = memref.load %p[] : memref<i32>
    %w = arith.addi %v, %i1 : i32
    memref.store %w, %q[] : memref<i32>
    scf.yield %q, %p : memref<i32>, memref<i32>
  }
  %v = memref.load %r#0[] : memref<i32>
  return %v : i32
}

// -----

func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %i1 = arith.constant 1 : i32
  %g = memref.alloca() : memref<i32>
  %k = memref.alloca() : memref<i32>
  memref.store %x, %g[] : memref<i32>
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %g, %q = %k) -> (memref<i32>, memref<i32>) {
    %v = memref.load %p[] : memref<i32>
    %w = arith.addi %v, %i1 : i32
    memref.store %w, %q[] : memref<i32>
    scf.yield %q, %p : memref<i32>, memref<i32>
  }
  %v = memref.load %r#0[] : memref<i32>
  return %v : i32
}
