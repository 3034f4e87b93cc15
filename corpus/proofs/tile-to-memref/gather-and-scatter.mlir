// Indices and a mask that depend on data; lanes that are off may point
// anywhere.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %At: memref<2xindex> {llvm.noalias}, %B: memref<2xi32>, %pad: i32) {
  %c0 = arith.constant 0 : index
  %limit = arith.constant dense<4> : tensor<2xindex>
  %swap = arith.constant dense<[1, 0]> : tensor<2xindex>
  %at = tile.load %At[%c0] : memref<2xindex> -> tensor<2xindex>
  %on = arith.cmpi ult, %at, %limit : tensor<2xindex>
  %a = tile.gather %A[%at] mask %on other(%pad : i32) : memref<4xi32> -> tensor<2xi32>
  tile.scatter %a, %B[%swap] : tensor<2xi32>, memref<2xi32>
  return
}
