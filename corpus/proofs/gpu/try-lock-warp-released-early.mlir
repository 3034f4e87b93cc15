// The lock is released before the store that it guards, among the threads of a
// warp.

// OPTIONS: --alias=none
// EXPECT: refuted (race)

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @bump(%lock: memref<1xi32>, %count: memref<1xi32>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %was = memref.generic_atomic_rmw %lock[%c0] : memref<1xi32> {
      ^bb0(%cur: i32):
        %free = arith.cmpi eq, %cur, %zero : i32
        %new = arith.select %free, %one, %cur : i32
        memref.atomic_yield %new : i32
      }
      %mine = arith.cmpi eq, %was, %zero : i32
      scf.if %mine {
        %v = memref.load %count[%c0] : memref<1xi32>
        %w = arith.addi %v, %one : i32
        %held = memref.atomic_rmw assign %zero, %lock[%c0] : (i32, memref<1xi32>) -> i32
        memref.store %w, %count[%c0] : memref<1xi32>
      }
      gpu.return
    }
  }
}
