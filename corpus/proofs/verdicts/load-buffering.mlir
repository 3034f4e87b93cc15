// Each thread reads one cell and then sets the other. Relaxed atomics may pass
// each other, so both threads may read 1, though no interleaving shows that.

// EXPECT: unknown

func.func @k() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0> : tensor<2xi1>
  %no = arith.constant dense<0> : tensor<1xi1>
  %yes = arith.constant dense<1> : tensor<1xi1>
  %flags = memref.alloc() : memref<2xi1>
  %seen = memref.alloc() : memref<2xi1>
  tile.store %zeros, %flags[%c0] : tensor<2xi1>, memref<2xi1>
  scf.forall (%t) in (2) {
    %other = arith.subi %c1, %t : index
    %ours = tensor.splat %t : tensor<1xindex>
    %theirs = tensor.splat %other : tensor<1xindex>
    %a = tile.atomic_rmw or relaxed %no, %flags[%theirs] : tensor<1xi1>, memref<2xi1>
    tile.store %a, %seen[%t] : tensor<1xi1>, memref<2xi1>
    %b = tile.atomic_rmw xchg relaxed %yes, %flags[%ours] : tensor<1xi1>, memref<2xi1>
  }
  %x = memref.load %seen[%c0] : memref<2xi1>
  %y = memref.load %seen[%c1] : memref<2xi1>
  %both = arith.andi %x, %y : i1
  cf.cond_br %both, ^never, ^end
^never:
  ub.unreachable
^end:
  return
}
