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
#include "oracle/machine/MachineThreads.h"

namespace memproof::oracle {

template <typename D>
Exploration<D> explore(D &d, const Program &program, const Signature &contract,
                       const Inputs<D> &inputs, const RunOptions &options,
                       uint64_t maxSchedules) {
  // Runs that turn out to repeat an order count too, but for less.
  constexpr uint64_t kRunsPerSchedule = 8;
  Exploration<D> result;
  Schedule schedule(/*isFixed=*/maxSchedules == 0);
  for (uint64_t runs = 1;; ++runs) {
    std::optional<Outcome<D>> outcome;
    {
      Machine<D> machine(d, program, contract, inputs, options, schedule);
      outcome = machine.execute();
      options.budget.charge(machine.workDone());
    }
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
      const bool isUndefined = llvm::any_of(outcome->faults, [&](auto &fault) {
        return d.isTrue(d.butNot(d.both(fault.when, outcome->applies),
                                 fault.alreadyOutside));
      });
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
    if (!schedule.advance())
      return result;
    if (result.outcomes.size() >= maxSchedules ||
        runs / kRunsPerSchedule >= maxSchedules) {
      result.isTruncated = true;
      return result;
    }
  }
}

} // namespace memproof::oracle
