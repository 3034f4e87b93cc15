// Only the pass knows what the function does that it has declared.

// PIPELINE: convert-linalg-to-std
// EXPECT: unsupported

func.func @k(%A: memref<4xf32>, %B: memref<4xf32>) {
  linalg.copy ins(%A : memref<4xf32>) outs(%B : memref<4xf32>)
  return
}
