// The buffer is freed under another name, so it must not be copied.
// PIPELINE: promote-to-shared
// EXPECT: proved

func.func @k(%O: memref<4xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %A = memref.alloc() : memref<2xi32>
  %B = scf.execute_region -> memref<2xi32> { scf.yield %A : memref<2xi32> }
  memref.dealloc %B : memref<2xi32>
  gpu.launch blocks(%bx,%by,%bz) in (%gx=%c1,%gy=%c1,%gz=%c1) threads(%tx,%ty,%tz) in (%sx=%c4,%sy=%c1,%sz=%c1) {
    scf.if %c {
      %v = memref.load %A[%c0] : memref<2xi32>
      memref.store %v, %O[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}
