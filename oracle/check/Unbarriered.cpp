#include "oracle/check/Unbarriered.h"

#include "oracle/machine/Explore.h"

using namespace memproof;
using namespace memproof::oracle;
using Accesses = std::vector<TracedAccess<uint64_t>>;

static Accesses traceOf(const Problem &problem, const Program &program,
                        const Input &input) {
  RunOptions options = problem.runOptions();
  options.tracesAccesses = true;
  const Exploration<Concrete> runs =
      explore(Concrete::get(), program, problem.contract, input, options, 0);
  return runs.outcomes.empty() ? Accesses()
                               : Accesses(runs.outcomes[0].trace.begin(),
                                          runs.outcomes[0].trace.end());
}

namespace {

/// What happens to one address, up to its first store.
struct Start {
  int64_t loads = 0;
  const TracedAccess<uint64_t> *store = nullptr;
};

} // namespace

static llvm::DenseMap<uint64_t, Start> startsOf(const Accesses &trace) {
  llvm::DenseMap<uint64_t, Start> starts;
  for (const auto &access : trace) {
    Start &start = starts[access.address];
    if (start.store)
      continue;
    if (access.writes)
      start.store = &access;
    else
      ++start.loads;
  }
  return starts;
}

std::vector<Note> oracle::findUnbarrieredPair(const Problem &problem,
                                              const Input &input) {
  if (!problem.source || !problem.source->isTileProgram)
    return {};
  const Program &source = *problem.source;
  const Accesses ours = traceOf(problem, source, input),
                 theirs = traceOf(problem, problem.target, input);
  const auto before = startsOf(ours), after = startsOf(theirs);
  for (const auto &load : ours) {
    const auto [loads, store] = before.at(load.address);
    // A barrier starts a new node.
    if (!load.writes && store && store < &load && store->node == load.node &&
        after.lookup(load.address).loads > loads)
      return {{source[load.location],
               "the kernel is to blame: this load needs a store of its own "
               "program, and Triton "
               "promises that only after a barrier (tl.debug_barrier)"},
              {source[store->location], "this is the store"}};
  }
  return {};
}
