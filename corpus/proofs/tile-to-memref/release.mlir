// The atomics of memref release, so the data is still published.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%Data: memref<i32> {llvm.noalias}, %Flag: memref<i32>) {
  %one = arith.constant dense<1> : tensor<i32>
  tile.store %one, %Data[] : tensor<i32>, memref<i32>
  %old = tile.atomic_rmw xchg release %one, %Flag[] : tensor<i32>, memref<i32>
  return
}
