// The functions of `math` agree on f32 with MLIR's folders, where it has them.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @acos() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.acos %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @acosh() -> (tensor<4xf32>) {
  %a = arith.constant dense<[1.0, 1.5, 2.0, 9.0]> : tensor<4xf32>
  %r0 = math.acosh %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @asin() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.asin %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @asinh() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.asinh %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @atan() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.atan %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @atanh() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.atanh %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @cbrt() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.cbrt %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @ceil() -> (tensor<4xf32>) {
  %a = arith.constant dense<[-2.5, -0.5, 0.5, 1.5]> : tensor<4xf32>
  %r0 = math.ceil %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @cos() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.cos %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @cosh() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.cosh %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @erf() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.erf %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @erfc() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.erfc %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @exp() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.exp %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @exp2() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.exp2 %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @expm1() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.expm1 %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @floor() -> (tensor<4xf32>) {
  %a = arith.constant dense<[-2.5, -0.5, 0.5, 1.5]> : tensor<4xf32>
  %r0 = math.floor %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @log() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.log %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @log10() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.log10 %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @log1p() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.log1p %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @log2() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.log2 %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @round() -> (tensor<4xf32>) {
  %a = arith.constant dense<[-2.5, -0.5, 0.5, 1.5]> : tensor<4xf32>
  %r0 = math.round %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @roundeven() -> (tensor<4xf32>) {
  %a = arith.constant dense<[-2.5, -0.5, 0.5, 1.5]> : tensor<4xf32>
  %r0 = math.roundeven %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @rsqrt() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.rsqrt %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @sin() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.sin %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @sinh() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.sinh %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @sqrt() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.sqrt %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @tan() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.tan %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @tanh() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.125, 0.3, 0.5, 0.9]> : tensor<4xf32>
  %r0 = math.tanh %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @trunc() -> (tensor<4xf32>) {
  %a = arith.constant dense<[-2.5, -0.5, 0.5, 1.5]> : tensor<4xf32>
  %r0 = math.trunc %a : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @atan2() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.5, 2.0, 3.0, 9.0]> : tensor<4xf32>
  %b = arith.constant dense<[-1.0, 0.5, 2.0, 0.0]> : tensor<4xf32>
  %r0 = math.atan2 %a, %b : tensor<4xf32>
  return %r0 : tensor<4xf32>
}

func.func @powf() -> (tensor<4xf32>) {
  %a = arith.constant dense<[0.5, 2.0, 3.0, 9.0]> : tensor<4xf32>
  %b = arith.constant dense<[-1.0, 0.5, 2.0, 0.0]> : tensor<4xf32>
  %r0 = math.powf %a, %b : tensor<4xf32>
  return %r0 : tensor<4xf32>
}
