// Neither arm dominates the other, so their sums and loads stay apart.

// PIPELINE: copy-to-subview,merge-allocs,kernel-O2
// EXPECT: proved

func.func @k(%A: memref<i32>, %x: i32, %c: i1) -> i32 {
  %t = memref.alloc() : memref<i32>
  memref.copy %A, %t : memref<i32> to memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  %a = arith.addi %x, %x : i32
  memref.store %a, %A[] : memref<i32>
  %v = memref.load %t[] : memref<i32>
  return %v : i32
^right:
  %b = arith.addi %x, %x : i32
  memref.store %b, %t[] : memref<i32>
  %w = memref.load %t[] : memref<i32>
  return %w : i32
}
