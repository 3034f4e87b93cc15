// An f16 counts no further than 2048.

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
    %g = arith.sitofp %s : i32 to f16
    %y = arith.extf %g : f16 to f32
    linalg.yield %y : f32 } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
