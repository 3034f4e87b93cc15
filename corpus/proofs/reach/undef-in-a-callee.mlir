// Each call gives another undef.

// EXPECT: refuted (value)

func.func @f() -> (i32) {
  %z = arith.constant 0 : i32
  return %z : i32
}

// -----

func.func private @g() -> i32 {
  %u = "llvm.mlir.undef"() : () -> i32
  return %u : i32
}
func.func @f() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    %u = func.call @g() : () -> i32
    memref.store %u, %m[%i] : memref<2xi32>
  }
  %a = memref.load %m[%c0] : memref<2xi32>
  %b = memref.load %m[%c1] : memref<2xi32>
  %d = arith.subi %a, %b : i32
  return %d : i32
}
