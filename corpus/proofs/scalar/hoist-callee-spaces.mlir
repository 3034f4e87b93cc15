// The loop stores to the cell that it loads, through another memory space.

// PIPELINE: hoist-invariants
// EXPECT: proved

func.func private @f(%A: memref<2xi32>, %B: memref<2xi32, 1>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %v = memref.load %B[%c0] : memref<2xi32, 1>
    %s = arith.addi %v, %x : i32
    memref.store %s, %A[%c0] : memref<2xi32>
  }
  return %x : i32
}
func.func @k(%A: memref<2xi32>, %x: i32) -> i32 {
  %B = memref.memory_space_cast %A : memref<2xi32> to memref<2xi32, 1>
  %r = call @f(%A, %B, %x) : (memref<2xi32>, memref<2xi32, 1>, i32) -> i32
  return %r : i32
}
