// A plain store leaves the same bytes, but publishes nothing.

// EXPECT: refuted (order)

func.func @k(%Data: memref<i32> {llvm.noalias}, %Flag: memref<i32>) {
  %one = arith.constant dense<1> : tensor<i32>
  tile.store %one, %Data[] : tensor<i32>, memref<i32>
  %old = tile.atomic_rmw xchg release %one, %Flag[] : tensor<i32>, memref<i32>
  return
}

// -----

func.func @k(%Data: memref<i32> {llvm.noalias}, %Flag: memref<i32>) {
  %one = arith.constant 1 : i32
  memref.store %one, %Data[] : memref<i32>
  memref.store %one, %Flag[] : memref<i32>
  return
}
