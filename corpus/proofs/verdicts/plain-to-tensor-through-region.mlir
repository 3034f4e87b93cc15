// The tensor, an alias of the buffer, comes through a region and is read after
// the store.

// EXPECT: refuted (undefined) with --alias=none

func.func @f(%A: memref<2xi32>, %n: index, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = bufferization.to_tensor %A : memref<2xi32> to tensor<2xi32>
  %t = scf.execute_region -> tensor<2xi32> {
    scf.yield %a : tensor<2xi32>
  }
  %b = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32>
  %x = memref.load %b[%c1] : memref<2xi32>
  memref.store %v, %A[%c1] : memref<2xi32>
  return %x : i32
}

// -----

func.func @f(%A: memref<2xi32>, %n: index, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = bufferization.to_tensor %A : memref<2xi32> to tensor<2xi32>
  %t = scf.execute_region -> tensor<2xi32> {
    scf.yield %a : tensor<2xi32>
  }
  %b = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32>
  memref.store %v, %A[%c1] : memref<2xi32>
  %x = memref.load %b[%c1] : memref<2xi32>
  return %x : i32
}
