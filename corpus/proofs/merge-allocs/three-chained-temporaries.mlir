// The third temporary takes the bytes of the first: 131072 in all, not 196608.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<128x128xf32>) {
  %x = memref.alloc() : memref<128x128xf32>
  %y = memref.alloc() : memref<128x128xf32>
  %z = memref.alloc() : memref<128x128xf32>
  memref.copy %A, %x : memref<128x128xf32> to memref<128x128xf32>
  memref.copy %x, %y : memref<128x128xf32> to memref<128x128xf32>
  memref.copy %y, %z : memref<128x128xf32> to memref<128x128xf32>
  memref.copy %z, %A : memref<128x128xf32> to memref<128x128xf32>
  memref.dealloc %x : memref<128x128xf32>
  memref.dealloc %y : memref<128x128xf32>
  memref.dealloc %z : memref<128x128xf32>
  return
}
