// A small buffer keeps the default alignment where an op relies on it.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<5xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<5xi32>
  %y = memref.alloc() : memref<4xi32>
  %aligned = memref.assume_alignment %y, 16 : memref<4xi32>
  memref.copy %A, %x : memref<5xi32> to memref<5xi32>
  memref.copy %B, %aligned : memref<4xi32> to memref<4xi32>
  memref.copy %x, %A : memref<5xi32> to memref<5xi32>
  memref.copy %aligned, %B : memref<4xi32> to memref<4xi32>
  return
}
