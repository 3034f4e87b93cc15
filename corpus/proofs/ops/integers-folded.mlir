// Divisions, wide products and bit counts agree with MLIR's folders at the edges of their
// types.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @i8() -> (tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>) {
  %a = arith.constant dense<[-127, 127, -7, 7, -7, 0, 127, -1]> : tensor<8xi8>
  %b = arith.constant dense<[2, -1, 2, -2, -2, 3, 127, -127]> : tensor<8xi8>
  %s = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : tensor<8xi8>
  %r0 = arith.ceildivsi %a, %b : tensor<8xi8>
  %r1 = arith.ceildivui %a, %b : tensor<8xi8>
  %r2 = arith.floordivsi %a, %b : tensor<8xi8>
  %r3 = arith.divsi %a, %b : tensor<8xi8>
  %r4 = arith.divui %a, %b : tensor<8xi8>
  %r5 = arith.remsi %a, %b : tensor<8xi8>
  %r6 = arith.remui %a, %b : tensor<8xi8>
  %r7 = arith.shrsi %a, %s : tensor<8xi8>
  %r8 = math.absi %a : tensor<8xi8>
  %r9 = math.ctlz %a : tensor<8xi8>
  %r10 = math.cttz %a : tensor<8xi8>
  %r11 = math.ctpop %a : tensor<8xi8>
  %r12 = math.ipowi %a, %s : tensor<8xi8>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12 : tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>
}

func.func @i8_extended() -> (tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi1>) {
  %a = arith.constant dense<[-127, 127, -7, 7, -7, 0, 127, -1]> : tensor<8xi8>
  %b = arith.constant dense<[2, -1, 2, -2, -2, 3, 127, -127]> : tensor<8xi8>
  %sl, %sh = arith.mulsi_extended %a, %b : tensor<8xi8>
  %ul, %uh = arith.mului_extended %a, %b : tensor<8xi8>
  %sum, %carry = arith.addui_extended %a, %b : tensor<8xi8>, tensor<8xi1>
  return %sl, %sh, %ul, %uh, %sum, %carry : tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi8>, tensor<8xi1>
}

func.func @i64() -> (tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>) {
  %a = arith.constant dense<[-9223372036854775807, 9223372036854775807, -7, 7, -7, 0, 9223372036854775807, -1]> : tensor<8xi64>
  %b = arith.constant dense<[2, -1, 2, -2, -2, 3, 9223372036854775807, -9223372036854775807]> : tensor<8xi64>
  %s = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : tensor<8xi64>
  %r0 = arith.ceildivsi %a, %b : tensor<8xi64>
  %r1 = arith.ceildivui %a, %b : tensor<8xi64>
  %r2 = arith.floordivsi %a, %b : tensor<8xi64>
  %r3 = arith.divsi %a, %b : tensor<8xi64>
  %r4 = arith.divui %a, %b : tensor<8xi64>
  %r5 = arith.remsi %a, %b : tensor<8xi64>
  %r6 = arith.remui %a, %b : tensor<8xi64>
  %r7 = arith.shrsi %a, %s : tensor<8xi64>
  %r8 = math.absi %a : tensor<8xi64>
  %r9 = math.ctlz %a : tensor<8xi64>
  %r10 = math.cttz %a : tensor<8xi64>
  %r11 = math.ctpop %a : tensor<8xi64>
  %r12 = math.ipowi %a, %s : tensor<8xi64>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12 : tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>
}

func.func @i64_extended() -> (tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi1>) {
  %a = arith.constant dense<[-9223372036854775807, 9223372036854775807, -7, 7, -7, 0, 9223372036854775807, -1]> : tensor<8xi64>
  %b = arith.constant dense<[2, -1, 2, -2, -2, 3, 9223372036854775807, -9223372036854775807]> : tensor<8xi64>
  %sl, %sh = arith.mulsi_extended %a, %b : tensor<8xi64>
  %ul, %uh = arith.mului_extended %a, %b : tensor<8xi64>
  %sum, %carry = arith.addui_extended %a, %b : tensor<8xi64>, tensor<8xi1>
  return %sl, %sh, %ul, %uh, %sum, %carry : tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi64>, tensor<8xi1>
}

func.func @negative_powers() -> (tensor<6xi32>) {
  %a = arith.constant dense<[1, -1, -1, 2, -2, 0]> : tensor<6xi32>
  %b = arith.constant dense<[-3, -3, -4, -1, -1, 0]> : tensor<6xi32>
  %r0 = math.ipowi %a, %b : tensor<6xi32>
  return %r0 : tensor<6xi32>
}
