// The out-of-bounds load is guarded by x*x = 2 modulo 4, which no integer
// satisfies.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  memref.store %x, %A[%c0] : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %square = arith.muli %x, %x : i32
  %low = arith.andi %square, %c3_i32 : i32
  %hit = arith.cmpi eq, %low, %c2_i32 : i32
  memref.store %x, %A[%c0] : memref<4xi32>
  scf.if %hit {
    %past = arith.addi %c3, %c1 : index
    %unused = memref.load %A[%past] : memref<4xi32>
  }
  return
}
