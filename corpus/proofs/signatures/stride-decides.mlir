// The target is wrong for one stride, on which it reads between the cells.

// EXPECT: refuted

func.func @k(%t: memref<2x2xi32, strided<[?, ?], offset: ?>> {llvm.noalias}) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = memref.load %t[%c1, %c0] : memref<2x2xi32, strided<[?, ?], offset: ?>>
  return %x : i32
}
// -----
func.func @k(%t: memref<2x2xi32, strided<[?, ?], offset: ?>> {llvm.noalias}) -> i32 {
  %c776 = arith.constant 776 : index
  %c777 = arith.constant 777 : index
  %b, %o, %n:2, %s:2 = memref.extract_strided_metadata %t : memref<2x2xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  %odd = arith.cmpi eq, %s#0, %c777 : index
  %step = arith.select %odd, %c776, %s#0 : index
  %at = arith.addi %o, %step : index
  %v = memref.reinterpret_cast %b to offset: [%at], sizes: [], strides: [] : memref<i32> to memref<i32, strided<[], offset: ?>>
  %x = memref.load %v[] : memref<i32, strided<[], offset: ?>>
  return %x : i32
}
