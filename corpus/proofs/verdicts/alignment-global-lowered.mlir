// The global is now aligned to 4, but the load still claims 64.

// EXPECT: refuted (undefined) with --alias=none

memref.global @lanes : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]> {alignment = 64}
func.func @get() -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @lanes : memref<4xf32>
  %v = vector.load %g[%c0] {alignment = 64} : memref<4xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// -----

memref.global @lanes : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]> {alignment = 4}
func.func @get() -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @lanes : memref<4xf32>
  %v = vector.load %g[%c0] {alignment = 64} : memref<4xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
