// An input and a workspace of one call come to share their bytes. A callee that
// writes the workspace before it reads the input would notice.

// EXPECT: refuted (value)

func.func private @e(memref<4xi32>, memref<4xi32>) -> i32

func.func @k(%A: memref<4xi32>) -> i32 {
  %a = memref.alloc() : memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  %r = call @e(%a, %b) : (memref<4xi32>, memref<4xi32>) -> i32
  return %r : i32
}

// -----

func.func private @e(memref<4xi32>, memref<4xi32>) -> i32

func.func @k(%A: memref<4xi32>) -> i32 {
  %a = memref.alloc() : memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %r = call @e(%a, %a) : (memref<4xi32>, memref<4xi32>) -> i32
  return %r : i32
}
