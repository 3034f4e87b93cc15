// MLIR accepts negative strides, though it documents positive ones. The flat view leaves out
// the cells below the offset.
// Reduced from: memproof gen --alias=none --profile regions --seed x0825c730e82de5de7ae7a460a9cc9ab0190ba634e85b7fea64226b37a589c1bf899358a6122a5736a3ca13a576015306b8cd677b41a173ebed5a32d9ad3b6378f3f9f643345adcea7d6f22eaafcdd84419761662760ee2171a47069d661e4d321dfcc692f4c3d4d2d8696fdd3ffb9578bd49e0624d8a4e6e064e3aa78d7a1b857f15b947fead985882892710e6a909862b9ddd049621e41b7933cc789044de46a489a891fb23bba279af7e3ed7e1e043c13ebbbe535b58c340aba7816c1f3db564472346b0fc77fc4013012c473a00375267683abfad24c95bb0fc4e72aa516bd239a05af1f5d88c015f4af7f5a24c65e1d3

// PIPELINE: flatten-memref
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<2x1xi8, strided<[-3, 2], offset: 5>>) {
    %c0_i8 = arith.constant 0 : i8
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    memref.store %c0_i8, %arg0[%c1, %c0] : memref<2x1xi8, strided<[-3, 2], offset: 5>>
    return
  }
}
