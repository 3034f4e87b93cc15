// Once bufferized, what the loop carries may be the buffer that has been freed.

// EXPECT: unknown

func.func @f(%t: tensor<4xi32>, %x: i32, %p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a1 = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>
  cf.br ^l(%a1, %c0 : tensor<4xi32>, index)
^l(%u: tensor<4xi32>, %i: index):
  %n = arith.addi %i, %c1 : index
  %cc = arith.cmpi ult, %n, %c3 : index
  cf.cond_br %cc, ^l(%u, %n : tensor<4xi32>, index), ^e
^e:
  %y = tensor.extract %u[%c1] : tensor<4xi32>
  bufferization.dealloc_tensor %a1 : tensor<4xi32>
  return %y, %y : i32, i32
}

// -----

func.func @f(%t: tensor<4xi32>, %x: i32, %p: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a1 = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>
  cf.br ^l(%a1, %c0 : tensor<4xi32>, index)
^l(%u: tensor<4xi32>, %i: index):
  %n = arith.addi %i, %c1 : index
  %cc = arith.cmpi ult, %n, %c3 : index
  cf.cond_br %cc, ^l(%u, %n : tensor<4xi32>, index), ^e
^e:
  bufferization.dealloc_tensor %a1 : tensor<4xi32>
  %y = tensor.extract %u[%c1] : tensor<4xi32>
  return %y, %y : i32, i32
}
