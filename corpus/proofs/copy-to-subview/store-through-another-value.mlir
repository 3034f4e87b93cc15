// The store names a select, which may be the source.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>, %c: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<4xi32>
  memref.copy %A, %t : memref<4xi32> to memref<4xi32>
  %either = arith.select %c, %B, %A : memref<4xi32>
  memref.store %x, %either[%c0] : memref<4xi32>
  %v = memref.load %t[%c0] : memref<4xi32>
  return %v : i32
}
