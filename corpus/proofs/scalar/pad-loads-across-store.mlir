// tensor.pad calls itself pure, but these two load on either side of a store.

// PIPELINE: fold-constants
// EXPECT: proved

func.func @k(%A: memref<i32>, %t: tensor<1xi32>, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %p = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %A[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  memref.store %x, %A[] : memref<i32>
  %q = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    %v = memref.load %A[] : memref<i32>
    tensor.yield %v : i32
  } : tensor<1xi32> to tensor<2xi32>
  %a = tensor.extract %p[%c0] : tensor<2xi32>
  %b = tensor.extract %q[%c0] : tensor<2xi32>
  return %a, %b : i32, i32
}
