// Arithmetic on f16 agrees with MLIR's folders on zeros, infinities, NaNs and subnormals.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @addf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.addf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @subf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.subf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @mulf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.mulf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @divf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.divf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @remf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.remf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @maximumf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.maximumf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @minimumf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.minimumf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @maxnumf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.maxnumf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @minnumf() -> (tensor<11xf16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.minnumf %a, %b : tensor<11xf16>
  return %r0 : tensor<11xf16>
}

func.func @signs() -> (tensor<11xf16>, tensor<11xf16>, tensor<11xf16>, tensor<11xi16>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %b = arith.constant dense<[-0.0, -0.0, 0xFC00, 0.0, 1.0, 0x7E00, 2.0, 0x7BFF, 2.0, 3.0, 0.5]> : tensor<11xf16>
  %r0 = arith.negf %a : tensor<11xf16>
  %r1 = math.absf %a : tensor<11xf16>
  %r2 = math.copysign %a, %b : tensor<11xf16>
  %r3 = arith.bitcast %a : tensor<11xf16> to tensor<11xi16>
  return %r0, %r1, %r2, %r3 : tensor<11xf16>, tensor<11xf16>, tensor<11xf16>, tensor<11xi16>
}

func.func @classes() -> (tensor<11xi1>, tensor<11xi1>, tensor<11xi1>, tensor<11xi1>) {
  %a = arith.constant dense<[0.0, -0.0, 0x7C00, 0x7C00, 0x7E00, 1.0, 0x0001, 0x7BFF, -5.5, 0.1, 0x0400]> : tensor<11xf16>
  %r0 = math.isnan %a : tensor<11xf16>
  %r1 = math.isinf %a : tensor<11xf16>
  %r2 = math.isfinite %a : tensor<11xf16>
  %r3 = math.isnormal %a : tensor<11xf16>
  return %r0, %r1, %r2, %r3 : tensor<11xi1>, tensor<11xi1>, tensor<11xi1>, tensor<11xi1>
}

func.func @compare_zeros() -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = arith.constant 0.0 : f16
  %b = arith.constant -0.0 : f16
  %r0 = arith.cmpf oeq, %a, %b : f16
  %r1 = arith.cmpf ogt, %a, %b : f16
  %r2 = arith.cmpf oge, %a, %b : f16
  %r3 = arith.cmpf olt, %a, %b : f16
  %r4 = arith.cmpf ole, %a, %b : f16
  %r5 = arith.cmpf one, %a, %b : f16
  %r6 = arith.cmpf ord, %a, %b : f16
  %r7 = arith.cmpf ueq, %a, %b : f16
  %r8 = arith.cmpf ugt, %a, %b : f16
  %r9 = arith.cmpf uge, %a, %b : f16
  %r10 = arith.cmpf ult, %a, %b : f16
  %r11 = arith.cmpf ule, %a, %b : f16
  %r12 = arith.cmpf une, %a, %b : f16
  %r13 = arith.cmpf uno, %a, %b : f16
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @compare_nan() -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = arith.constant 0x7E00 : f16
  %b = arith.constant 1.0 : f16
  %r0 = arith.cmpf oeq, %a, %b : f16
  %r1 = arith.cmpf ogt, %a, %b : f16
  %r2 = arith.cmpf oge, %a, %b : f16
  %r3 = arith.cmpf olt, %a, %b : f16
  %r4 = arith.cmpf ole, %a, %b : f16
  %r5 = arith.cmpf one, %a, %b : f16
  %r6 = arith.cmpf ord, %a, %b : f16
  %r7 = arith.cmpf ueq, %a, %b : f16
  %r8 = arith.cmpf ugt, %a, %b : f16
  %r9 = arith.cmpf uge, %a, %b : f16
  %r10 = arith.cmpf ult, %a, %b : f16
  %r11 = arith.cmpf ule, %a, %b : f16
  %r12 = arith.cmpf une, %a, %b : f16
  %r13 = arith.cmpf uno, %a, %b : f16
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @compare_negatives() -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = arith.constant -2.0 : f16
  %b = arith.constant -1.0 : f16
  %r0 = arith.cmpf oeq, %a, %b : f16
  %r1 = arith.cmpf ogt, %a, %b : f16
  %r2 = arith.cmpf oge, %a, %b : f16
  %r3 = arith.cmpf olt, %a, %b : f16
  %r4 = arith.cmpf ole, %a, %b : f16
  %r5 = arith.cmpf one, %a, %b : f16
  %r6 = arith.cmpf ord, %a, %b : f16
  %r7 = arith.cmpf ueq, %a, %b : f16
  %r8 = arith.cmpf ugt, %a, %b : f16
  %r9 = arith.cmpf uge, %a, %b : f16
  %r10 = arith.cmpf ult, %a, %b : f16
  %r11 = arith.cmpf ule, %a, %b : f16
  %r12 = arith.cmpf une, %a, %b : f16
  %r13 = arith.cmpf uno, %a, %b : f16
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @conversions() -> (tensor<4xf16>, tensor<4xf16>, tensor<4xi8>, tensor<4xi8>, tensor<4xf64>) {
  %i = arith.constant dense<[-1, 2049, 16777217, -2147483648]> : tensor<4xi32>
  %s = arith.constant dense<[-128.0, -0.75, 127.0, 2.5]> : tensor<4xf16>
  %u = arith.constant dense<[255.0, 0.75, 128.0, 2.5]> : tensor<4xf16>
  %r0 = arith.sitofp %i : tensor<4xi32> to tensor<4xf16>
  %r1 = arith.uitofp %i : tensor<4xi32> to tensor<4xf16>
  %r2 = arith.fptosi %s : tensor<4xf16> to tensor<4xi8>
  %r3 = arith.fptoui %u : tensor<4xf16> to tensor<4xi8>
  %r4 = arith.extf %s : tensor<4xf16> to tensor<4xf64>
  return %r0, %r1, %r2, %r3, %r4 : tensor<4xf16>, tensor<4xf16>, tensor<4xi8>, tensor<4xi8>, tensor<4xf64>
}
