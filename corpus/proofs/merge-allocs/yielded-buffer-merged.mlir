// Both trips have the same bytes, so the second overwrites what the first
// yielded.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 iter_args(%previous = %A) -> memref<4xi32> {
    %x = memref.alloc() : memref<4xi32>
    memref.copy %B, %x : memref<4xi32> to memref<4xi32>
    memref.copy %previous, %B : memref<4xi32> to memref<4xi32>
    scf.yield %x : memref<4xi32>
  }
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %arena = memref.alloc() : memref<16xi8>
  scf.for %i = %c0 to %c2 step %c1 iter_args(%previous = %A) -> memref<4xi32> {
    %x = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
    memref.copy %B, %x : memref<4xi32> to memref<4xi32>
    memref.copy %previous, %B : memref<4xi32> to memref<4xi32>
    scf.yield %x : memref<4xi32>
  }
  return
}
