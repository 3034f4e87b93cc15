// RUN: rm -rf %t && split-file %s %t && cd %t

// The pipeline is cut down to the guilty pass, whose direct input is reduced.
// The overlap that the failure needs stays, and any other is ruled out.
// DEFINE: %{plugin} = --load-pass-plugin=%plugins/ExamplePlugin.so
// RUN: memproof reduce overlap.mlir -p cse,example-forward-stores,canonicalize %{plugin} -o small.mlir --json 2> progress | FileCheck %s --check-prefix=JSON
// JSON: "complete": true
// JSON: "fails": true
// JSON: "format": 1
// JSON: "kind": "value"
// JSON: "ops": 3
// JSON: "original_ops": 9
// JSON: "pass": "example-forward-stores"
// JSON: "step": 1
// RUN: FileCheck %s --check-prefix=PROGRESS < progress
// PROGRESS: 8 ops input
// PROGRESS: 3 ops
// RUN: FileCheck %s --check-prefix=SMALL < small.mlir
// SMALL-NOT: @other
// SMALL: @k(%arg0: memref<i32>, %arg1: memref<i32>)
// RUN: %exits-1 memproof check small.mlir -p example-forward-stores %{plugin} | grep 'refuted (value)'
// RUN: memproof check small.mlir
// RUN: memproof reduce - -p cse,example-forward-stores %{plugin} -o - < overlap.mlir | diff - small.mlir

// RUN: %exits-2 memproof reduce overlap.mlir -p example-forward-stores %{plugin} --alias=none -o none.mlir 2>&1 | FileCheck %s --check-prefix=HOLDS
// HOLDS: the input does not fail: the verdict is proved; nothing was written
// RUN: test ! -e none.mlir
// RUN: %exits-2 memproof reduce overlap.mlir -p cse -o none.mlir --json | grep '"fails": false'
// RUN: %exits-3 memproof reduce unsupported.mlir -p cse -o none.mlir 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: the input is not known to fail: the verdict is unsupported

// Shapes, trip counts and thread counts shrink.
// RUN: memproof reduce threads.mlir --tool 'sed /gpu.barrier/d' -o - | FileCheck %s --check-prefix=THREADS
// THREADS: @k(%arg0: memref<2xi32>)
// THREADS-NOT: scf.for
// THREADS: gpu.launch blocks({{.*}}) in (%{{.*}} = %c1, %{{.*}} = %c1, %{{.*}} = %c1) threads({{.*}}) in (%{{.*}} = %c2, %{{.*}} = %c1, %{{.*}} = %c1)

// No test input shows this failure, and it needs no overlap.
// RUN: memproof reduce needle.mlir --tool 'sed s/305419896/305419897/g' -o small.mlir
// RUN: not grep muli small.mlir
// RUN: %exits-1 memproof check small.mlir --tool 'sed s/305419896/305419897/g'
// RUN: memproof reduce apart.mlir --tool 'sed "s/copy %arg0, %arg1/copy %arg1, %arg0/"' -o - | FileCheck %s --check-prefix=APART
// APART: @k(%arg0: memref<1xi32> {llvm.noalias}, %arg1: memref<1xi32> {llvm.noalias})

// RUN: memproof reduce needle.mlir --fault unroll-drops-last-trip -o small.mlir | grep 'value in unroll-loops: from 8 ops to 2'

// A crash, invalid output, a hang, and the user's own judge.
// RUN: memproof reduce needle.mlir --tool 'sh crash.sh' -o - 2> log | FileCheck %s --check-prefix=MULI
// RUN: grep 'crash in sh crash.sh: from 8 ops to 1' log
// RUN: memproof reduce needle.mlir --tool 'sed s/muli/mule/' -o - 2> log | FileCheck %s --check-prefix=MULI
// RUN: grep 'invalid in .* to 1' log
// RUN: memproof reduce hang.mlir --tool 'sh hang.sh' --timeout 0.5 -o - 2> log | FileCheck %s --check-prefix=MULI
// RUN: grep 'hang in .* to 1' log
// RUN: memproof reduce needle.mlir --test 'grep -q muli' -o - 2> log | FileCheck %s --check-prefix=MULI
// RUN: grep 'test in .* to 1' log
// MULI: @k() {
// MULI-NEXT: arith.constant 0
// MULI-NEXT: arith.muli
// MULI-NEXT: return
// RUN: %exits-2 memproof reduce needle.mlir --test 'grep -q absent' -o none.mlir 2>&1 | grep 'does not fail: --test did not exit with 0'
// RUN: %exits-2 memproof reduce needle.mlir --test ./absent -o none.mlir 2>&1 | grep 'cannot run --test'

// An interrupt leaves the best so far.
// RUN: sh -c 'export REDUCER=$$; exec memproof reduce needle.mlir --test "sh interrupt.sh" -o best.mlir' | grep '(interrupted)'
// RUN: grep muli best.mlir
// RUN: memproof check best.mlir

// RUN: %exits-2 memproof reduce needle.mlir -o x 2>&1 | grep 'one of -p, --tool, --server, --fault, --tokens and --test'
// RUN: %exits-2 memproof reduce needle.mlir -p cse --test true -o x 2>&1 | grep 'one of -p'
// RUN: %exits-2 memproof reduce needle.mlir -p cse 2>&1 | grep 'needs -o'
// RUN: %exits-2 memproof reduce -p cse -o x 2>&1 | grep 'takes one KERNEL'
// RUN: %exits-2 memproof reduce needle.mlir --fault absent -o x 2>&1 | grep "unknown fault 'absent'"
// RUN: %exits-2 memproof reduce needle.mlir --test true -o absent/x 2>&1 | grep 'error: .*absent/x'

//--- overlap.mlir
func.func @other(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @k(%A: memref<i32>, %B: memref<i32>, %C: memref<i32>, %x: i32) -> i32 {
  %c = memref.load %C[] : memref<i32>
  %y = arith.muli %x, %c : i32
  %z = arith.muli %x, %c : i32
  %w = arith.addi %y, %z : i32
  memref.store %x, %A[] : memref<i32>
  memref.store %w, %B[] : memref<i32>
  %v = memref.load %A[] : memref<i32>
  %r = arith.subi %v, %c : i32
  return %r : i32
}

//--- threads.mlir
func.func @k(%A: memref<32xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c32 = arith.constant 32 : index
  scf.for %i = %c0 to %c5 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
      %v = memref.load %A[%c5] : memref<32xi32>
      gpu.barrier
      memref.store %v, %A[%tx] : memref<32xi32>
      gpu.terminator
    }
  }
  return
}

//--- needle.mlir
func.func @k(%A: memref<4xi32>, %x: i32) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %rare = arith.constant 305419896 : i32
  scf.for %i = %c0 to %c3 step %c1 {
    %a = memref.load %A[%i] : memref<4xi32>
    %b = arith.muli %a, %x : i32
    memref.store %b, %A[%i] : memref<4xi32>
  }
  %c = memref.load %A[%c3] : memref<4xi32>
  %d = arith.xori %c, %x : i32
  %e = arith.addi %d, %x : i32
  %hit = arith.cmpi eq, %e, %rare : i32
  return %hit : i1
}

//--- apart.mlir
func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32>) {
  memref.copy %A, %B : memref<4xi32> to memref<4xi32>
  return
}

//--- hang.mlir
func.func @k(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.muli %a, %a : i32
  return %b : i32
}

//--- unsupported.mlir
func.func @k(%x: complex<f32>) -> (complex<f32>, complex<f32>) {
  %a = complex.neg %x : complex<f32>
  %b = complex.neg %x : complex<f32>
  return %a, %b : complex<f32>, complex<f32>
}

//--- crash.sh
kernel=$(cat)
case $kernel in
  *muli*) echo "LLVM ERROR: cannot multiply" >&2 ;;
  *) echo "LLVM ERROR: nothing to multiply" >&2 ;;
esac
exit 1

//--- hang.sh
kernel=$(cat)
case $kernel in *muli*) sleep 1000 ;; esac
echo "$kernel"

//--- interrupt.sh
if ! grep -q xori best.mlir && test -e best.mlir; then
  kill -INT "$REDUCER"
  sleep 1000
fi
grep -q muli "$1"
