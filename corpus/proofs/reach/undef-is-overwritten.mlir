// Polygeist starts each variable with an undef.

// PIPELINE: mem2reg
// EXPECT: proved

func.func @k(%x: i32) -> i32 {
  %undef = llvm.mlir.undef : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %undef, %cell[] : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  %y = memref.load %cell[] : memref<i32>
  return %y : i32
}
