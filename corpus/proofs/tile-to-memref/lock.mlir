// Once lowered the acquire releases too, but it must not be taken for the
// release that follows the store.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @lock(%Data: memref<i32> {llvm.noalias}, %Lock: memref<i32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %was = tile.atomic_cas acquire %zero, %one, %Lock[] : tensor<i32>, memref<i32>
  tile.store %one, %Data[] : tensor<i32>, memref<i32>
  %old = tile.atomic_rmw xchg release %zero, %Lock[] : tensor<i32>, memref<i32>
  return
}
