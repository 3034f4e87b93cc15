// Each arm yields the token of its own store.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant dense<1> : tensor<2xi32>
  %y = arith.constant dense<2> : tensor<2xi32>
  tile.store %x, %A[%c0] : tensor<2xi32>, memref<4xi32>
  scf.if %c {
    tile.store %y, %A[%c1] : tensor<2xi32>, memref<4xi32>
  } else {
    tile.store %y, %A[%c2] : tensor<2xi32>, memref<4xi32>
  }
  %v = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %v, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<2xi32>
  %y = arith.constant dense<2> : tensor<2xi32>
  %t0 = tile.store %x, %A[%c0] after %root : tensor<2xi32>, memref<4xi32>
  %t3 = scf.if %c -> (!tile.token) {
    %t1 = tile.store %y, %A[%c1] after %t0 : tensor<2xi32>, memref<4xi32>
    scf.yield %t1 : !tile.token
  } else {
    %t2 = tile.store %y, %A[%c2] after %t0 : tensor<2xi32>, memref<4xi32>
    scf.yield %t2 : !tile.token
  }
  %v, %t4 = tile.load %A[%c0] after %t3 : memref<4xi32> -> tensor<4xi32>
  %t5 = tile.store %v, %B[%c0] after %t4 : tensor<4xi32>, memref<4xi32>
  return
}
