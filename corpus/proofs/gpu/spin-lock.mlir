// A counter behind a spin lock is free of races; if the lock starts held, the
// source never ends.

// OPTIONS: --alias=none
// EXPECT: proved

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @bump(%lock: memref<1xi32>, %count: memref<1xi32>) kernel
        attributes {known_block_size = array<i32: 2, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      scf.while : () -> () {
        %was = memref.generic_atomic_rmw %lock[%c0] : memref<1xi32> {
        ^bb0(%cur: i32):
          %free = arith.cmpi eq, %cur, %zero : i32
          %new = arith.select %free, %one, %cur : i32
          memref.atomic_yield %new : i32
        }
        %busy = arith.cmpi ne, %was, %zero : i32
        scf.condition(%busy)
      } do {
        scf.yield
      }
      %v = memref.load %count[%c0] : memref<1xi32>
      %w = arith.addi %v, %one : i32
      memref.store %w, %count[%c0] : memref<1xi32>
      %held = memref.atomic_rmw assign %zero, %lock[%c0] : (i32, memref<1xi32>) -> i32
      gpu.return
    }
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @bump(%lock: memref<1xi32>, %count: memref<1xi32>) kernel
        attributes {known_block_size = array<i32: 2, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
      %c0 = arith.constant 0 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      scf.while : () -> () {
        %was = memref.generic_atomic_rmw %lock[%c0] : memref<1xi32> {
        ^bb0(%cur: i32):
          %free = arith.cmpi eq, %cur, %zero : i32
          %new = arith.select %free, %one, %cur : i32
          memref.atomic_yield %new : i32
        }
        %busy = arith.cmpi ne, %was, %zero : i32
        scf.condition(%busy)
      } do {
        scf.yield
      }
      %v = memref.load %count[%c0] : memref<1xi32>
      %w = arith.addi %one, %v : i32
      memref.store %w, %count[%c0] : memref<1xi32>
      %held = memref.atomic_rmw assign %zero, %lock[%c0] : (i32, memref<1xi32>) -> i32
      gpu.return
    }
  }
}
