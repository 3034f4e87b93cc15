// The second temporary shares bytes with the first while the first is still
// being read in reverse.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  %a = memref.alloc() : memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %A[%i] : memref<4xi32>
    %x1 = arith.addi %x, %c1_i32 : i32
    memref.store %x1, %a[%i] : memref<4xi32>
  }
  %b = memref.alloc() : memref<4xi32>
  scf.for %i2 = %c0 to %c4 step %c1 {
    %j2 = arith.subi %c3, %i2 : index
    %y = memref.load %a[%j2] : memref<4xi32>
    %y3 = arith.muli %y, %c3_i32 : i32
    memref.store %y3, %b[%i2] : memref<4xi32>
  }
  memref.dealloc %a : memref<4xi32>
  %c = memref.alloc() : memref<4xi32>
  scf.for %i3 = %c0 to %c4 step %c1 {
    %j3 = arith.subi %c3, %i3 : index
    %z = memref.load %b[%j3] : memref<4xi32>
    memref.store %z, %c[%i3] : memref<4xi32>
  }
  memref.dealloc %b : memref<4xi32>
  memref.copy %c, %B : memref<4xi32> to memref<4xi32>
  memref.dealloc %c : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  %arena = memref.alloc() {alignment = 64 : i64} : memref<32xi8>
  %a = memref.view %arena[%c0][] : memref<32xi8> to memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %A[%i] : memref<4xi32>
    %x1 = arith.addi %x, %c1_i32 : i32
    memref.store %x1, %a[%i] : memref<4xi32>
  }
  %b = memref.view %arena[%c0][] : memref<32xi8> to memref<4xi32>
  scf.for %i2 = %c0 to %c4 step %c1 {
    %j2 = arith.subi %c3, %i2 : index
    %y = memref.load %a[%j2] : memref<4xi32>
    %y3 = arith.muli %y, %c3_i32 : i32
    memref.store %y3, %b[%i2] : memref<4xi32>
  }
  %c = memref.view %arena[%c16][] : memref<32xi8> to memref<4xi32>
  scf.for %i3 = %c0 to %c4 step %c1 {
    %j3 = arith.subi %c3, %i3 : index
    %z = memref.load %b[%j3] : memref<4xi32>
    memref.store %z, %c[%i3] : memref<4xi32>
  }
  memref.copy %c, %B : memref<4xi32> to memref<4xi32>
  memref.dealloc %arena : memref<32xi8>
  return
}
