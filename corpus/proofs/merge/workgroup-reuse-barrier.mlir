// A new barrier separates the last read of the first workgroup buffer from the
// first write of the second.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c3_i32 = arith.constant 3 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%first : memref<4xi32, #gpu.address_space<workgroup>>, %second : memref<4xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c3, %tx : index
    %x = memref.load %A[%tx] : memref<4xi32>
    memref.store %x, %first[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y = memref.load %first[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
    %z = arith.muli %y, %c3_i32 : i32
    memref.store %z, %second[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.xori %tx, %c1 : index
    %w = memref.load %second[%other] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %w, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c3_i32 = arith.constant 3 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%arena : memref<16xi8, #gpu.address_space<workgroup>>) {
    %first = memref.view %arena[%c0][] : memref<16xi8, #gpu.address_space<workgroup>> to memref<4xi32, #gpu.address_space<workgroup>>
    %second = memref.view %arena[%c0][] : memref<16xi8, #gpu.address_space<workgroup>> to memref<4xi32, #gpu.address_space<workgroup>>
    %peer = arith.subi %c3, %tx : index
    %x = memref.load %A[%tx] : memref<4xi32>
    memref.store %x, %first[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y = memref.load %first[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %z = arith.muli %y, %c3_i32 : i32
    memref.store %z, %second[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %other = arith.xori %tx, %c1 : index
    %w = memref.load %second[%other] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %w, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
