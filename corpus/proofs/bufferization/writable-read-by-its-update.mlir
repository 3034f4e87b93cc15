// Each update reads cells that it may have written, so it leaves the buffer alone.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @body(%A: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %A restrict : memref<2xi32> to tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<2xi32>) {
  ^bb0(%old: i32):
    %first = tensor.extract %t[%c0] : tensor<2xi32>
    %sum = arith.addi %old, %first : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

func.func @transposed(%A: memref<2x2xi32>, %out: memref<2x2xi32>) {
  %t = bufferization.to_tensor %A restrict : memref<2x2xi32> to tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %out : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

func.func @reduced(%A: memref<2x2xi32>, %out: memref<2x2xi32>) {
  %t = bufferization.to_tensor %A restrict : memref<2x2xi32> to tensor<2x2xi32>
  %r = linalg.matmul ins(%t, %t : tensor<2x2xi32>, tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) -> tensor<2x2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

func.func @softmax(%A: memref<2xf32>, %out: memref<2xf32>) {
  %t = bufferization.to_tensor %A restrict : memref<2xf32> to tensor<2xf32>
  %r = linalg.softmax dimension(0) ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

func.func @carried(%A: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = bufferization.to_tensor %A restrict : memref<2xi32> to tensor<2xi32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%now = %t) -> tensor<2xi32> {
    %j = arith.subi %c1, %i : index
    %x = tensor.extract %t[%j] : tensor<2xi32>
    %next = tensor.insert %x into %now[%i] : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// -----

func.func @body(%A: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<2xi32>) {
  ^bb0(%old: i32):
    %first = tensor.extract %t[%c0] : tensor<2xi32>
    %sum = arith.addi %old, %first : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

func.func @transposed(%A: memref<2x2xi32>, %out: memref<2x2xi32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2x2xi32> to tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %out : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

func.func @reduced(%A: memref<2x2xi32>, %out: memref<2x2xi32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2x2xi32> to tensor<2x2xi32>
  %r = linalg.matmul ins(%t, %t : tensor<2x2xi32>, tensor<2x2xi32>) outs(%t : tensor<2x2xi32>) -> tensor<2x2xi32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

func.func @softmax(%A: memref<2xf32>, %out: memref<2xf32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2xf32> to tensor<2xf32>
  %r = linalg.softmax dimension(0) ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

func.func @carried(%A: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%now = %t) -> tensor<2xi32> {
    %j = arith.subi %c1, %i : index
    %x = tensor.extract %t[%j] : tensor<2xi32>
    %next = tensor.insert %x into %now[%i] : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  bufferization.materialize_in_destination %r in writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}
