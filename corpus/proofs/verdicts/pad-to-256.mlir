// The pad always has 256 cells, and the source is defined.

// EXPECT: proved with --alias=none
// EXPECT: bounded with --alias=none --bounded

func.func @f(%x: f32, %n: index, %t: tensor<?xf32>) -> tensor<?xf32> {
  %rest = affine.apply affine_map<(d0) -> (256 - d0)>(%n)
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %p = tensor.pad %s low[0] high[%rest] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %p : tensor<?xf32>
}

// -----

#map = affine_map<()[s0] -> (-s0 + 256)>
module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: tensor<?xf32>) -> tensor<?xf32> {
    %0 = affine.apply #map()[%arg1]
    %extracted_slice = tensor.extract_slice %arg2[0] [%arg1] [1] : tensor<?xf32> to tensor<?xf32>
    %padded = tensor.pad %extracted_slice low[0] high[%0] {
    ^bb0(%arg3: index):
      tensor.yield %arg0 : f32
    } : tensor<?xf32> to tensor<?xf32>
    return %padded : tensor<?xf32>
  }
}
