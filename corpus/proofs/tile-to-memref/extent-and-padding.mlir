// Any extent, negative ones included, is clamped, and the other lanes are
// filled.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index, %pad: i32) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] extent [%n] other(%pad : i32) : memref<4xi32> -> tensor<4xi32>
  tile.store %a, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
