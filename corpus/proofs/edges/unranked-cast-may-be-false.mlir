// The target is wrong only if A is not what the cast says, so this is no proof.

// EXPECT: bounded

func.func @k(%A: memref<*xi32>, %on: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.cast %A : memref<*xi32> to memref<4xi32>
  %r = scf.if %on -> i32 {
    %v = memref.load %a[%c0] : memref<4xi32>
    scf.yield %v : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// -----

func.func @k(%A: memref<*xi32>, %on: i1, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %a = memref.cast %A : memref<*xi32> to memref<4xi32>
  %v = memref.load %a[%c0] : memref<4xi32>
  %r = arith.select %on, %v, %x : i32
  return %r : i32
}
