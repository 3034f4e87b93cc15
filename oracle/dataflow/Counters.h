// Guesses closed forms for the integers that a loop carries, such as the offset
// that strength reduction leaves, or the slot of a software pipeline:
//
//   %next = arith.addi %slot, %c1
//   %wraps = arith.cmpi sge, %next, %c3
//   scf.yield (%wraps ? %c0 : %next)          slot = (first + trip) mod 3
//
// They are made from the first trips, so whoever uses one has to check it.
#pragma once

#include "oracle/dataflow/Values.h"

namespace memproof::oracle::dataflow {

/// After a few values of its own, it repeats a period, and grows each time.
struct Sequence {
  /// Those values, and then those of the first period.
  std::vector<isl::pw_aff> first;
  unsigned period = 1;
  int64_t growth = 0;

  /// Its value before trip number `trip`, which is not negative.
  isl::pw_aff at(const isl::pw_aff &trip) const;
};

/// By the carried register. `valueOf` gives those outside `body`, at
/// `instances`.
llvm::SmallDenseMap<Reg, Sequence>
guessSequences(const Program &program, const Loop &loop,
               llvm::ArrayRef<Instruction> body, const isl::set &instances,
               llvm::function_ref<Value(Reg)> valueOf);

} // namespace memproof::oracle::dataflow
