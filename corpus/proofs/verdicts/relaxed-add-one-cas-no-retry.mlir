// The compare-and-swap fails if another thread comes between it and the read.

// OPTIONS: --alias=none
// EXPECT: unknown

func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %k: index) {
  %c0 = arith.constant 0 : index
  %i1 = arith.constant 1 : i32
  %n = memref.dim %B, %c0 : memref<?xi32>
  %x = tensor.splat %k : tensor<1xindex>
  %o = tensor.splat %i1 : tensor<1xi32>
  %p = tile.atomic_rmw add relaxed %o, %B[%x] : tensor<1xi32>, memref<?xi32>
  return
}

// -----

func.func @f(%A: memref<?xi32>, %B: memref<?xi32>, %k: index) {
  %c0 = arith.constant 0 : index
  %i0 = arith.constant 0 : i32
  %i1 = arith.constant 1 : i32
  %n = memref.dim %B, %c0 : memref<?xi32>
  %x = tensor.splat %k : tensor<1xindex>
  %o = tensor.splat %i1 : tensor<1xi32>
  %z = tensor.splat %i0 : tensor<1xi32>
  %p = tile.atomic_rmw add relaxed %z, %B[%x] : tensor<1xi32>, memref<?xi32>
  %w = arith.addi %p, %o : tensor<1xi32>
  %q = tile.atomic_cas relaxed %p, %w, %B[%x] : tensor<1xi32>, memref<?xi32>
  return
}
