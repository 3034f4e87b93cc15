// A relaxed load does not bring the data with it.

// EXPECT: refuted (race) with --grid 2
// EXPECT: refuted (order)

func.func @k(%data: memref<1xi32> {llvm.noalias}, %flag: memref<1xi32> {llvm.noalias}, %out: memref<1xi32> {llvm.noalias}) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %id = tile.block_id 0
  %zero = arith.constant 0 : i32
  %is_first = arith.cmpi eq, %id, %zero : i32
  scf.if %is_first {
    tile.store %one, %data[%c0] : tensor<1xi32>, memref<1xi32>
    tile.atomic_store release %one, %flag[%at] : tensor<1xi32>, memref<1xi32>
  } else {
    %seen = tile.atomic_load acquire %flag[%at] : memref<1xi32> -> tensor<1xi32>
    %lane = tensor.extract %seen[%c0] : tensor<1xi32>
    %is_set = arith.cmpi ne, %lane, %zero : i32
    scf.if %is_set {
      %x = tile.load %data[%c0] : memref<1xi32> -> tensor<1xi32>
      tile.store %x, %out[%c0] : tensor<1xi32>, memref<1xi32>
    }
  }
  return
}

// -----

func.func @k(%data: memref<1xi32> {llvm.noalias}, %flag: memref<1xi32> {llvm.noalias}, %out: memref<1xi32> {llvm.noalias}) attributes {tile.kernel} {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %one = arith.constant dense<1> : tensor<1xi32>
  %id = tile.block_id 0
  %zero = arith.constant 0 : i32
  %is_first = arith.cmpi eq, %id, %zero : i32
  scf.if %is_first {
    tile.store %one, %data[%c0] : tensor<1xi32>, memref<1xi32>
    tile.atomic_store release %one, %flag[%at] : tensor<1xi32>, memref<1xi32>
  } else {
    %seen = tile.atomic_load relaxed %flag[%at] : memref<1xi32> -> tensor<1xi32>
    %lane = tensor.extract %seen[%c0] : tensor<1xi32>
    %is_set = arith.cmpi ne, %lane, %zero : i32
    scf.if %is_set {
      %x = tile.load %data[%c0] : memref<1xi32> -> tensor<1xi32>
      tile.store %x, %out[%c0] : tensor<1xi32>, memref<1xi32>
    }
  }
  return
}
