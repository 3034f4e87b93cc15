// An external call touches only the views passed to it.

// EXPECT: proved

func.func private @e(i32) -> i32

func.func @k(%A: memref<4xi32>, %a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %x = call @e(%a) : (i32) -> i32
  %r = memref.load %A[%c0] : memref<4xi32>
  return %r : i32
}

// -----

func.func private @e(i32) -> i32

func.func @k(%A: memref<4xi32>, %a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.load %A[%c0] : memref<4xi32>
  %x = call @e(%a) : (i32) -> i32
  return %r : i32
}
