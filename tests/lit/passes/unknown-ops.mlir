// An op that nothing is known of may do anything, and its regions may be empty.
// RUN: memproof-opt --allow-unregistered-dialect --kernel-O2 %s | FileCheck %s

// CHECK-LABEL: @unknown
// CHECK: scf.for
// CHECK-NEXT: "other.region"
// CHECK: memref.load
func.func @unknown(%A: memref<index>) {
  %c1 = arith.constant 1 : index
  %n = "other.value"() : () -> index
  scf.for %i = %c1 to %n step %c1 {
    "other.region"() ({ ^empty: }, { }) : () -> ()
    %a = memref.load %A[] : memref<index>
    "other.use"(%a) : (index) -> ()
  }
  return
}
