// Regrouped, the constants give a neutral 0.0, and without that -0.0 stays.

// EXPECT: refuted (value)
// EXPECT: proved with --fp=reassoc

func.func @k(%a: vector<8xf32>) -> vector<8xf32> {
  %first = arith.constant dense<1.0> : vector<8xf32>
  %second = arith.constant dense<-1.0> : vector<8xf32>
  %x = arith.addf %a, %first : vector<8xf32>
  %y = arith.addf %x, %second : vector<8xf32>
  return %y : vector<8xf32>
}
// -----
func.func @k(%a: vector<8xf32>) -> vector<8xf32> {
  return %a : vector<8xf32>
}
