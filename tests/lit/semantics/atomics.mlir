// RUN: split-file %s %t && cd %t

// A lock orders what it guards, but only if it acquires and releases.
// RUN: memproof check lock.mlir | FileCheck %s --check-prefix=PROVED
// RUN: memproof run lock.mlir --arg 5 | FileCheck %s --check-prefix=COUNTED
// COUNTED: %Count = [8]
// RUN: sed 's/cas acquire/cas relaxed/' lock.mlir | %exits-1 memproof check - | FileCheck %s --check-prefix=RACE
// RUN: sed 's/xchg release/xchg relaxed/' lock.mlir | %exits-1 memproof check - | FileCheck %s --check-prefix=RACE
// RUN: sed '/xchg release/d' lock.mlir | %exits-1 memproof check - | FileCheck %s --check-prefix=SPINS
// SPINS: error: loop that never ends
// RUN: memproof check lock.mlir --max-schedules 2 | FileCheck %s --check-prefix=BOUND
// BOUND: @k: bounded (the first 2 schedules)

// Store buffering: with relaxed atomics both threads can read 0.
// RUN: sed 's/relaxed/acq_rel/' buffering.mlir > fenced.mlir
// RUN: memproof check fenced.mlir | FileCheck %s --check-prefix=PROVED
// RUN: %exits-1 memproof check buffering.mlir | FileCheck %s --check-prefix=BOTH-ZERO
// BOTH-ZERO: @k: refuted (undefined)
// BOTH-ZERO: ub.unreachable

// Lanes run in any order, which only shows if they do not commute.
// RUN: memproof check lanes.mlir lanes.mlir | FileCheck %s --check-prefix=PROVED
// RUN: memproof check lanes.mlir last-lane.mlir | FileCheck %s --check-prefix=PROVED
// RUN: %exits-1 memproof check last-lane.mlir lanes.mlir | FileCheck %s --check-prefix=VALUE
// RUN: sed 's/after %%t1/after %%root/' exchanges.mlir | %exits-1 memproof check exchanges.mlir - \
// RUN:   | FileCheck %s --check-prefix=VALUE
// VALUE: refuted (value)

// Another block may be watching.
// RUN: memproof check publish.mlir -p thread-tokens | FileCheck %s --check-prefix=PROVED
// RUN: sed 's/release/relaxed/' publish.mlir > relaxed.mlir
// RUN: memproof check relaxed.mlir publish.mlir | FileCheck %s --check-prefix=PROVED
// RUN: %exits-1 memproof check publish.mlir relaxed.mlir | FileCheck %s --check-prefix=WEAKENED
// WEAKENED: refuted (order)
// WEAKENED: dropped or weakened this release of %Flag[0]
// RUN: %exits-1 memproof check publish.mlir unordered.mlir | FileCheck %s --check-prefix=CROSSED
// CROSSED: refuted (order)
// CROSSED: this access to %Data[0] is not ordered before the release

// PROVED: @k: proved
// RACE: @k: refuted (race)

//--- lock.mlir
func.func @k(%Count: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %lock = memref.alloc() : memref<1xi32>
  tile.store %zero, %lock[%c0] : tensor<1xi32>, memref<1xi32>
  scf.forall (%t) in (3) {
    scf.while : () -> () {
      %old = tile.atomic_cas acquire %zero, %one, %lock[%at] : tensor<1xi32>, memref<1xi32>
      %taken = arith.trunci %old : tensor<1xi32> to tensor<1xi1>
      %again = tensor.extract %taken[%c0] : tensor<1xi1>
      scf.condition(%again)
    } do {
      scf.yield
    }
    %n = tile.load %Count[%c0] : memref<1xi32> -> tensor<1xi32>
    %m = arith.addi %n, %one : tensor<1xi32>
    tile.store %m, %Count[%c0] : tensor<1xi32>, memref<1xi32>
    %was = tile.atomic_rmw xchg release %zero, %lock[%at] : tensor<1xi32>, memref<1xi32>
  }
  return
}
//--- buffering.mlir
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
    %a = tile.atomic_rmw xchg relaxed %yes, %flags[%ours] : tensor<1xi1>, memref<2xi1>
    %b = tile.atomic_rmw or relaxed %no, %flags[%theirs] : tensor<1xi1>, memref<2xi1>
    tile.store %b, %seen[%t] : tensor<1xi1>, memref<2xi1>
  }
  %x = memref.load %seen[%c0] : memref<2xi1>
  %y = memref.load %seen[%c1] : memref<2xi1>
  %either = arith.ori %x, %y : i1
  cf.cond_br %either, ^end, ^neither
^neither:
  ub.unreachable
^end:
  return
}
//--- lanes.mlir
func.func @k(%A: memref<1xi32>) {
  %at = arith.constant dense<0> : tensor<2xindex>
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %old = tile.atomic_rmw xchg relaxed %v, %A[%at] : tensor<2xi32>, memref<1xi32>
  return
}
//--- last-lane.mlir
func.func @k(%A: memref<1xi32>) {
  %at = arith.constant dense<0> : tensor<1xindex>
  %two = arith.constant dense<2> : tensor<1xi32>
  %old = tile.atomic_rmw xchg relaxed %two, %A[%at] : tensor<1xi32>, memref<1xi32>
  return
}
//--- exchanges.mlir
func.func @k(%A: memref<1xi32>, %x: tensor<1xi32>, %y: tensor<1xi32>) {
  %at = arith.constant dense<0> : tensor<1xindex>
  %root = tile.make_token
  %a, %t1 = tile.atomic_rmw xchg relaxed %x, %A[%at] after %root : tensor<1xi32>, memref<1xi32>
  %b, %t2 = tile.atomic_rmw xchg relaxed %y, %A[%at] after %t1 : tensor<1xi32>, memref<1xi32>
  return
}
//--- publish.mlir
func.func @k(%Data: memref<1xi32> {llvm.noalias}, %Flag: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  tile.store %v, %Data[%c0] : tensor<1xi32>, memref<1xi32>
  %old = tile.atomic_rmw xchg release %v, %Flag[%at] : tensor<1xi32>, memref<1xi32>
  return
}
//--- unordered.mlir
func.func @k(%Data: memref<1xi32> {llvm.noalias}, %Flag: memref<1xi32>, %v: tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<0> : tensor<1xindex>
  %root = tile.make_token
  %t1 = tile.store %v, %Data[%c0] after %root : tensor<1xi32>, memref<1xi32>
  %old, %t2 = tile.atomic_rmw xchg release %v, %Flag[%at] after %root : tensor<1xi32>, memref<1xi32>
  return
}
