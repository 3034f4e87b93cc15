// The second buffer starts 4 bytes after the first, which has 4 elements.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %x, %B : memref<4xi32> to memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %arena = memref.alloc() : memref<20xi8>
  %x = memref.view %arena[%c0][] : memref<20xi8> to memref<4xi32>
  %y = memref.view %arena[%c4][] : memref<20xi8> to memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %x, %B : memref<4xi32> to memref<4xi32>
  return
}
