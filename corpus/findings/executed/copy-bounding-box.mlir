// A bounding box of the stores is copied back whole, with cells that were never written, or
// lie outside the buffer.
// Reduced from: memproof gen --alias=none --profile affine --seed xa7bfc024baccddbdf1c78c5da5334486bbacc05fa2c1e54e436eef33812ea66a9bcaef618423742bdea476fee5bc23de85ff2bb003250c5b6baf17779179635c69b96d22d44c4fea788f9293fd37112d0f6a68d1cd06200ed7bc4f681713a4f6f6f7e37bd7cf18be069a5670fea8759b59b3f235655d62e98561cd4d67e67204dff3b777ec15e80ad0021bd2f24ef164fb6d16d15859ddb4340f85bf7c72d74896f1a33a6f96811c57c68399bb715d6415f316f826fa6af7cc17af5d13dacadfe41c10b01d1e1eaf0146a0b887826999eb

// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<7xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %arg0[0] : memref<7xi32>
    affine.parallel (%arg1) = (0) to (8) step (2) {
      affine.store %c0_i32, %arg0[-%arg1 + 6] : memref<7xi32>
    }
    return
  }
}
