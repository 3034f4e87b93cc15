// The atomics of memref both acquire and release, so the target has one more
// release on the lock than the source.

// EXPECT: proved

func.func @lock(%Data: memref<i32> {llvm.noalias}, %Lock: memref<i32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %was = tile.atomic_cas acquire %zero, %one, %Lock[] : tensor<i32>, memref<i32>
  tile.store %one, %Data[] : tensor<i32>, memref<i32>
  %old = tile.atomic_rmw xchg release %zero, %Lock[] : tensor<i32>, memref<i32>
  return
}
// -----
module {
  func.func @lock(%arg0: memref<i32> {llvm.noalias}, %arg1: memref<i32>) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = memref.generic_atomic_rmw %arg1[] : memref<i32> {
    ^bb0(%arg2: i32):
      %2 = arith.cmpi eq, %arg2, %c0_i32 : i32
      %3 = arith.select %2, %c1_i32, %arg2 : i32
      memref.atomic_yield %3 : i32
    }
    memref.store %c1_i32, %arg0[] : memref<i32>
    %1 = memref.atomic_rmw assign %c0_i32, %arg1[] : (i32, memref<i32>) -> i32
    return
  }
}

