// Bad usage and bad input exit with 2, and say where.
// RUN: split-file %s %t && cd %t

// RUN: %exits-2 memproof check broken.mlir 2>&1 | FileCheck %s --check-prefix=PARSE
// PARSE: broken.mlir:2:10: error: use of undeclared SSA value
// RUN: %exits-2 memproof check broken.mlir --json | FileCheck %s --check-prefix=JSON
// JSON: "error": "broken.mlir:2:10
// RUN: %exits-2 memproof check absent.mlir 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: cannot read 'absent.mlir'
// RUN: %exits-2 memproof check k.mlir --aliass=none 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: Unknown command line argument '--aliass=none'
// RUN: %exits-2 memproof check k.mlir -p cse,nonesuch 2>&1 | FileCheck %s --check-prefix=PASS
// PASS: <pipeline>:1:5: error: unknown pass 'nonesuch'
// RUN: %exits-2 memproof check k.mlir -p 'fun.func(cse)' 2>&1 | FileCheck %s --check-prefix=ANCHOR
// ANCHOR: <pipeline>:1:1: error: passes cannot be nested under 'fun.func'
// RUN: %exits-2 memproof check k.mlir -p 'cse{x=1}' 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: bad options for 'cse'
// RUN: %exits-2 memproof check k.mlir -p 'func.func(cse' 2>&1 | FileCheck %s --check-prefix=PAREN
// PAREN: <pipeline>:1:14: error: expected ')'
// RUN: %exits-2 memproof check k.mlir --tool no-such-program 2>&1 | FileCheck %s --check-prefix=TOOL
// TOOL: cannot run --tool 'no-such-program'

// RUN: %exits-2 memproof
// RUN: %exits-2 memproof nonesuch
// RUN: %exits-2 memproof check
// RUN: %exits-2 memproof check k.mlir --alias=some
// RUN: %exits-2 memproof check k.mlir k.mlir -p cse
// RUN: %exits-2 memproof check k.mlir --timeout 0
// RUN: %exits-2 memproof check k.mlir --entry other
// RUN: %exits-2 memproof check k.mlir --range y=0:1
// RUN: %exits-2 memproof check k.mlir --range x=0:1000
// RUN: %exits-2 memproof check k.mlir --shape x=4
// RUN: %exits-2 memproof gen --profile nonesuch
// RUN: %exits-2 memproof fuzz --runs 1
// RUN: %exits-2 memproof fuzz --fault nonesuch --out out
// RUN: %exits-2 memproof fuzz -p cse --profile scf --runs 1 --out k.mlir
// RUN: %exits-2 memproof list nonesuch

//--- k.mlir
func.func @k(%x: i8) { return }
//--- broken.mlir
func.func @k() -> i32 {
  return %x : i32
}
