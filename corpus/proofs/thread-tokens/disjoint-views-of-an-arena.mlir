// Views of one arena are compared by their bytes.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%Arena: memref<16xi8> {llvm.align = 4}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %X = memref.view %Arena[%c0][] : memref<16xi8> to memref<2xi32>
  %Y = memref.view %Arena[%c8][] : memref<16xi8> to memref<2xi32>
  %Z = memref.view %Arena[%c4][] : memref<16xi8> to memref<1xi32>
  tile.store %v, %X[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %Y[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %u, %Z[%c0] : tensor<1xi32>, memref<1xi32>
  return
}
