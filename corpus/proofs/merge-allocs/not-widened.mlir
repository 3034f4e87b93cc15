// The first buffer is taken as dead after its last use in the text, but the
// next trip reads it.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    memref.copy %x, %A : memref<4xi32> to memref<4xi32>
    %y = memref.alloc() : memref<4xi32>
    memref.copy %B, %y : memref<4xi32> to memref<4xi32>
    memref.dealloc %y : memref<4xi32>
  }
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %arena = memref.alloc() : memref<16xi8>
  %x = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    memref.copy %x, %A : memref<4xi32> to memref<4xi32>
    %y = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
    memref.copy %B, %y : memref<4xi32> to memref<4xi32>
  }
  return
}
