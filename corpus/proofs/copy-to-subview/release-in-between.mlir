// After the release another block may overwrite the source, so the copy stays.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<2xi32> {llvm.noalias}, %Flag: memref<i32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %old = tile.atomic_rmw xchg release %one, %Flag[] : tensor<i32>, memref<i32>
  %v = memref.load %t[%c0] : memref<2xi32>
  return %v : i32
}
