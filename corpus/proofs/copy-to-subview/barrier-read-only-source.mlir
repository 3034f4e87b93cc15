// No thread of the launch writes the source, so the copy goes despite the
// barrier.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%i, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %t = memref.alloc() : memref<4xi32>
    memref.copy %A, %t : memref<4xi32> to memref<4xi32>
    gpu.barrier
    %j = arith.subi %c3, %i : index
    %v = memref.load %t[%j] : memref<4xi32>
    memref.store %v, %B[%i] : memref<4xi32>
    gpu.terminator
  }
  return
}
