// A workgroup global of size 0 is the launch's dynamic shared memory, which has
// the 8 bytes that are used.

// EXPECT: proved with --alias=none

func.func @swap(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) workgroup(%s : memref<2xi32, 3>) {
    %v = memref.load %A[%tx] : memref<2xi32>
    memref.store %v, %s[%tx] : memref<2xi32, 3>
    gpu.barrier
    %other = arith.subi %c1, %tx : index
    %r = memref.load %s[%other] : memref<2xi32, 3>
    memref.store %r, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}

// -----

memref.global @dynamic : memref<0xi32, 3> {alignment = 16}
func.func @swap(%A: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %bytes = arith.constant 8 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) dynamic_shared_memory_size %bytes {
    %g = memref.get_global @dynamic : memref<0xi32, 3>
    %s = memref.reinterpret_cast %g to offset: [0], sizes: [2], strides: [1] : memref<0xi32, 3> to memref<2xi32, 3>
    %v = memref.load %A[%tx] : memref<2xi32>
    memref.store %v, %s[%tx] : memref<2xi32, 3>
    gpu.barrier
    %other = arith.subi %c1, %tx : index
    %r = memref.load %s[%other] : memref<2xi32, 3>
    memref.store %r, %A[%tx] : memref<2xi32>
    gpu.terminator
  }
  return
}
