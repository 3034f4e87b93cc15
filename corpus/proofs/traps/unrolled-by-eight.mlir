// The body is unrolled eight times and a second loop takes the remainder.

// EXPECT: proved
// EXPECT: bounded with --bounded
// EXPECT: proved with --alias=none
// EXPECT: bounded with --alias=none --bounded

func.func @k(%A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3_i32 = arith.constant 3 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %A[%i] : memref<?xi32>
    %y = arith.muli %x, %c3_i32 : i32
    memref.store %y, %A[%i] : memref<?xi32>
  }
  return
}

// -----

func.func @k(%A: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c3_i32 = arith.constant 3 : i32
  %n = memref.dim %A, %c0 : memref<?xi32>
  %rest = arith.remui %n, %c8 : index
  %main = arith.subi %n, %rest : index
  scf.for %i = %c0 to %main step %c8 {
    %x0 = memref.load %A[%i] : memref<?xi32>
    %y0 = arith.muli %x0, %c3_i32 : i32
    memref.store %y0, %A[%i] : memref<?xi32>
    %i1 = arith.addi %i, %c1 : index
    %x1 = memref.load %A[%i1] : memref<?xi32>
    %y1 = arith.muli %x1, %c3_i32 : i32
    memref.store %y1, %A[%i1] : memref<?xi32>
    %i2 = arith.addi %i, %c2 : index
    %x2 = memref.load %A[%i2] : memref<?xi32>
    %y2 = arith.muli %x2, %c3_i32 : i32
    memref.store %y2, %A[%i2] : memref<?xi32>
    %i3 = arith.addi %i, %c3 : index
    %x3 = memref.load %A[%i3] : memref<?xi32>
    %y3 = arith.muli %x3, %c3_i32 : i32
    memref.store %y3, %A[%i3] : memref<?xi32>
    %i4 = arith.addi %i, %c4 : index
    %x4 = memref.load %A[%i4] : memref<?xi32>
    %y4 = arith.muli %x4, %c3_i32 : i32
    memref.store %y4, %A[%i4] : memref<?xi32>
    %i5 = arith.addi %i, %c5 : index
    %x5 = memref.load %A[%i5] : memref<?xi32>
    %y5 = arith.muli %x5, %c3_i32 : i32
    memref.store %y5, %A[%i5] : memref<?xi32>
    %i6 = arith.addi %i, %c6 : index
    %x6 = memref.load %A[%i6] : memref<?xi32>
    %y6 = arith.muli %x6, %c3_i32 : i32
    memref.store %y6, %A[%i6] : memref<?xi32>
    %i7 = arith.addi %i, %c7 : index
    %x7 = memref.load %A[%i7] : memref<?xi32>
    %y7 = arith.muli %x7, %c3_i32 : i32
    memref.store %y7, %A[%i7] : memref<?xi32>
  }
  scf.for %j = %main to %n step %c1 {
    %x = memref.load %A[%j] : memref<?xi32>
    %y = arith.muli %x, %c3_i32 : i32
    memref.store %y, %A[%j] : memref<?xi32>
  }
  return
}
