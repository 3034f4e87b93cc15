// A workgroup allocation inside a launch is shared by its threads.

// PIPELINE: unroll-loops
// EXPECT: proved

func.func @k(%B: memref<4xi32> {llvm.noalias}, %A: memref<4xi32> {llvm.noalias}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c1,%gy=%c1,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c4,%sy=%c1,%sz=%c1) {
   scf.for %i = %c0 to %c2 step %c1 {
    %x = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      %u = memref.load %A[%tx] : memref<4xi32>
      memref.store %u, %x[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    }
    %v = memref.load %x[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    memref.store %v, %B[%tx] : memref<4xi32>
   }
   gpu.terminator
  }
  return
}
