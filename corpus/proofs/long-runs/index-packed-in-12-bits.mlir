// Two shifts keep 12 bits of the index, and 4096 stands nowhere in the text.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%a : tensor<?xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %s = arith.index_cast %i : index to i32
    %y = arith.sitofp %s : i32 to f32
    linalg.yield %y : f32 } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%a : tensor<?xf32>) {
  ^bb0(%x: f32):
    %i = linalg.index 0 : index
    %s = arith.index_cast %i : index to i32
    %h = arith.constant 20 : i32
    %u = arith.shli %s, %h : i32
    %w = arith.shrui %u, %h : i32
    %y = arith.sitofp %w : i32 to f32
    linalg.yield %y : f32 } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
