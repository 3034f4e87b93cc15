#include "passes/cost/Cost.h"

#include "passes/analysis/Timeline.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace memproof;

uint64_t memproof::peakOfLiveValues(FunctionOpInterface function) {
  const Timeline timeline(function);
  // Gap i lies just before the op at position i.
  std::map<unsigned, int64_t> changes;
  auto note = [&](Value value, unsigned born) {
    if (value.use_empty() || matchPattern(value, m_Constant()))
      return;
    unsigned last = born;
    for (Operation *user : value.getUsers()) {
      last = std::max(last, timeline.span(user).first);
      // A loop needs it again in its next trip.
      for (; user->getParentRegion() != value.getParentRegion();
           user = user->getParentOp())
        if (executionOf(user->getParentOp()) == Execution::Loop)
          last = std::max(last, timeline.span(user->getParentOp()).last);
    }
    ++changes[born];
    --changes[last + 1];
  };
  function->walk([&](Block *block) {
    for (const Value argument : block->getArguments())
      note(argument, timeline.span(&block->front()).first);
    for (Operation &op : *block)
      for (const Value result : op.getResults())
        note(result, timeline.span(&op).last + 1);
  });
  int64_t live = 0, peak = 0;
  for (const int64_t change : llvm::make_second_range(changes))
    peak = std::max(peak, live += change);
  return peak;
}
