// One thread may fill the second buffer while another still reads the first.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1)
             workgroup(%x : memref<2xi32, #gpu.address_space<workgroup>>, %y : memref<2xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c1, %tx : index
    %x0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %x1, %A[%tx] : memref<2xi32>
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}
