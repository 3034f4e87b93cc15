// Only a stride that is not positive tells the two apart.

// EXPECT: refuted (value)
// EXPECT: proved or bounded with --contract=mlir

func.func @k(%A: memref<2xi32, strided<[?]>>) -> i1 {
  %c0 = arith.constant 0 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %A : memref<2xi32, strided<[?]>> -> memref<i32>, index, index, index
  %more = arith.cmpi sgt, %stride, %c0 : index
  return %more : i1
}

// -----

func.func @k(%A: memref<2xi32, strided<[?]>>) -> i1 {
  %true = arith.constant true
  return %true : i1
}
