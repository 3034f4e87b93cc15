// A copy cannot stand for an argument that is returned.

// EXPECT: unsupported with --alias=none

func.func @f(%m: memref<4xi4> {llvm.noalias}, %c: i1, %o: memref<4xi4>) -> (memref<4xi4>) {
  %r = arith.select %c, %m, %o : memref<4xi4>
  return %r : memref<4xi4>
}

// -----

func.func @f(%m: memref<2xi8> {llvm.noalias}, %c: i1, %o: memref<4xi4>) -> (memref<4xi4>) {
  return %o : memref<4xi4>
}
