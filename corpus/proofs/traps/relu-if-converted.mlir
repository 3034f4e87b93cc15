// Each of 32 data-dependent branches becomes a select, and the 2^32 paths all
// store the same values.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<32xi32>, %B: memref<32xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c0_i32 = arith.constant 0 : i32
  scf.for %i = %c0 to %c32 step %c1 {
    %x = memref.load %A[%i] : memref<32xi32>
    %positive = arith.cmpi sgt, %x, %c0_i32 : i32
    scf.if %positive {
      memref.store %x, %B[%i] : memref<32xi32>
    } else {
      memref.store %c0_i32, %B[%i] : memref<32xi32>
    }
  }
  return
}

// -----

func.func @k(%A: memref<32xi32>, %B: memref<32xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c0_i32 = arith.constant 0 : i32
  scf.for %i = %c0 to %c32 step %c1 {
    %x = memref.load %A[%i] : memref<32xi32>
    %positive = arith.cmpi sgt, %x, %c0_i32 : i32
    %y = arith.select %positive, %x, %c0_i32 : i32
    memref.store %y, %B[%i] : memref<32xi32>
  }
  return
}
