// An unranked argument reaches as far as any offset does.

// EXPECT: proved

func.func @k(%A: memref<*xi32>, %B: memref<*xi32>, %id: i32) {
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %block = arith.index_cast %id : i32 to index
  %at = arith.muli %block, %c8 : index
  %a = memref.reinterpret_cast %A to offset: [%at], sizes: [8], strides: [1] : memref<*xi32> to memref<8xi32, strided<[1], offset: ?>>
  %b = memref.reinterpret_cast %B to offset: [%at], sizes: [8], strides: [1] : memref<*xi32> to memref<8xi32, strided<[1], offset: ?>>
  %x = memref.load %a[%c7] : memref<8xi32, strided<[1], offset: ?>>
  memref.store %x, %b[%c7] : memref<8xi32, strided<[1], offset: ?>>
  return
}
