// The lock's state is an input, so a proof cannot see that spinning changes
// nothing. Schedules that spin past the bound must not take their inputs with them.
// RUN: split-file %s %t && cd %t
// RUN: %exits-1 memproof check waits.mlir wrong.mlir | FileCheck %s
// RUN: %exits-1 memproof check waits.mlir wrong.mlir --no-shortcuts | FileCheck %s
// CHECK: refuted (value)
// CHECK: %x : i32 = 123456

//--- waits.mlir
func.func @k(%state: i32, %x: i32) -> i32 {
  %Flag = memref.alloca() : memref<i32>
  memref.store %state, %Flag[] : memref<i32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.forall (%t) in (2) {
    %sender = arith.cmpi eq, %t, %c0 : index
    scf.if %sender {
      %old = memref.atomic_rmw assign %one, %Flag[] : (i32, memref<i32>) -> i32
    } else {
      scf.while : () -> () {
        %seen = memref.atomic_rmw ori %zero, %Flag[] : (i32, memref<i32>) -> i32
        %again = arith.cmpi eq, %seen, %zero : i32
        scf.condition(%again)
      } do {
        scf.yield
      }
    }
  }
  return %x : i32
}
//--- wrong.mlir
func.func @k(%state: i32, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %magic = arith.constant 123456 : i32
  %waited = arith.cmpi eq, %state, %zero : i32
  %hit = arith.cmpi eq, %x, %magic : i32
  %both = arith.andi %waited, %hit : i1
  %r = arith.select %both, %zero, %x : i32
  return %r : i32
}
