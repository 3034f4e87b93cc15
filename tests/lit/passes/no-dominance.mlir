// Where dominance is not enforced, an op may use its own result.
// DEFINE: %{run} = memproof-opt --allow-unregistered-dialect %s
// RUN: %{run} --thread-tokens | FileCheck %s
// RUN: %{run} --merge-allocs | FileCheck %s
// RUN: %{run} --tile-to-memref | FileCheck %s
// RUN: %{run} --copy-to-subview | FileCheck %s
// RUN: %{run} --promote-to-shared | FileCheck %s
// RUN: %{run} --unroll-loops | FileCheck %s
// RUN: %{run} --fold-constants | FileCheck %s
// RUN: %{run} --hoist-invariants | FileCheck %s
// RUN: %{run} --reduce-strength | FileCheck %s
// RUN: %{run} --remove-dead-code | FileCheck %s
// RUN: %{run} --copy-to-subview=remarks 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

// CHECK-LABEL: @unreachable
// CHECK-NEXT: return
// CHECK-NEXT: }
func.func @unreachable() {
  return
^dead:
  %m = memref.cast %m : memref<4xi32> to memref<4xi32>
  %t = memref.alloc() : memref<4xi32>
  memref.copy %m, %t : memref<4xi32> to memref<4xi32>
  return
}

// CHECK-LABEL: @unreachable_in_region
// CHECK-NOT: memref.cast
// CHECK: return
func.func @unreachable_in_region() {
  scf.execute_region {
    scf.yield
  ^dead:
    %a = memref.cast %b : memref<4xi32> to memref<4xi32>
    %b = memref.cast %a : memref<4xi32> to memref<4xi32>
    %t = memref.alloc() : memref<4xi32>
    memref.copy %a, %t : memref<4xi32> to memref<4xi32>
    cf.br ^dead
  }
  return
}

// CHECK-LABEL: @graph
// CHECK: %[[M:.*]] = memref.cast %[[M]]
// CHECK: memref.copy %[[M]]
// WHY: function skipped: 'memref.cast' is used before it is defined
func.func @graph() {
  "other.graph"() ({
    %m = memref.cast %m : memref<4xi32> to memref<4xi32>
    %t = memref.alloc() : memref<4xi32>
    memref.copy %m, %t : memref<4xi32> to memref<4xi32>
    "other.end"() : () -> ()
  }) : () -> ()
  return
}
