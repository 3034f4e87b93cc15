// A function of `math` gives equal results on equal operands.

// PIPELINE: cse
// EXPECT: proved

func.func @fma(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, f32) {
  %x = math.fma %a, %b, %c : f32
  %y = math.fma %a, %b, %c : f32
  return %x, %y : f32, f32
}

func.func @fpowi(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, f32) {
  %x = math.fpowi %a, %n : f32, i32
  %y = math.fpowi %a, %n : f32, i32
  return %x, %y : f32, f32
}

func.func @clampf(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, f32) {
  %x = math.clampf %a to [%b, %c] : f32
  %y = math.clampf %a to [%b, %c] : f32
  return %x, %y : f32, f32
}

func.func @erfc(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, f32) {
  %x = math.erfc %a : f32
  %y = math.erfc %a : f32
  return %x, %y : f32, f32
}

func.func @cbrt(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, f32) {
  %x = math.cbrt %a : f32
  %y = math.cbrt %a : f32
  return %x, %y : f32, f32
}

func.func @rsqrt(%a: f32, %b: f32, %c: f32, %n: i32) -> (f32, f32) {
  %x = math.rsqrt %a : f32
  %y = math.rsqrt %a : f32
  return %x, %y : f32, f32
}
