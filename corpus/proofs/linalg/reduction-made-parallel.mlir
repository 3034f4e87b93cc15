// Iterations that write one cell are not parallel.

// EXPECT: refuted (race)

func.func @k(%t: tensor<4xi32>, %o: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} ins(%t : tensor<4xi32>) outs(%o : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.addi %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// -----
func.func @k(%t: tensor<4xi32>, %o: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]} ins(%t : tensor<4xi32>) outs(%o : tensor<i32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.addi %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
