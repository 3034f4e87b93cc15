// Runs a program under every schedule that can make a difference.
#pragma once

#include "oracle/machine/Outcome.h"

namespace memproof::oracle {

template <typename D>
struct Exploration {
  /// At least one, unless there is a limit.
  std::vector<Outcome<D>> outcomes;
  /// A run gave up, so nothing is known about the rest.
  std::optional<std::string> limit;
  /// Orders that the machine cannot try, if they could matter here.
  std::optional<std::string> unexplored;
  /// There are more schedules than were allowed.
  bool isTruncated = false;
  /// A reduction could combine in groupings that `outcomes` leave out.
  bool combinesInOpenOrder = false;
};

/// Stops early at a schedule that is surely undefined. With `maxSchedules` 0 it
/// makes one run, in which every atomic happens where it stands.
template <typename D>
Exploration<D> explore(D &d, const Program &program, const Signature &contract,
                       const Inputs<D> &inputs, const RunOptions &options,
                       uint64_t maxSchedules);

} // namespace memproof::oracle
