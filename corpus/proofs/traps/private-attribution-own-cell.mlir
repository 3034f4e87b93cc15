// Each thread reads back only the cell that it wrote, so the workgroup buffer
// may become private.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%slots : memref<4xi32, #gpu.address_space<workgroup>>) {
    %x = memref.load %A[%tx] : memref<4xi32>
    memref.store %x, %slots[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y = memref.load %slots[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %y, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             private(%slots : memref<4xi32, #gpu.address_space<private>>) {
    %x = memref.load %A[%tx] : memref<4xi32>
    memref.store %x, %slots[%tx] : memref<4xi32, #gpu.address_space<private>>
    gpu.barrier
    %y = memref.load %slots[%tx] : memref<4xi32, #gpu.address_space<private>>
    memref.store %y, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
