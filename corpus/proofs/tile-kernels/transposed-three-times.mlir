// Moving lanes costs nothing, so this holds for any sizes and trips.

// EXPECT: proved

func.func @k(%A: memref<?x?xf32> {llvm.noalias}, %B: memref<?x?xf32> {llvm.noalias}, %n: i32) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %first = arith.constant 0 : i32
  %step = arith.constant 32 : i32
  %zero = arith.constant dense<0.0> : tensor<32x32xf32>
  %total = scf.for %i = %first to %n step %step iter_args(%sum = %zero) -> tensor<32x32xf32> : i32 {
    %k = arith.index_cast %i : i32 to index
    %a = tile.load %A[%c0, %k] : memref<?x?xf32> -> tensor<32x32xf32>
    %b = tile.rearrange %a by affine_map<(i, j) -> (j, i)> : tensor<32x32xf32> -> tensor<32x32xf32>
    %next = tile.mma %a, %b, %sum : tensor<32x32xf32>, tensor<32x32xf32>, tensor<32x32xf32>
    scf.yield %next : tensor<32x32xf32>
  }
  tile.store %total, %B[%c0, %c0] : tensor<32x32xf32>, memref<?x?xf32>
  return
}

// -----

func.func @k(%A: memref<?x?xf32> {llvm.noalias}, %B: memref<?x?xf32> {llvm.noalias}, %n: i32) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %first = arith.constant 0 : i32
  %step = arith.constant 32 : i32
  %zero = arith.constant dense<0.0> : tensor<32x32xf32>
  %total = scf.for %i = %first to %n step %step iter_args(%sum = %zero) -> tensor<32x32xf32> : i32 {
    %k = arith.index_cast %i : i32 to index
    %a = tile.load %A[%c0, %k] : memref<?x?xf32> -> tensor<32x32xf32>
    %x = tile.rearrange %a by affine_map<(i, j) -> (j, i)> : tensor<32x32xf32> -> tensor<32x32xf32>
    %y = tile.rearrange %x by affine_map<(i, j) -> (j, i)> : tensor<32x32xf32> -> tensor<32x32xf32>
    %b = tile.rearrange %y by affine_map<(i, j) -> (j, i)> : tensor<32x32xf32> -> tensor<32x32xf32>
    %next = tile.mma %a, %b, %sum : tensor<32x32xf32>, tensor<32x32xf32>, tensor<32x32xf32>
    scf.yield %next : tensor<32x32xf32>
  }
  tile.store %total, %B[%c0, %c0] : tensor<32x32xf32>, memref<?x?xf32>
  return
}
