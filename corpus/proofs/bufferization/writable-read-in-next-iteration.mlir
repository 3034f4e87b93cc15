// The next iteration reads the old value, so the update leaves the buffer alone.

// OPTIONS: --alias=none
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %t = bufferization.to_tensor %A restrict : memref<2xi32> to tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %old = tensor.extract %t[%c0] : tensor<2xi32>
    %sum = arith.addi %old, %one : i32
    %r = linalg.fill ins(%sum : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
    %x = tensor.extract %r[%i] : tensor<2xi32>
    memref.store %x, %out[%i] : memref<2xi32>
  }
  return
}

// -----

func.func @k(%A: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %t = bufferization.to_tensor %A restrict writable : memref<2xi32> to tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %old = tensor.extract %t[%c0] : tensor<2xi32>
    %sum = arith.addi %old, %one : i32
    %r = linalg.fill ins(%sum : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
    %x = tensor.extract %r[%i] : tensor<2xi32>
    memref.store %x, %out[%i] : memref<2xi32>
  }
  return
}
