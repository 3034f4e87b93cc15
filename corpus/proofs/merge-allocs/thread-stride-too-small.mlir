// A thread needs 8 bytes, but the slices are 4 apart.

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
  %c4 = arith.constant 4 : index
  %arena = memref.alloc() : memref<12xi8>
  scf.forall (%i) in (2) {
    %base = arith.muli %i, %c4 : index
    %second = arith.addi %base, %c4 : index
    %x = memref.view %arena[%base][] : memref<12xi8> to memref<i32>
    %y = memref.view %arena[%second][] : memref<12xi8> to memref<i32>
    %a = memref.load %A[%i] : memref<2xi32>
    memref.store %a, %x[] : memref<i32>
    memref.copy %x, %y : memref<i32> to memref<i32>
    %b = memref.load %y[] : memref<i32>
    memref.store %b, %A[%i] : memref<2xi32>
  }
  return
}
