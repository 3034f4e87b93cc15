// A and C share group 2, so their unordered stores can hit the same bytes.

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2xi32> {memproof.alias_groups = [0, 2]}, %B: memref<2xi32> {memproof.alias_groups = [0, 1]}, %C: memref<2xi32> {memproof.alias_groups = [1, 2]}) {
  %c0 = arith.constant 0 : index
  %c5_2xi32 = arith.constant dense<5> : tensor<2xi32>
  %x = arith.constant dense<1> : tensor<2xi32>
  %y = arith.constant dense<2> : tensor<2xi32>
  tile.store %x, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %y, %C[%c0] : tensor<2xi32>, memref<2xi32>
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %b1 = arith.addi %b, %c5_2xi32 : tensor<2xi32>
  tile.store %b1, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32> {memproof.alias_groups = [0, 2]}, %B: memref<2xi32> {memproof.alias_groups = [0, 1]}, %C: memref<2xi32> {memproof.alias_groups = [1, 2]}) {
  %c0 = arith.constant 0 : index
  %c5_2xi32 = arith.constant dense<5> : tensor<2xi32>
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<2xi32>
  %y = arith.constant dense<2> : tensor<2xi32>
  %t1 = tile.store %x, %A[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %t2 = tile.store %y, %C[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %both = tile.join_tokens %t1, %t2
  %b, %t3 = tile.load %B[%c0] after %both : memref<2xi32> -> tensor<2xi32>
  %b1 = arith.addi %b, %c5_2xi32 : tensor<2xi32>
  %t4 = tile.store %b1, %B[%c0] after %t3 : tensor<2xi32>, memref<2xi32>
  return
}
