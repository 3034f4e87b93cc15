// The definition of explore(), and with it the whole machine. Each domain
// includes this in one file.
#pragma once

#include "oracle/machine/Explore.h"
#include "oracle/machine/MachineAtomics.h"
#include "oracle/machine/MachineBarriers.h"
#include "oracle/machine/MachineBoundary.h"
#include "oracle/machine/MachineCalls.h"
#include "oracle/machine/MachineCompute.h"
#include "oracle/machine/MachineControl.h"
#include "oracle/machine/MachineCuts.h"
#include "oracle/machine/MachineMemory.h"
#include "oracle/machine/MachineObjects.h"
#include "oracle/machine/MachinePhases.h"
#include "oracle/machine/MachineSubgroups.h"
#include "oracle/machine/MachineThreads.h"
#include "oracle/machine/MachineTransfers.h"

namespace memproof::oracle {

namespace detail {

template <typename D>
std::optional<Outcome<D>>
runOnce(D &d, const Program &program, const Signature &contract,
        const Inputs<D> &inputs, const RunOptions &options,
        Schedule &schedule) {
  Machine<D> machine(d, program, contract, inputs, options, schedule);
  std::optional<Outcome<D>> outcome = machine.execute();
  options.budget.charge(machine.workDone());
  return outcome;
}

template <typename D>
bool isUndefined(D &d, const Outcome<D> &outcome) {
  return llvm::any_of(outcome.faults, [&](auto &fault) {
    return d.isTrue(
        d.butNot(d.both(fault.when, outcome.applies), fault.alreadyOutside));
  });
}

} // namespace detail

template <typename D>
Exploration<D> explore(D &d, const Program &program, const Signature &contract,
                       const Inputs<D> &inputs, const RunOptions &options,
                       uint64_t maxSchedules) {
  // Runs that turn out to repeat an order count too, but for less.
  constexpr uint64_t kRunsPerSchedule = 8;
  constexpr unsigned kSamples = 4;
  Exploration<D> result;
  Schedule schedule(/*isFixed=*/maxSchedules == 0);
  for (uint64_t runs = 1;; ++runs) {
    std::optional<Outcome<D>> outcome =
        detail::runOnce(d, program, contract, inputs, options, schedule);
    if (schedule.restartIfContended()) {
      result = {};
      runs = 0;
      continue;
    }
    if (outcome && outcome->mayReadUnsetBits && !options.tracksUnsetBits &&
        !options.takesUnsetForPoison &&
        (program.masksBits || program.punsAllocations)) {
      RunOptions tracking = options;
      tracking.tracksUnsetBits = true;
      return explore(d, program, contract, inputs, tracking, maxSchedules);
    }
    if (outcome) {
      const bool isUndefined = detail::isUndefined(d, *outcome);
      if (outcome->limit && !isUndefined) {
        result.limit = outcome->limit;
        return result;
      }
      if (outcome->unexplored)
        result.unexplored = outcome->unexplored;
      result.combinesInOpenOrder |= outcome->combinesInOpenOrder;
      result.outcomes.push_back(std::move(*outcome));
      if (isUndefined)
        return result;
    }
    // The walk varies the last choices first, and may never get to the others.
    if (!D::kSymbolic && runs == 1 && schedule.mayHaveMoreThan(maxSchedules))
      for (unsigned number = 0; number < kSamples; ++number) {
        Schedule sample = schedule.sample(number);
        if (std::optional<Outcome<D>> other =
                detail::runOnce(d, program, contract, inputs, options, sample);
            other && detail::isUndefined(d, *other)) {
          result.outcomes.push_back(std::move(*other));
          return result;
        }
      }
    result.isTruncated =
        options.onlySamples && schedule.mayHaveMoreThan(maxSchedules);
    if (options.onlySamples || !schedule.advance())
      return result;
    if (result.outcomes.size() >= maxSchedules ||
        runs / kRunsPerSchedule >= maxSchedules) {
      result.isTruncated = true;
      return result;
    }
  }
}

} // namespace memproof::oracle
