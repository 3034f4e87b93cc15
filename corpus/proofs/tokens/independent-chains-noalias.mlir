// llvm.noalias on just one of the two arguments keeps the chains apart.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1_4xi32 = arith.constant dense<1> : tensor<4xi32>
  %c3_4xi32 = arith.constant dense<3> : tensor<4xi32>
  %a = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  %a1 = arith.addi %a, %c1_4xi32 : tensor<4xi32>
  tile.store %a1, %A[%c0] : tensor<4xi32>, memref<4xi32>
  %b = tile.load %B[%c0] : memref<4xi32> -> tensor<4xi32>
  %b3 = arith.muli %b, %c3_4xi32 : tensor<4xi32>
  tile.store %b3, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1_4xi32 = arith.constant dense<1> : tensor<4xi32>
  %c3_4xi32 = arith.constant dense<3> : tensor<4xi32>
  %root = tile.make_token
  %a, %t1 = tile.load %A[%c0] after %root : memref<4xi32> -> tensor<4xi32>
  %a1 = arith.addi %a, %c1_4xi32 : tensor<4xi32>
  %t2 = tile.store %a1, %A[%c0] after %t1 : tensor<4xi32>, memref<4xi32>
  %b, %t3 = tile.load %B[%c0] after %root : memref<4xi32> -> tensor<4xi32>
  %b3 = arith.muli %b, %c3_4xi32 : tensor<4xi32>
  %t4 = tile.store %b3, %B[%c0] after %t3 : tensor<4xi32>, memref<4xi32>
  return
}
