// The loop carries the token of its last store, and its initial token covers
// the zero-trip case.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3_4xi32 = arith.constant dense<3> : tensor<4xi32>
  %x = arith.constant dense<1> : tensor<4xi32>
  tile.store %x, %A[%c0] : tensor<4xi32>, memref<4xi32>
  scf.for %i = %c0 to %n step %c1 {
    %v = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
    %w = arith.addi %v, %c3_4xi32 : tensor<4xi32>
    tile.store %w, %A[%c0] : tensor<4xi32>, memref<4xi32>
  }
  %r = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %r, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3_4xi32 = arith.constant dense<3> : tensor<4xi32>
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<4xi32>
  %t0 = tile.store %x, %A[%c0] after %root : tensor<4xi32>, memref<4xi32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%t = %t0) -> (!tile.token) {
    %ready = tile.join_tokens %t, %t0
    %v, %t1 = tile.load %A[%c0] after %ready : memref<4xi32> -> tensor<4xi32>
    %w = arith.addi %v, %c3_4xi32 : tensor<4xi32>
    %t2 = tile.store %w, %A[%c0] after %t1 : tensor<4xi32>, memref<4xi32>
    scf.yield %t2 : !tile.token
  }
  %r, %t3 = tile.load %A[%c0] after %last : memref<4xi32> -> tensor<4xi32>
  %t4 = tile.store %r, %B[%c0] after %t3 : tensor<4xi32>, memref<4xi32>
  return
}
