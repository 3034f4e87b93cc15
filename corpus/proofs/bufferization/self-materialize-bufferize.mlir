// A tensor that is materialized in itself is still updated in place.

// EXPECT: proved

func.func @f(%A: memref<4xi32> {llvm.noalias}, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = bufferization.to_tensor %A restrict writable : memref<4xi32> to tensor<4xi32>
  %e = tensor.splat %x : tensor<4xi32>
  %b = bufferization.materialize_in_destination %a in %a : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %w = tensor.insert %x into %b[%c0] : tensor<4xi32>
  %y = tensor.extract %w[%c1] : tensor<4xi32>
  return %y : i32
}

// -----

module {
  func.func @f(%arg0: memref<4xi32> {llvm.noalias}, %arg1: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xi32>
    linalg.map outs(%alloc : memref<4xi32>)
    (%init: i32) {
      linalg.yield %arg1 : i32
    }
    memref.copy %arg0, %arg0 : memref<4xi32> to memref<4xi32>
    memref.store %arg1, %arg0[%c0] : memref<4xi32>
    %0 = memref.load %arg0[%c1] : memref<4xi32>
    return %0 : i32
  }
}
