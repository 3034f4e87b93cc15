// The iterations of a plain `scf.forall` have no queue of copies of their own.

// EXPECT: unknown

func.func @k(%arg0: memref<32xi32> {llvm.noalias}, %arg1: memref<32xi32> {llvm.noalias}) {
  %alloc = memref.alloc() : memref<32xi32, #gpu.address_space<workgroup>>
  scf.forall (%arg2) in (32) {
    %0 = nvgpu.device_async_copy %arg0[%arg2], %alloc[%arg2], 1 : memref<32xi32> to memref<32xi32, #gpu.address_space<workgroup>>
  } {mapping = [#gpu.thread<x>]}
  scf.forall (%arg2) in (32) {
    %0 = memref.load %alloc[%arg2] : memref<32xi32, #gpu.address_space<workgroup>>
    memref.store %0, %arg1[%arg2] : memref<32xi32>
  } {mapping = [#gpu.thread<x>]}
  return
}
