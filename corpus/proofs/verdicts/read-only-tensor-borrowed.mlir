// The target writes a tensor that is not writable and restores it, which faults
// on constant data.

// EXPECT: refuted (undefined) with --alias=none

func.func @f(%t: tensor<2xi32> {bufferization.writable = false}, %x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %u = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %r = tensor.extract %u[%i] : tensor<2xi32>
  return %r : i32
}

// -----

func.func @f(%t: memref<2xi32>, %x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %saved = memref.load %t[%c0] : memref<2xi32>
  memref.store %x, %t[%c0] : memref<2xi32>
  %r = memref.load %t[%i] : memref<2xi32>
  memref.store %saved, %t[%c0] : memref<2xi32>
  return %r : i32
}
