// The slot (i+1)/2 is the same in iterations 1 and 2, whose stores are
// unordered.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1_8xi32 = arith.constant dense<1> : tensor<8xi32>
  %x = arith.constant dense<7> : tensor<2xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %i1 = arith.addi %i, %c1 : index
    %slot = arith.divui %i1, %c2 : index
    %at = arith.muli %slot, %c2 : index
    tile.store %x, %A[%at] : tensor<2xi32>, memref<8xi32>
  }
  %v = tile.load %A[%c0] : memref<8xi32> -> tensor<8xi32>
  %w = arith.addi %v, %c1_8xi32 : tensor<8xi32>
  tile.store %w, %A[%c0] : tensor<8xi32>, memref<8xi32>
  return
}

// -----

func.func @k(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1_8xi32 = arith.constant dense<1> : tensor<8xi32>
  %root = tile.make_token
  %x = arith.constant dense<7> : tensor<2xi32>
  %last = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %root) -> (!tile.token) {
    %i1 = arith.addi %i, %c1 : index
    %slot = arith.divui %i1, %c2 : index
    %at = arith.muli %slot, %c2 : index
    %t1 = tile.store %x, %A[%at] after %root : tensor<2xi32>, memref<8xi32>
    %all = tile.join_tokens %t, %t1
    scf.yield %all : !tile.token
  }
  %v, %t2 = tile.load %A[%c0] after %last : memref<8xi32> -> tensor<8xi32>
  %w = arith.addi %v, %c1_8xi32 : tensor<8xi32>
  %t3 = tile.store %w, %A[%c0] after %t2 : tensor<8xi32>, memref<8xi32>
  return
}
