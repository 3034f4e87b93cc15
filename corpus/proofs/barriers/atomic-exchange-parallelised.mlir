// Unordered atomic exchanges do not race but any may come last, whereas the
// serial source always leaves In[3].

// EXPECT: refuted (value or order), needs no overlap
// EXPECT: refuted (value or order), needs no overlap with --alias=none

func.func @k(%In: memref<4xi32> {llvm.noalias}, %Out: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %tx = %c0 to %c4 step %c1 {
    %x = memref.load %In[%tx] : memref<4xi32>
    %old = memref.atomic_rmw assign %x, %Out[%c0] : (i32, memref<1xi32>) -> i32
  }
  return
}

// -----

func.func @k(%In: memref<4xi32> {llvm.noalias}, %Out: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %In[%tx] : memref<4xi32>
    %old = memref.atomic_rmw assign %x, %Out[%c0] : (i32, memref<1xi32>) -> i32
    gpu.terminator
  }
  return
}
