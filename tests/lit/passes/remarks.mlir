// RUN: split-file %s %t
// RUN: memproof-opt --thread-tokens=remarks --verify-diagnostics %t/tokens.mlir
// RUN: memproof-opt --merge-allocs=remarks --verify-diagnostics %t/arena.mlir
// RUN: memproof-opt --tile-to-memref=remarks --verify-diagnostics %t/tiles.mlir
// RUN: memproof-opt --copy-to-subview=remarks --verify-diagnostics %t/copies.mlir

// Without the option, the passes are quiet.
// RUN: memproof-opt --merge-allocs %t/arena.mlir 2>&1 | FileCheck %s --implicit-check-not=remark:
// CHECK: @dynamic_size

//--- tokens.mlir
func.func private @external()

// expected-remark @+1 {{no tokens threaded: 'func.call' may access memory}}
func.func @call(%A: memref<i32>) {
  %a = tile.load %A[] : memref<i32> -> tensor<i32>
  // expected-note @+1 {{see here}}
  call @external() : () -> ()
  return
}

// expected-remark @+1 {{is already in token form}}
func.func @threaded(%A: memref<i32>) {
  %root = tile.make_token
  %a, %t = tile.load %A[] after %root : memref<i32> -> tensor<i32>
  return
}

//--- arena.mlir
func.func @dynamic_size(%n: index) {
  // expected-remark @+1 {{is not a dense buffer of scalars of static shape}}
  %x = memref.alloc(%n) : memref<?xi32>
  return
}

func.func @reinterpreted() {
  // expected-remark @+1 {{'memref.reinterpret_cast' could reach the whole arena}}
  %x = memref.alloc() : memref<4xi32>
  // expected-note @+1 {{see here}}
  %y = memref.reinterpret_cast %x to offset: [0], sizes: [2], strides: [1] : memref<4xi32> to memref<2xi32>
  return
}

//--- tiles.mlir
// expected-remark @+1 {{tiles not lowered: 'tile.atomic_rmw' is on 'index'}}
func.func @atomic(%A: memref<index>) {
  %one = arith.constant dense<1> : tensor<1xindex>
  // expected-note @+1 {{see here}}
  %old = tile.atomic_rmw add relaxed %one, %A[] : tensor<1xindex>, memref<index>
  return
}

// expected-remark @+1 {{has a tensor or a token in its signature}}
func.func @returns_a_tile(%A: memref<i32>) -> tensor<i32> {
  %a = tile.load %A[] : memref<i32> -> tensor<i32>
  return %a : tensor<i32>
}

//--- copies.mlir
func.func @barrier(%A: memref<i32>) -> i32 {
  %t = memref.alloc() : memref<i32>
  // expected-remark @+1 {{copy kept: 'gpu.barrier' may let the source change}}
  memref.copy %A, %t : memref<i32> to memref<i32>
  // expected-note @+1 {{see here}}
  gpu.barrier
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}

func.func @conditional_copy(%A: memref<i32>, %c: i1) -> i32 {
  %t = memref.alloc() : memref<i32>
  scf.if %c {
    // expected-remark @+1 {{'memref.load' does not always follow the copy}}
    memref.copy %A, %t : memref<i32> to memref<i32>
  }
  // expected-note @+1 {{see here}}
  %v = memref.load %t[] : memref<i32>
  return %v : i32
}
