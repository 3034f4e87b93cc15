// RUN: memproof-opt %s --split-input-file --verify-diagnostics

func.func @rank(%A: memref<8x8xi32>, %i: index) {
  // expected-error @below {{has a tile of rank 1 but a memref of rank 2}}
  %a = tile.load %A[%i, %i] : memref<8x8xi32> -> tensor<4xi32>
  return
}

// -----

func.func @offsets(%A: memref<8xi32>, %i: index) {
  // expected-error @below {{needs 1 offsets, but has 2}}
  %a = tile.load %A[%i, %i] : memref<8xi32> -> tensor<4xi32>
  return
}

// -----

func.func @extents(%A: memref<8xi32>, %i: index, %v: tensor<4xi32>) {
  // expected-error @below {{needs 1 extents, but has 2}}
  tile.store %v, %A[%i] extent [%i, %i] : tensor<4xi32>, memref<8xi32>
  return
}

// -----

func.func @elements(%A: memref<8xi8>, %at: tensor<4xindex>) {
  // expected-error @below {{has a tile of 'i32' but a memref of 'i8'}}
  %a = tile.gather %A[%at] : memref<8xi8> -> tensor<4xi32>
  return
}

// -----

func.func @padding(%A: memref<8xi32>, %i: index, %pad: i8) {
  // expected-error @below {{pads a tile of 'i32' with a value of type 'i8'}}
  %a = tile.load %A[%i] extent [%i] other(%pad : i8) : memref<8xi32> -> tensor<4xi32>
  return
}

// -----

func.func @mixed_forms(%A: memref<8xi32>, %i: index) {
  %root = tile.make_token
  // expected-note @below {{this access takes one}}
  %v, %t = tile.load %A[%i] after %root : memref<8xi32> -> tensor<4xi32>
  // expected-error @below {{either all take one or none does}}
  tile.store %v, %A[%i] : tensor<4xi32>, memref<8xi32>
  return
}

// -----

// expected-error @below {{'memproof.alias_groups' on argument 0 must be a list of integers}}
func.func @groups(%A: memref<8xi32> {memproof.alias_groups = 1}) { return }

// -----

// expected-error @below {{'memproof.self_overlap' on argument 0 needs a memref}}
func.func @scalar(%x: i32 {memproof.self_overlap}) { return }

// -----

// expected-warning @below {{unknown attribute 'memproof.alias_group'}}
func.func @misspelt(%A: memref<8xi32> {memproof.alias_group = [0]}) { return }

// -----

func.func @wrap_dimension(%A: memref<8xi32>, %i: index) {
  // expected-error @below {{wraps dimension 1 of a memref of rank 1}}
  %a = tile.load_wrapped %A[%i] wrap 1 : memref<8xi32> -> tensor<4xi32>
  return
}

// -----

func.func @negative_wrap_dimension(%A: memref<8xi32>, %i: index, %v: tensor<4xi32>) {
  // expected-error @below {{wraps dimension -1 of a memref of rank 1}}
  tile.store_wrapped %v, %A[%i] wrap -1 : tensor<4xi32>, memref<8xi32>
  return
}

// -----

func.func @token_in_one_arm(%A: memref<i32>, %c: i1, %root: !tile.token) {
  scf.if %c {
    scf.if %c {
      // expected-note @below {{this access takes one}}
      %a, %done = tile.load %A[] after %root : memref<i32> -> tensor<i32>
    }
  } else {
    // expected-error @below {{takes no token}}
    %a = tile.load %A[] : memref<i32> -> tensor<i32>
  }
  return
}
