// RUN: split-file %s %t && cd %t

// RUN: %exits-3 memproof check k.mlir | grep "the op 'my.scale' is not supported"
// RUN: memproof check k.mlir -p cse --ops ops.mlir | FileCheck %s --check-prefix=RIGHT
// RIGHT:     @k: proved
// RIGHT-DAG: 'my.fill' means what its model at ops.mlir:1:1 says
// RIGHT-DAG: 'my.scale' means what its model at ops.mlir:5:1 says
// RUN: memproof check k.mlir lowered.mlir --ops ops.mlir --json | grep "'my.fill' means"
// RUN: %exits-1 memproof check k.mlir --tool "sed 's/factor = 3/factor = 4/'" --ops ops.mlir | grep 'refuted (value)'
// RUN: memproof run k.mlir --ops ops.mlir --arg 0 --arg 2 | grep '6, 6, 6, 6'
// RUN: memproof list ops --ops ops.mlir | grep my.scale
// RUN: memproof reduce k.mlir --tool "sed 's/factor = 3/factor = 4/'" --ops ops.mlir -o - | grep my.scale

// The first model that covers the attributes and the types is used.
// RUN: sed 's/i32/i64/g' k.mlir | sed /my.fill/d | memproof check - --ops ops.mlir | grep 'its model at ops.mlir:9:1'
// RUN: sed 's/factor = 3 : i32/&, saturates/' k.mlir | %exits-3 memproof check - --ops ops.mlir \
// RUN:   | grep "whose attribute 'saturates' no model covers"

// A model may use others, and one without a body is an external call.
// RUN: memproof check nested.mlir nested.mlir --ops ops.mlir | grep "'my.scale' means"
// RUN: sed /my.log/d nested.mlir | %exits-1 memproof check nested.mlir - --ops ops.mlir | grep 'external calls'

// A modelled op is no fence, and does not stand in for a token.
// RUN: memproof check tokens.mlir --ops ops.mlir
// RUN: sed 's/after %%first/after %%root/' tokens.mlir | %exits-1 memproof check tokens.mlir - --ops ops.mlir | grep 'refuted (race)'

// A global that a model only declares is the kernel's.
// RUN: memproof check counts.mlir counts-lowered.mlir --ops ops.mlir
// RUN: sed /my.reset/d counts.mlir | %exits-1 memproof check counts.mlir - --ops ops.mlir | grep 'refuted (value)'

// Models without bodies are different functions, whatever their names.
// RUN: sed 's/my.log"(%%y) {tag = "y"}/my.trace"(%%y)/' nested.mlir \
// RUN:   | %exits-1 memproof check nested.mlir - --ops ops.mlir | grep 'another function'

// RUN: sed 's/4xi32/2x2xi32/' k.mlir > square.mlir
// RUN: %exits-2 memproof check square.mlir --ops ops.mlir 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: %exits-2 memproof check square.mlir -p cse --ops ops.mlir 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: %exits-2 memproof run square.mlir --arg 0 --arg 0 --ops ops.mlir 2>&1 | FileCheck %s --check-prefix=MISFIT
// MISFIT:      square.mlir:3:3: no model of 'my.fill' fits its types
// MISFIT-NEXT: ops.mlir:1:1: note: operand 0 is memref<2x2xi32>, but the model takes memref<?xi32>

// RUN: %exits-2 memproof check k.mlir --ops k.mlir 2>&1 | grep 'k.mlir:1:1: the model @k is not named after an op'
// RUN: %exits-2 memproof check k.mlir --ops ops.mlir --ops ops.mlir 2>&1 | grep "'my.fill' has a meaning already"
// RUN: sed 's/@my.fill/@memref.copy/' ops.mlir > ours.mlir
// RUN: %exits-2 memproof check k.mlir --ops ours.mlir 2>&1 | grep "'memref.copy' has a meaning already"
// RUN: sed 's/takes/take/' ops.mlir > misspelt.mlir
// RUN: %exits-2 memproof check k.mlir --ops misspelt.mlir 2>&1 | grep "misspelt.mlir:5:1: .* cannot have this 'take'"
// RUN: %exits-2 memproof check k.mlir --ops missing.mlir

//--- ops.mlir
func.func @my.fill(%buffer: memref<?xi32>, %value: i32) {
  linalg.fill ins(%value : i32) outs(%buffer : memref<?xi32>)
  return
}
func.func @my.scale(%x: i32, %factor: i32) -> i32 attributes {takes = ["factor"]} {
  %y = arith.muli %x, %factor : i32
  return %y : i32
}
func.func @wide(%x: i64, %factor: i64) -> i64 attributes {op = "my.scale", takes = ["factor"]} {
  %y = arith.muli %x, %factor : i64
  return %y : i64
}
func.func @my.double(%x: i32) -> i32 attributes {when = {kind = "wrapping"}} {
  %y = call @helper(%x) : (i32) -> i32
  return %y : i32
}
func.func private @helper(%x: i32) -> i32 {
  %y = "my.scale"(%x) {factor = 2 : i32} : (i32) -> i32
  return %y : i32
}
func.func private @my.log(i32) attributes {ignores = ["tag"]}
func.func private @log(i32) attributes {op = "my.trace"}
memref.global "private" @count : memref<i32>
func.func @my.reset() {
  %zero = arith.constant 0 : i32
  %count = memref.get_global @count : memref<i32>
  memref.store %zero, %count[] : memref<i32>
  return
}
//--- tokens.mlir
func.func @k(%A: memref<1xi32>, %v: tensor<1xi32>, %w: tensor<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %first = tile.store %v, %A[%c0] after %root : tensor<1xi32>, memref<1xi32>
  %y = "my.double"(%x) <{kind = "wrapping"}> : (i32) -> i32
  %second = tile.store %w, %A[%c0] after %first : tensor<1xi32>, memref<1xi32>
  return
}
//--- counts.mlir
memref.global @count : memref<i32> = dense<5>
func.func @k() {
  "my.reset"() : () -> ()
  return
}
//--- counts-lowered.mlir
memref.global @count : memref<i32> = dense<5>
func.func @k() {
  %count = memref.get_global @count : memref<i32>
  %zero = arith.constant 0 : i32
  memref.store %zero, %count[] : memref<i32>
  return
}
//--- k.mlir
func.func @k(%A: memref<4xi32>, %x: i32) {
  %y = "my.scale"(%x) {factor = 3 : i32} : (i32) -> i32
  "my.fill"(%A, %y) : (memref<4xi32>, i32) -> ()
  %z = "my.scale"(%x) {factor = 3 : i32} : (i32) -> i32
  return
}
//--- lowered.mlir
func.func @k(%A: memref<4xi32>, %x: i32) {
  %twice = arith.addi %x, %x : i32
  %y = arith.addi %twice, %x : i32
  affine.for %i = 0 to 4 {
    affine.store %y, %A[%i] : memref<4xi32>
  }
  return
}
//--- nested.mlir
func.func private @helper(%x: i32) -> i32 {
  return %x : i32
}
func.func @k(%x: i32) -> i32 {
  %y = "my.double"(%x) <{kind = "wrapping"}> : (i32) -> i32
  "my.log"(%y) {tag = "y"} : (i32) -> ()
  %z = call @helper(%y) : (i32) -> i32
  return %z : i32
}
