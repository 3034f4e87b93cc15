// Emulation stores two nibbles across the end of a byte, with an atomic for each.

// OPTIONS: --unroll 64
// EXPECT: proved
// EXPECT: unsupported with --unroll 0

func.func @patch(%bits: vector<2xi4>, %odd: i1) -> (i4, i4, i4, i4) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %clear = arith.constant dense<0> : vector<4xi4>
  %buf = memref.alloc() : memref<4xi4>
  vector.store %clear, %buf[%c0] : memref<4xi4>, vector<4xi4>
  vector.store %bits, %buf[%c1] : memref<4xi4>, vector<2xi4>
  %all = vector.load %buf[%c0] : memref<4xi4>, vector<4xi4>
  %a, %b, %c, %d = vector.to_elements %all : vector<4xi4>
  return %a, %b, %c, %d : i4, i4, i4, i4
}

// -----

module {
  func.func @patch(%arg0: vector<2xi4>, %arg1: i1) -> (i4, i4, i4, i4) {
    %cst = arith.constant dense<0> : vector<4xi4>
    %alloc = memref.alloc() : memref<2xi8>
    %0 = vector.bitcast %cst : vector<4xi4> to vector<2xi8>
    %c0 = arith.constant 0 : index
    vector.store %0, %alloc[%c0] : memref<2xi8>, vector<2xi8>
    %cst_0 = arith.constant dense<[false, true]> : vector<2xi1>
    %cst_1 = arith.constant dense<0> : vector<2xi4>
    %1 = vector.extract_strided_slice %arg0 {offsets = [0], sizes = [1], strides = [1]} : vector<2xi4> to vector<1xi4>
    %2 = vector.insert_strided_slice %1, %cst_1 {offsets = [1], strides = [1]} : vector<1xi4> into vector<2xi4>
    %3 = memref.generic_atomic_rmw %alloc[%c0] : memref<2xi8> {
    ^bb0(%arg2: i8):
      %11 = vector.from_elements %arg2 : vector<1xi8>
      %12 = vector.bitcast %11 : vector<1xi8> to vector<2xi4>
      %13 = arith.select %cst_0, %2, %12 : vector<2xi1>, vector<2xi4>
      %14 = vector.bitcast %13 : vector<2xi4> to vector<1xi8>
      %15 = vector.extract %14[0] : i8 from vector<1xi8>
      memref.atomic_yield %15 : i8
    }
    %c1 = arith.constant 1 : index
    %4 = arith.addi %c0, %c1 : index
    %5 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [1], strides = [1]} : vector<2xi4> to vector<1xi4>
    %6 = vector.insert_strided_slice %5, %cst_1 {offsets = [0], strides = [1]} : vector<1xi4> into vector<2xi4>
    %cst_2 = arith.constant dense<[true, false]> : vector<2xi1>
    %7 = memref.generic_atomic_rmw %alloc[%4] : memref<2xi8> {
    ^bb0(%arg2: i8):
      %11 = vector.from_elements %arg2 : vector<1xi8>
      %12 = vector.bitcast %11 : vector<1xi8> to vector<2xi4>
      %13 = arith.select %cst_2, %6, %12 : vector<2xi1>, vector<2xi4>
      %14 = vector.bitcast %13 : vector<2xi4> to vector<1xi8>
      %15 = vector.extract %14[0] : i8 from vector<1xi8>
      memref.atomic_yield %15 : i8
    }
    %8 = vector.load %alloc[%c0] : memref<2xi8>, vector<2xi8>
    %9 = vector.bitcast %8 : vector<2xi8> to vector<4xi4>
    %10:4 = vector.to_elements %9 : vector<4xi4>
    return %10#0, %10#1, %10#2, %10#3 : i4, i4, i4, i4
  }
}
