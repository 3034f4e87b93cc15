// The pass chains the ops, and waits at the end.

// PIPELINE: func.func(gpu-async-region)
// EXPECT: proved

func.func @k(%in: memref<4xi32> {llvm.noalias}, %out: memref<4xi32> {llvm.noalias}) {
  %i7 = arith.constant 7 : i32
  %buffer = gpu.alloc () : memref<4xi32>
  gpu.memset %buffer, %i7 : memref<4xi32>, i32
  gpu.memcpy %out, %buffer : memref<4xi32>, memref<4xi32>
  gpu.memcpy %buffer, %in : memref<4xi32>, memref<4xi32>
  gpu.dealloc %buffer : memref<4xi32>
  return
}
