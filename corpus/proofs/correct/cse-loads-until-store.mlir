// Loads are merged before the store but not across it.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(cse))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%a: memref<3xi32>, %b: memref<3xi32>, %k: index) -> i32 {
  %x = memref.load %a[%k] : memref<3xi32>
  %y = memref.load %a[%k] : memref<3xi32>
  %s = arith.muli %x, %y : i32
  memref.store %s, %b[%k] : memref<3xi32>
  %z = memref.load %a[%k] : memref<3xi32>
  %t = arith.muli %x, %y : i32
  %r = arith.addi %t, %z : i32
  return %r : i32
}

// -----

module {
  func.func @kernel(%arg0: memref<3xi32>, %arg1: memref<3xi32>, %arg2: index) -> i32 {
    %0 = memref.load %arg0[%arg2] : memref<3xi32>
    %1 = arith.muli %0, %0 : i32
    memref.store %1, %arg1[%arg2] : memref<3xi32>
    %2 = memref.load %arg0[%arg2] : memref<3xi32>
    %3 = arith.addi %1, %2 : i32
    return %3 : i32
  }
}
