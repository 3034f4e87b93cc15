// An input that the body ignores excludes no layout, so the load must stay before the op.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %x = memref.load %A[%c0] : memref<2xi32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>],
                  iterator_types = ["reduction", "parallel"]}
      ins(%A : memref<2xi32>) outs(%B : memref<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %v : i32
  }
  return %x : i32
}
// -----
func.func @k(%A: memref<2xi32>, %B: memref<2xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  linalg.fill ins(%v : i32) outs(%B : memref<2xi32>)
  %x = memref.load %A[%c0] : memref<2xi32>
  return %x : i32
}
