// An argument of the region is made of the parts of all lanes.

// EXPECT: proved

func.func @k(%in: memref<8xi32> {llvm.noalias}, %out: memref<8xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %t = gpu.thread_id x
  gpu.warp_execute_on_lane_0(%t)[4] {
    %v = vector.load %in[%c0] : memref<8xi32>, vector<8xi32>
    %w = arith.addi %v, %v : vector<8xi32>
    vector.store %w, %out[%c0] : memref<8xi32>, vector<8xi32>
  }
  return
}

// -----

func.func @k(%in: memref<8xi32> {llvm.noalias}, %out: memref<8xi32> {llvm.noalias})
    attributes {gpu.known_block_size = array<i32: 4, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %t = gpu.thread_id x
  %part = gpu.warp_execute_on_lane_0(%t)[4] -> (vector<2xi32>) {
    %v = vector.load %in[%c0] : memref<8xi32>, vector<8xi32>
    gpu.yield %v : vector<8xi32>
  }
  %w = arith.addi %part, %part : vector<2xi32>
  gpu.warp_execute_on_lane_0(%t)[4] args(%w : vector<2xi32>) {
  ^bb0(%all: vector<8xi32>):
    vector.store %all, %out[%c0] : memref<8xi32>, vector<8xi32>
  }
  return
}
