// The declaration promises noalias, and the target passes one buffer twice.

// EXPECT: refuted (undefined)

func.func private @e(memref<4xi32> {llvm.noalias}, memref<4xi32> {llvm.noalias})

func.func @k() {
  %a = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  call @e(%a, %b) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}

// -----

func.func private @e(memref<4xi32> {llvm.noalias}, memref<4xi32> {llvm.noalias})

func.func @k() {
  %a = memref.alloc() : memref<4xi32>
  call @e(%a, %a) : (memref<4xi32>, memref<4xi32>) -> ()
  return
}
