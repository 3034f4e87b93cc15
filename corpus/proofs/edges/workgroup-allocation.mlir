// Workgroup memory that a launch allocates belongs to the block, so it needs
// its barrier.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %s = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
    %v = memref.load %A[%x] : memref<2xi32>
    memref.store %v, %s[%x] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %o = arith.subi %c1, %x : index
    %w = memref.load %s[%o] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %w, %A[%x] : memref<2xi32>
    memref.dealloc %s : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  return
}
// -----
func.func @k(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %s = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
    %v = memref.load %A[%x] : memref<2xi32>
    memref.store %v, %s[%x] : memref<2xi32, #gpu.address_space<workgroup>>
    %o = arith.subi %c1, %x : index
    %w = memref.load %s[%o] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %w, %A[%x] : memref<2xi32>
    memref.dealloc %s : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  return
}
