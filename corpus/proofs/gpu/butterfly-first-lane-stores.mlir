// Two xor shuffles give the first lane the same sum of squares as four loads
// do.

// OPTIONS: --alias=none
// EXPECT: proved

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @norm(%in: memref<4xf32>, %out: memref<1xf32>) kernel
        attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %t = gpu.thread_id x
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %t1 = arith.xori %t, %c1 : index
      %t2 = arith.xori %t, %c2 : index
      %t3 = arith.xori %t, %c3 : index
      %x = memref.load %in[%t] : memref<4xf32>
      %x1 = memref.load %in[%t1] : memref<4xf32>
      %x2 = memref.load %in[%t2] : memref<4xf32>
      %x3 = memref.load %in[%t3] : memref<4xf32>
      %sq = arith.mulf %x, %x : f32
      %a = arith.mulf %x1, %x1 : f32
      %sq2 = arith.mulf %x2, %x2 : f32
      %sq3 = arith.mulf %x3, %x3 : f32
      %pair = arith.addf %sq, %a : f32
      %b = arith.addf %sq2, %sq3 : f32
      %sum = arith.addf %pair, %b : f32
      %first = arith.cmpi eq, %t, %c0 : index
      scf.if %first {
        memref.store %sum, %out[%c0] : memref<1xf32>
      }
      gpu.return
    }
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @norm(%in: memref<4xf32>, %out: memref<1xf32>) kernel
        attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %t = gpu.thread_id x
      %one = arith.constant 1 : i32
      %two = arith.constant 2 : i32
      %width = arith.constant 4 : i32
      %x = memref.load %in[%t] : memref<4xf32>
      %sq = arith.mulf %x, %x : f32
      %a, %ok0 = gpu.shuffle xor %sq, %one, %width : f32
      %pair = arith.addf %sq, %a : f32
      %b, %ok1 = gpu.shuffle xor %pair, %two, %width : f32
      %sum = arith.addf %pair, %b : f32
      %first = arith.cmpi eq, %t, %c0 : index
      scf.if %first {
        memref.store %sum, %out[%c0] : memref<1xf32>
      }
      gpu.return
    }
  }
}
