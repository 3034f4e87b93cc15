// The tile of the last iteration is read before its buffer is refilled.

// PIPELINE: buffer-loop-hoisting,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}
// EXPECT: proved

func.func @k(%A: memref<3x2xi32>, %first: tensor<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%last = %first, %sum = %zero) -> (tensor<2xi32>, i32) {
    %row = memref.subview %A[%i, 0] [1, 2] [1, 1] : memref<3x2xi32> to memref<2xi32, strided<[1], offset: ?>>
    %x = tensor.extract %last[%c0] : tensor<2xi32>
    %m = memref.alloc() : memref<2xi32>
    memref.copy %row, %m : memref<2xi32, strided<[1], offset: ?>> to memref<2xi32>
    %t = bufferization.to_tensor %m restrict writable : memref<2xi32> to tensor<2xi32>
    %next = arith.addi %sum, %x : i32
    scf.yield %t, %next : tensor<2xi32>, i32
  }
  return %r#1 : i32
}
