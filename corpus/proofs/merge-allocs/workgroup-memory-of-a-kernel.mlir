// The attributions of a gpu.func are merged too, and keep their alignment.

// PIPELINE: merge-allocs
// EXPECT: proved

gpu.module @kernels {
  gpu.func @kernel(%A: memref<2xi32>)
      workgroup(%x: memref<2xi32, #gpu.address_space<workgroup>>, %y: memref<2xi32, #gpu.address_space<workgroup>> {llvm.align = 32 : i64})
      private(%own: memref<i32, #gpu.address_space<private>>)
      kernel attributes {known_block_size = array<i32: 2, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
    %c1 = arith.constant 1 : index
    %tx = gpu.thread_id x
    %peer = arith.subi %c1, %tx : index
    %x0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %x0, %x[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x1 = memref.load %x[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %x1, %A[%tx] : memref<2xi32>
    gpu.barrier
    %y0 = memref.load %A[%tx] : memref<2xi32>
    memref.store %y0, %y[%tx] : memref<2xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y1 = memref.load %y[%peer] : memref<2xi32, #gpu.address_space<workgroup>>
    memref.store %y1, %A[%tx] : memref<2xi32>
    gpu.return
  }
}
