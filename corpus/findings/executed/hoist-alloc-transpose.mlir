// `memref.transpose` is not declared to be a view, so uses through it are not seen.
// Reduced from: memproof gen --alias=none --profile regions --seed xf2badbbc117f6778f3d51e0507d8e4513194afd083404841a4303eaf6186f1efe60a04a2823fcec891bc6fe54ed4118611738b285dc1f3ca12410330877e105670818eb19c0636a784adafeb7911fb77dfb0c18b9e260e23b8a95bb419a2405e61ebddca9a38ea28fb8d41d86fe0b12bc7f3d586d44ab9edd88bd4e03b16e4d595dd1af8ea161a2e863d2e35249e765c4af5f14317612a500b82e37a1ff3ca

// PIPELINE: buffer-loop-hoisting
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi8> {llvm.noalias}, %arg1: memref<2x1xi8, strided<[1, 2]>> {llvm.noalias}) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (memref<2x1xi8, strided<[1, 2]>>) {
      %alloc = memref.alloc() : memref<1x2xi8>
      %1 = memref.load %arg0[%c0] : memref<1xi8>
      memref.store %1, %alloc[%c0, %c1] : memref<1x2xi8>
      %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<1x2xi8> to memref<2x1xi8, strided<[1, 2]>>
      %2 = memref.load %arg3[%c1, %c0] : memref<2x1xi8, strided<[1, 2]>>
      memref.store %2, %arg0[%c0] : memref<1xi8>
      affine.yield %transpose : memref<2x1xi8, strided<[1, 2]>>
    }
    return
  }
}
