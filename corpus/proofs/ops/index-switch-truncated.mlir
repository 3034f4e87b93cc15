// MLIR 22's `convert-scf-to-cf` switches on the low 32 bits of an index.

// EXPECT: refuted (value)

func.func @switch(%i: index, %n: i32, %a: i32, %b: i32) -> i32 {
  %r = scf.index_switch %i -> i32
  case 2 {
    scf.yield %a : i32
  }
  case -5 {
    scf.yield %b : i32
  }
  default {
    scf.yield %n : i32
  }
  func.return %r : i32
}

// -----

func.func @switch(%arg0: index, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %0 = arith.index_cast %arg0 : index to i32
  cf.switch %0 : i32, [
    default: ^bb3,
    2: ^bb1,
    4294967291: ^bb2
  ]
^bb1:  // pred: ^bb0
  cf.br ^bb4(%arg2 : i32)
^bb2:  // pred: ^bb0
  cf.br ^bb4(%arg3 : i32)
^bb3:  // pred: ^bb0
  cf.br ^bb4(%arg1 : i32)
^bb4(%1: i32):  // 3 preds: ^bb1, ^bb2, ^bb3
  return %1 : i32
}
