// A contraction may fuse its products, as its lowering does.

// EXPECT: proved

func.func @k(%a: vector<2x2xf32>, %b: vector<2xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %acc : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}
// -----
func.func @k(%a: vector<2x2xf32>, %b: vector<2xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %a0 = vector.extract %a[0] : vector<2xf32> from vector<2x2xf32>
  %b0 = vector.extract %b[0] : f32 from vector<2xf32>
  %a1 = vector.extract %a[1] : vector<2xf32> from vector<2x2xf32>
  %b1 = vector.extract %b[1] : f32 from vector<2xf32>
  %p = vector.outerproduct %a0, %b0, %acc : vector<2xf32>, f32
  %r = vector.outerproduct %a1, %b1, %p : vector<2xf32>, f32
  return %r : vector<2xf32>
}
