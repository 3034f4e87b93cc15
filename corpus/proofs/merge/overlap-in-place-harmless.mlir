// All three temporaries share bytes while live, but each cell is read before it
// is overwritten and never again.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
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
    %y = memref.load %a[%i2] : memref<4xi32>
    %y3 = arith.muli %y, %c3_i32 : i32
    memref.store %y3, %b[%i2] : memref<4xi32>
  }
  memref.dealloc %a : memref<4xi32>
  %c = memref.alloc() : memref<4xi32>
  scf.for %i3 = %c0 to %c4 step %c1 {
    %z = memref.load %b[%i3] : memref<4xi32>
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
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %a = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %x = memref.load %A[%i] : memref<4xi32>
    %x1 = arith.addi %x, %c1_i32 : i32
    memref.store %x1, %a[%i] : memref<4xi32>
  }
  %b = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  scf.for %i2 = %c0 to %c4 step %c1 {
    %y = memref.load %a[%i2] : memref<4xi32>
    %y3 = arith.muli %y, %c3_i32 : i32
    memref.store %y3, %b[%i2] : memref<4xi32>
  }
  %c = memref.view %arena[%c0][] : memref<16xi8> to memref<4xi32>
  scf.for %i3 = %c0 to %c4 step %c1 {
    %z = memref.load %b[%i3] : memref<4xi32>
    memref.store %z, %c[%i3] : memref<4xi32>
  }
  memref.copy %c, %B : memref<4xi32> to memref<4xi32>
  memref.dealloc %arena : memref<16xi8>
  return
}
