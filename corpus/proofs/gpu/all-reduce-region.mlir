// A region that takes the maximum is the named op.

// EXPECT: proved

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %y = gpu.all_reduce maxsi %x uniform {} : (i32) -> i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}

// -----

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  %x = memref.load %in[%t] : memref<4xi32>
  %y = gpu.all_reduce %x uniform {
  ^bb0(%a: i32, %b: i32):
    %m = arith.maxsi %a, %b : i32
    gpu.yield %m : i32
  } : (i32) -> i32
  memref.store %y, %out[%t] : memref<4xi32>
  return
}
