// The first buffer is still read through a select.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %c: i1) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  %p = arith.select %c, %x, %A : memref<4xi32>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %p, %B : memref<4xi32> to memref<4xi32>
  return
}
