// RUN: memproof-opt --thread-tokens=remarks --verify-diagnostics %s

func.func @overlapping_tiles(%A: memref<4xi32>, %v: tensor<2xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    // expected-remark @+1 {{ordered across iterations: 'tile.store' may touch a cell of another iteration}}
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

func.func @aliasing_load(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %n step %c2 {
    // expected-note @+1 {{see here}}
    %b = tile.load %B[%i] : memref<4xi32> -> tensor<2xi32>
    // expected-remark @+1 {{'tile.load' may touch the same memory}}
    tile.store %b, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// Trips that are 2^62 apart would have the same offset, with none in between
// out of bounds.
func.func @unbounded_and_masked(%A: memref<?xi32>, %v: tensor<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %offset = arith.muli %i, %c4 : index
    // expected-remark @+1 {{has an index that may wrap around}}
    tile.store %v, %A[%offset] extent [%n] : tensor<4xi32>, memref<?xi32>
  }
  // A trip count that comes from a division is bounded.
  %tiles = arith.ceildivsi %n, %c4 : index
  scf.for %i = %c0 to %tiles step %c1 {
    %offset = arith.muli %i, %c4 : index
    tile.store %v, %A[%offset] extent [%n] : tensor<4xi32>, memref<?xi32>
  }
  return
}
