// The i1 buffer is given no bytes, so the next one lies on top of it.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi1> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %x = memref.alloc() : memref<4xi1>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi1> to memref<4xi1>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %x, %A : memref<4xi1> to memref<4xi1>
  return
}

// -----

func.func @k(%A: memref<4xi1> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %arena = memref.alloc() : memref<16xi8>
  %x = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi1>
  %y = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  memref.copy %A, %x : memref<4xi1> to memref<4xi1>
  memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  memref.copy %x, %A : memref<4xi1> to memref<4xi1>
  return
}
