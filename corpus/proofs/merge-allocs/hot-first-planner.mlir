// The third buffer takes the bytes of the second, which were freed last.

// PIPELINE: merge-allocs{planner=hot-first}
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %z = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  memref.copy %y, %B : memref<4xi32> to memref<4xi32>
  memref.copy %B, %z : memref<4xi32> to memref<4xi32>
  memref.copy %z, %A : memref<4xi32> to memref<4xi32>
  return
}
