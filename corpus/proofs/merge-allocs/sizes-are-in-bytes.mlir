// Four i32 cells take 16 bytes.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %x, %B : memref<4xi32> to memref<4xi32>
  return
}
