// Without its writer, the tensor leaves its buffer alone.

// PIPELINE: linalg-fuse-elementwise-ops
// EXPECT: proved with --alias=none

func.func @k(%a: memref<4xf32>, %save: memref<4xf32>, %o: memref<4xf32>) {
  %t = bufferization.to_tensor %a restrict writable : memref<4xf32> to tensor<4xf32>
  memref.copy %a, %save : memref<4xf32> to memref<4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>,affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32, %w: f32):
    %q = arith.mulf %x, %x : f32
    linalg.yield %q : f32
  } -> tensor<4xf32>
  bufferization.materialize_in_destination %r in writable %o : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
