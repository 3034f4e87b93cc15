// Loops, conditionals and switches agree with the branches that they lower to.

// PIPELINE: convert-scf-to-cf
// EXPECT: proved

func.func @loop(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %zero) -> i32 {
    %v = memref.load %A[%i] : memref<4xi32>
    %negative = arith.cmpi slt, %v, %zero : i32
    scf.if %negative {
      memref.store %sum, %A[%i] : memref<4xi32>
    }
    %next = arith.addi %sum, %v : i32
    scf.yield %next : i32
  }
  return %r : i32
}

func.func @switch(%n: i32, %a: i32, %b: i32) -> i32 {
  %i = arith.index_cast %n : i32 to index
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
