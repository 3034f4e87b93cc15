// Each block writes back only its own cells, after a barrier, and any overlap
// but the identical one races in the source.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<8xi32>, %B: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %base = arith.muli %bx, %c4 : index
    %at = arith.addi %base, %tx : index
    %x = memref.load %A[%at] : memref<8xi32>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %B[%at] : memref<8xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<8xi32>, %B: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<8xi32, #gpu.address_space<workgroup>>) {
    %base = arith.muli %bx, %c4 : index
    %at = arith.addi %base, %tx : index
    %x = memref.load %A[%at] : memref<8xi32>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %tile[%at] : memref<8xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %peer = arith.subi %c3, %tx : index
    %to = arith.addi %base, %peer : index
    %v = memref.load %tile[%to] : memref<8xi32, #gpu.address_space<workgroup>>
    memref.store %v, %B[%to] : memref<8xi32>
    gpu.terminator
  }
  return
}
