// A sum is kept in a workgroup buffer that the loop allocates. A copy of the loop for the
// last, shorter strip would have another buffer.

// PIPELINE: promote-to-shared{budget=40}
// EXPECT: proved

func.func @k(%A: memref<11xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c11 = arith.constant 11 : index
  %zero = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    scf.for %i = %c0 to %c11 step %c1 {
      %sum = memref.alloc() : memref<2xi32, #gpu.address_space<workgroup>>
      %first = arith.cmpi eq, %i, %c0 : index
      scf.if %first {
        memref.store %zero, %sum[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
      }
      %a = memref.load %A[%i] : memref<11xi32>
      %old = memref.load %sum[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
      %new = arith.addi %old, %a : i32
      memref.store %new, %sum[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
      memref.store %new, %B[%tx] : memref<2xi32>
    }
    gpu.terminator
  }
  return
}
