// EXPECT: refuted (value)
func.func @f(%a: i64, %b: i64) -> i64 {
  %s = arith.addi %a, %b : i64
  return %s : i64
}
// -----
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %s = arith.addi %a, %b : vector<2xi32>
  return %s : vector<2xi32>
}
