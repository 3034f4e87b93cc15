// The target loads before it tests the index. The caller's buffer may end there.

// EXPECT: unknown

func.func @k(%A: memref<*xi32>, %i: index, %n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %inside = arith.cmpi ult, %i, %n : index
  %cell = memref.reinterpret_cast %A to offset: [%i], sizes: [], strides: [] : memref<*xi32> to memref<i32, strided<[], offset: ?>>
  %x = scf.if %inside -> i32 {
    %y = memref.load %cell[] : memref<i32, strided<[], offset: ?>>
    scf.yield %y : i32
  } else {
    scf.yield %zero : i32
  }
  return %x : i32
}

// -----

func.func @k(%A: memref<*xi32>, %i: index, %n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %inside = arith.cmpi ult, %i, %n : index
  %cell = memref.reinterpret_cast %A to offset: [%i], sizes: [], strides: [] : memref<*xi32> to memref<i32, strided<[], offset: ?>>
  %y = memref.load %cell[] : memref<i32, strided<[], offset: ?>>
  %x = arith.select %inside, %y, %zero : i32
  return %x : i32
}
