// All iterations share one arena.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32>) {
  scf.forall (%i) in (2) {
    %x = memref.alloc() : memref<i32>
    %y = memref.alloc() : memref<i32>
    %a = memref.load %A[%i] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<2xi32>
  }
  return
}

// -----

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %arena = memref.alloc() : memref<8xi8>
  scf.forall (%i) in (2) {
    %x = memref.view %arena[%c0][] : memref<8xi8> to memref<i32>
    %y = memref.view %arena[%c4][] : memref<8xi8> to memref<i32>
    %a = memref.load %A[%i] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<2xi32>
  }
  return
}
