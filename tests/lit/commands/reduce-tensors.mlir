// A bufferization that loses a copy. The signature changes from tensors to
// memrefs, so each candidate has to be paired with its result as `check` would.
//
// RUN: memproof reduce %s -o %t.mlir --json \
// RUN:   --tool "mlir-opt --one-shot-bufferize=bufferize-function-boundaries | sed '/memref.copy %%arg/d'" \
// RUN: | FileCheck %s
// RUN: not grep arith.muli %t.mlir

// CHECK: "kind": "value"
// CHECK: "ops": {{[1-4]}},
// CHECK: "original_ops": 7,
func.func @kernel(%t: tensor<2xi32>, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %j1 = arith.muli %x, %x : i32
  %j2 = arith.addi %j1, %x : i32
  %j3 = arith.xori %j2, %j1 : i32
  %j4 = arith.subi %j3, %x : i32
  %u = tensor.insert %j4 into %t[%c0] : tensor<2xi32>
  %a = tensor.extract %t[%c0] : tensor<2xi32>
  %b = tensor.extract %u[%c1] : tensor<2xi32>
  return %a, %b : i32, i32
}
