// A slice outside its tensor is harmless until it is used.

// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %at: index, %c: i1, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = scf.if %c -> i32 {
    %s = tensor.extract_slice %t[%at] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %x = tensor.extract %s[%c0] : tensor<2xi32>
    scf.yield %x : i32
  } else {
    scf.yield %v : i32
  }
  return %r : i32
}
// -----
func.func @k(%t: tensor<4xi32>, %at: index, %c: i1, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[%at] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %r = scf.if %c -> i32 {
    %x = tensor.extract %s[%c0] : tensor<2xi32>
    scf.yield %x : i32
  } else {
    scf.yield %v : i32
  }
  return %r : i32
}
