// `scf.index_switch` compares only the low 32 bits.
// Reduced from: memproof gen --alias=none --profile integers --seed 552

// PIPELINE: convert-scf-to-cf
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel() -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %c-1_i32 = arith.constant -1 : i32
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.index_castui %c-1_i32 : i32 to index
    %1 = scf.index_switch %0 -> i32 
    case 2 {
      scf.yield %c0_i32 : i32
    }
    case -1 {
      scf.yield %c1_i32 : i32
    }
    default {
      scf.yield %c0_i32 : i32
    }
    return %1 : i32
  }
}
