// The address of the needle is a product that the solver's question does not
// contain, so its model says nothing of it.

// EXPECT: refuted (value)

func.func @k(%A: memref<2xi32, strided<[?]>>, %i: index) -> i1 {
  %v = memref.load %A[%i] : memref<2xi32, strided<[?]>>
  %no = arith.constant false
  return %no : i1
}

// -----

func.func @k(%A: memref<2xi32, strided<[?]>>, %i: index) -> i1 {
  %v = memref.load %A[%i] : memref<2xi32, strided<[?]>>
  %one = arith.constant 1 : index
  %magic = arith.constant 123456789 : i32
  %second = arith.cmpi eq, %i, %one : index
  %hits = arith.cmpi eq, %v, %magic : i32
  %both = arith.andi %second, %hits : i1
  return %both : i1
}
