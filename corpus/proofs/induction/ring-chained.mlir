// Each store waits for the last, so those eight trips apart are ordered.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @f(%A: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.remui %i, %c8 : index
    %x = arith.index_cast %i : index to i32
    %v = tensor.splat %x : tensor<1xi32>
    tile.store %v, %A[%j] : tensor<1xi32>, memref<8xi32>
  }
  return
}

// -----

func.func @f(%A: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %start = tile.make_token
  %end = scf.for %i = %c0 to %n step %c1 iter_args(%last = %start) -> !tile.token {
    %j = arith.remui %i, %c8 : index
    %x = arith.index_cast %i : index to i32
    %v = tensor.splat %x : tensor<1xi32>
    %next = tile.store %v, %A[%j] after %last : tensor<1xi32>, memref<8xi32>
    scf.yield %next : !tile.token
  }
  return
}
