// An input must be large enough even if the body ignores it.

// EXPECT: refuted (undefined) with --alias=none

func.func @k(%A: memref<?xi32>, %B: memref<2xi32>, %v: i32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%A : memref<?xi32>) outs(%B : memref<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %v : i32
  }
  return
}
