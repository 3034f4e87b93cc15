// Four i1 cells take four bytes.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<4xi1> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<4xi1>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi1> to memref<4xi1>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %x, %A : memref<4xi1> to memref<4xi1>
  return
}
