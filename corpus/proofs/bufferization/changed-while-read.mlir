// The body stores to memory that the tensor may lie in, between the reads of its cells.

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%in: memref<4xi32>, %out: memref<4xi32>) {
  %buffer = memref.alloc() : memref<4xi32>
  memref.copy %in, %buffer : memref<4xi32> to memref<4xi32>
  %t = bufferization.to_tensor %buffer restrict : memref<4xi32> to tensor<4xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xi32>) {
  ^bb0(%cell: i32):
    %i = linalg.index 0 : index
    memref.store %cell, %out[%i] : memref<4xi32>
    linalg.yield
  }
  return
}

// -----

func.func @k(%in: memref<4xi32>, %out: memref<4xi32>) {
  %t = bufferization.to_tensor %in restrict : memref<4xi32> to tensor<4xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<4xi32>) {
  ^bb0(%cell: i32):
    %i = linalg.index 0 : index
    memref.store %cell, %out[%i] : memref<4xi32>
    linalg.yield
  }
  return
}
