// The token of the store in the before region reaches both the next round and
// the exit.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_4xi32 = arith.constant dense<1> : tensor<4xi32>
  %count = scf.while (%i = %c0) : (index) -> (index) {
    %v = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
    %w = arith.addi %v, %c1_4xi32 : tensor<4xi32>
    tile.store %w, %A[%c0] : tensor<4xi32>, memref<4xi32>
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %r = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %r, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1_4xi32 = arith.constant dense<1> : tensor<4xi32>
  %root = tile.make_token
  %count, %last = scf.while (%i = %c0, %t = %root) : (index, !tile.token) -> (index, !tile.token) {
    %v, %t1 = tile.load %A[%c0] after %t : memref<4xi32> -> tensor<4xi32>
    %w = arith.addi %v, %c1_4xi32 : tensor<4xi32>
    %t2 = tile.store %w, %A[%c0] after %t1 : tensor<4xi32>, memref<4xi32>
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %t2 : index, !tile.token
  } do {
  ^bb0(%j: index, %u: !tile.token):
    %next = arith.addi %j, %c1 : index
    scf.yield %next, %u : index, !tile.token
  }
  %r, %t3 = tile.load %A[%c0] after %last : memref<4xi32> -> tensor<4xi32>
  %t4 = tile.store %r, %B[%c0] after %t3 : tensor<4xi32>, memref<4xi32>
  return
}
