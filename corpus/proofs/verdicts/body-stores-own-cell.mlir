// Each iteration clears only the cell that it has already read.

// EXPECT: proved with --alias=none

func.func @f(%A: memref<2xi32>, %out: memref<2xi32>) {
  %z = arith.constant 0 : i32
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%A : memref<2xi32>) outs(%out : memref<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %i = linalg.index 0 : index
    memref.store %z, %A[%i] : memref<2xi32>
    linalg.yield %a : i32
  }
  return
}

// -----

func.func @f(%A: memref<2xi32>, %out: memref<2xi32>) {
  %z = arith.constant 0 : i32
  %t = bufferization.to_tensor %A restrict : memref<2xi32> to tensor<2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%t : tensor<2xi32>) outs(%e : tensor<2xi32>) {
  ^bb0(%a: i32, %o: i32):
    %i = linalg.index 0 : index
    memref.store %z, %A[%i] : memref<2xi32>
    linalg.yield %a : i32
  } -> tensor<2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
