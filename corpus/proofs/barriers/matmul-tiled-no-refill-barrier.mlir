// The tiled matmul refills its tiles while other threads of the block may still
// be reading them.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

module attributes {gpu.container_module} {
gpu.module @kernels {
  gpu.func @k(%A: memref<4x4xi32>, %B: memref<4x4xi32>, %C: memref<4x4xi32>)
      kernel attributes {known_block_size = array<i32: 2, 2, 1>, known_grid_size = array<i32: 2, 2, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c0_i32 = arith.constant 0 : i32
    %bx = gpu.block_id x
    %by = gpu.block_id y
    %tx = gpu.thread_id x
    %ty = gpu.thread_id y
    %top = arith.muli %by, %c2 : index
    %left = arith.muli %bx, %c2 : index
    %row = arith.addi %top, %ty : index
    %col = arith.addi %left, %tx : index
    %sum = scf.for %k = %c0 to %c4 step %c1 iter_args(%acc = %c0_i32) -> (i32) {
      %a = memref.load %A[%row, %k] : memref<4x4xi32>
      %b = memref.load %B[%k, %col] : memref<4x4xi32>
      %p = arith.muli %a, %b : i32
      %s = arith.addi %acc, %p : i32
      scf.yield %s : i32
    }
    memref.store %sum, %C[%row, %col] : memref<4x4xi32>
    gpu.return
  }
}
}

// -----

module attributes {gpu.container_module} {
gpu.module @kernels {
  gpu.func @k(%A: memref<4x4xi32>, %B: memref<4x4xi32>, %C: memref<4x4xi32>)
      workgroup(%tileA : memref<2x2xi32, #gpu.address_space<workgroup>>, %tileB : memref<2x2xi32, #gpu.address_space<workgroup>>)
      kernel attributes {known_block_size = array<i32: 2, 2, 1>, known_grid_size = array<i32: 2, 2, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c0_i32 = arith.constant 0 : i32
    %bx = gpu.block_id x
    %by = gpu.block_id y
    %tx = gpu.thread_id x
    %ty = gpu.thread_id y
    %top = arith.muli %by, %c2 : index
    %left = arith.muli %bx, %c2 : index
    %row = arith.addi %top, %ty : index
    %col = arith.addi %left, %tx : index
    %sum = scf.for %k0 = %c0 to %c4 step %c2 iter_args(%outer = %c0_i32) -> (i32) {
      %ka = arith.addi %k0, %tx : index
      %kb = arith.addi %k0, %ty : index
      %ga = memref.load %A[%row, %ka] : memref<4x4xi32>
      %gb = memref.load %B[%kb, %col] : memref<4x4xi32>
      memref.store %ga, %tileA[%ty, %tx] : memref<2x2xi32, #gpu.address_space<workgroup>>
      memref.store %gb, %tileB[%ty, %tx] : memref<2x2xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %part = scf.for %k = %c0 to %c2 step %c1 iter_args(%acc = %outer) -> (i32) {
        %a = memref.load %tileA[%ty, %k] : memref<2x2xi32, #gpu.address_space<workgroup>>
        %b = memref.load %tileB[%k, %tx] : memref<2x2xi32, #gpu.address_space<workgroup>>
        %p = arith.muli %a, %b : i32
        %s = arith.addi %acc, %p : i32
        scf.yield %s : i32
      }
      scf.yield %part : i32
    }
    memref.store %sum, %C[%row, %col] : memref<4x4xi32>
    gpu.return
  }
}
}
