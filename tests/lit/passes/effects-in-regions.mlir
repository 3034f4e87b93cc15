// RUN: memproof-opt --thread-tokens=remarks --tile-to-memref=remarks %s 2>&1 >/dev/null | FileCheck %s

// The pad calls itself pure, but its load would get no token.
// CHECK: no tokens threaded: 'tensor.pad' may access memory
func.func @pad(%A: memref<2xi32>, %t: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %A[%i] : memref<2xi32>
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  tile.store %p, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// CHECK: tiles not lowered: 'tensor.from_elements' stands in an atomic
func.func @atomic(%A: memref<2xi32>, %i: index, %x: i32) {
  %old = memref.generic_atomic_rmw %A[%i] : memref<2xi32> {
  ^bb0(%now: i32):
    %t = tensor.from_elements %now, %x : tensor<2xi32>
    %v = tensor.extract %t[%i] : tensor<2xi32>
    memref.atomic_yield %v : i32
  }
  return
}
