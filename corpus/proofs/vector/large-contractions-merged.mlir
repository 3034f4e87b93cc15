// Each contraction has a million products, so it is run as a loop.
// PIPELINE: cse
// EXPECT: proved
#a = affine_map<(m, n, k) -> (m, k)>
#b = affine_map<(m, n, k) -> (k, n)>
#c = affine_map<(m, n, k) -> (m, n)>
func.func @k(%A: memref<128x64xf32>, %B: memref<64x128xf32>, %C: memref<128x128xf32>, %D: memref<128x128xf32>) {
  %z = arith.constant 0 : index
  %p = arith.constant 0.0 : f32
  %a = vector.transfer_read %A[%z, %z], %p {in_bounds = [true, true]} : memref<128x64xf32>, vector<128x64xf32>
  %b = vector.transfer_read %B[%z, %z], %p {in_bounds = [true, true]} : memref<64x128xf32>, vector<64x128xf32>
  %c = vector.transfer_read %C[%z, %z], %p {in_bounds = [true, true]} : memref<128x128xf32>, vector<128x128xf32>
  %x = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<128x64xf32>, vector<64x128xf32> into vector<128x128xf32>
  %y = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<128x64xf32>, vector<64x128xf32> into vector<128x128xf32>
  vector.transfer_write %x, %C[%z, %z] {in_bounds = [true, true]} : vector<128x128xf32>, memref<128x128xf32>
  vector.transfer_write %y, %D[%z, %z] {in_bounds = [true, true]} : vector<128x128xf32>, memref<128x128xf32>
  return
}
