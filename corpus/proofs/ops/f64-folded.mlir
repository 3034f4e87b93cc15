// Arithmetic on f64 agrees with MLIR's folders on zeros, infinities, NaNs and subnormals.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @addf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.addf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @subf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.subf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @mulf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.mulf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @divf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.divf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @remf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.remf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @maximumf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.maximumf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @minimumf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.minimumf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @maxnumf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.maxnumf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @minnumf() -> (tensor<11xf64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.minnumf %a, %b : tensor<11xf64>
  return %r0 : tensor<11xf64>
}

func.func @signs() -> (tensor<11xf64>, tensor<11xf64>, tensor<11xf64>, tensor<11xi64>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %b = arith.constant dense<[-0.0, -0.0, 0xFFF0000000000000, 0.0, 1.0, 0x7FF8000000000000, 2.0, 0x7FEFFFFFFFFFFFFF, 2.0, 3.0, 0.5]> : tensor<11xf64>
  %r0 = arith.negf %a : tensor<11xf64>
  %r1 = math.absf %a : tensor<11xf64>
  %r2 = math.copysign %a, %b : tensor<11xf64>
  %r3 = arith.bitcast %a : tensor<11xf64> to tensor<11xi64>
  return %r0, %r1, %r2, %r3 : tensor<11xf64>, tensor<11xf64>, tensor<11xf64>, tensor<11xi64>
}

func.func @classes() -> (tensor<11xi1>, tensor<11xi1>, tensor<11xi1>, tensor<11xi1>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7FF0000000000000, 0x7FF0000000000000, 0x7FF8000000000000, 1.0, 0x0000000000000001, 0x7FEFFFFFFFFFFFFF, -5.5, 0.1, 0x0010000000000000]> : tensor<11xf64>
  %r0 = math.isnan %a : tensor<11xf64>
  %r1 = math.isinf %a : tensor<11xf64>
  %r2 = math.isfinite %a : tensor<11xf64>
  %r3 = math.isnormal %a : tensor<11xf64>
  return %r0, %r1, %r2, %r3 : tensor<11xi1>, tensor<11xi1>, tensor<11xi1>, tensor<11xi1>
}

func.func @compare_zeros() -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = arith.constant 0.0 : f64
  %b = arith.constant -0.0 : f64
  %r0 = arith.cmpf oeq, %a, %b : f64
  %r1 = arith.cmpf ogt, %a, %b : f64
  %r2 = arith.cmpf oge, %a, %b : f64
  %r3 = arith.cmpf olt, %a, %b : f64
  %r4 = arith.cmpf ole, %a, %b : f64
  %r5 = arith.cmpf one, %a, %b : f64
  %r6 = arith.cmpf ord, %a, %b : f64
  %r7 = arith.cmpf ueq, %a, %b : f64
  %r8 = arith.cmpf ugt, %a, %b : f64
  %r9 = arith.cmpf uge, %a, %b : f64
  %r10 = arith.cmpf ult, %a, %b : f64
  %r11 = arith.cmpf ule, %a, %b : f64
  %r12 = arith.cmpf une, %a, %b : f64
  %r13 = arith.cmpf uno, %a, %b : f64
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @compare_nan() -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = arith.constant 0x7FF8000000000000 : f64
  %b = arith.constant 1.0 : f64
  %r0 = arith.cmpf oeq, %a, %b : f64
  %r1 = arith.cmpf ogt, %a, %b : f64
  %r2 = arith.cmpf oge, %a, %b : f64
  %r3 = arith.cmpf olt, %a, %b : f64
  %r4 = arith.cmpf ole, %a, %b : f64
  %r5 = arith.cmpf one, %a, %b : f64
  %r6 = arith.cmpf ord, %a, %b : f64
  %r7 = arith.cmpf ueq, %a, %b : f64
  %r8 = arith.cmpf ugt, %a, %b : f64
  %r9 = arith.cmpf uge, %a, %b : f64
  %r10 = arith.cmpf ult, %a, %b : f64
  %r11 = arith.cmpf ule, %a, %b : f64
  %r12 = arith.cmpf une, %a, %b : f64
  %r13 = arith.cmpf uno, %a, %b : f64
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @compare_negatives() -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = arith.constant -2.0 : f64
  %b = arith.constant -1.0 : f64
  %r0 = arith.cmpf oeq, %a, %b : f64
  %r1 = arith.cmpf ogt, %a, %b : f64
  %r2 = arith.cmpf oge, %a, %b : f64
  %r3 = arith.cmpf olt, %a, %b : f64
  %r4 = arith.cmpf ole, %a, %b : f64
  %r5 = arith.cmpf one, %a, %b : f64
  %r6 = arith.cmpf ord, %a, %b : f64
  %r7 = arith.cmpf ueq, %a, %b : f64
  %r8 = arith.cmpf ugt, %a, %b : f64
  %r9 = arith.cmpf uge, %a, %b : f64
  %r10 = arith.cmpf ult, %a, %b : f64
  %r11 = arith.cmpf ule, %a, %b : f64
  %r12 = arith.cmpf une, %a, %b : f64
  %r13 = arith.cmpf uno, %a, %b : f64
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @conversions() -> (tensor<4xf64>, tensor<4xf64>, tensor<4xi8>, tensor<4xi8>, tensor<4xf16>) {
  %i = arith.constant dense<[-1, 2049, 16777217, -2147483648]> : tensor<4xi32>
  %s = arith.constant dense<[-128.0, -0.75, 127.0, 2.5]> : tensor<4xf64>
  %u = arith.constant dense<[255.0, 0.75, 128.0, 2.5]> : tensor<4xf64>
  %r0 = arith.sitofp %i : tensor<4xi32> to tensor<4xf64>
  %r1 = arith.uitofp %i : tensor<4xi32> to tensor<4xf64>
  %r2 = arith.fptosi %s : tensor<4xf64> to tensor<4xi8>
  %r3 = arith.fptoui %u : tensor<4xf64> to tensor<4xi8>
  %r4 = arith.truncf %s : tensor<4xf64> to tensor<4xf16>
  return %r0, %r1, %r2, %r3, %r4 : tensor<4xf64>, tensor<4xf64>, tensor<4xi8>, tensor<4xi8>, tensor<4xf16>
}
