#include "oracle/dataflow/Proof.h"

#include "oracle/dataflow/Equivalence.h"
#include "oracle/dataflow/Extract.h"
#include "oracle/dataflow/Volumes.h"

#include <future>

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;

static bool meet(const isl::set &a, const isl::set &b) {
  return !a.is_disjoint(b);
}

static void requireNoRace(const Flow &flow, const Program &program) {
  if (const Access *access = flow.findRace())
    throw Obstacle{"an access that may race", program[access->location]};
}

/// `graph` has to be defined on all of `inputs`, and to mean what it says
/// there.
static void requireDefined(const Graph &graph, const isl::set &inputs,
                           const Program &program) {
  const Location &at = program[program.entry];
  if (meet(graph.diverted, inputs))
    throw Obstacle{"an abort, or an unsigned loop bound with its top bit set",
                   at};
  if (meet(graph.astray, inputs))
    throw Obstacle{"an access outside the cells of its buffer", at};
  if (meet(graph.undefined.unite(graph.overflowing).unite(graph.excluded),
           inputs))
    throw Obstacle{"an input on which this may be undefined", at};
}

static void proveAlone(Frame &frame, const Program &kernel) {
  const std::unique_ptr<Graph> graph = extract(frame, kernel, kernel);
  if (llvm::any_of(graph->ambiguous,
                   [](const auto &each) { return !each.second.is_empty(); }))
    throw Obstacle{"an input on which MLIR leaves the meaning open"};
  // Those inputs are outside the claim.
  graph->overflowing = graph->excluded = isl::set::empty(graph->inputs.space());
  requireDefined(*graph, graph->inputs, kernel);
  requireNoRace(Flow(*graph, graph->inputs), kernel);
}

static DataflowProof provePair(Frame &frame, const Problem &problem) {
  const Program &source = *problem.source, &target = problem.target;
  const std::unique_ptr<Graph> ours = extract(frame, source, source),
                               theirs = extract(frame, target, source);
  const isl::set inputs = ours->inputs.subtract(ours->undefined)
                              .subtract(ours->overflowing)
                              .subtract(ours->excluded)
                              .unite(ours->diverted.intersect(ours->inputs))
                              .coalesce();
  const isl::set huge = frame.hugeInputs();
  if (const Volume *excess = findExcess(*ours, *theirs, inputs.subtract(huge)))
    throw Obstacle{"a product of sizes that may overflow",
                   target[excess->location]};
  if (inputs.is_empty() ||
      (!ours->repeating.is_empty() && !meet(ours->repeating, inputs)))
    throw Obstacle{"a source that is hardly ever defined"};
  requireDefined(*ours, inputs, source);
  // A huge input on which the target overflows leaves the claim, unless it is
  // undefined as well, which may have come first.
  theirs->overflowing = theirs->overflowing.subtract(huge);
  requireDefined(*theirs, inputs, target);
  for (const auto &[kind, where] : theirs->ambiguous)
    if (const auto own = ours->ambiguous.find(kind);
        !isHarmlessInTarget(kind) &&
        meet(own == ours->ambiguous.end() ? where : where.subtract(own->second),
             inputs))
      throw Obstacle{"an input on which MLIR leaves the meaning open"};

  Flow ourFlow(*ours, inputs), theirFlow(*theirs, inputs);
  requireNoRace(ourFlow, source);
  requireNoRace(theirFlow, target);
  if (const Node *node = findMismatch(*ours, ourFlow, *theirs, theirFlow,
                                      inputs, problem.budget))
    throw Obstacle{"a value that the source does not compute in the same way",
                   target[node->location]};
  if (!ours->poisonSource)
    return {};
  return {.doubt = Note{source[*ours->poisonSource],
                        "a value that may be poison on every input"}};
}

static DataflowProof prove(isl::ctx ctx, const Problem &problem) {
  const Program &subject = problem.subject(), &target = problem.target;
  if (problem.options.semantics.countsLeaks)
    throw Obstacle{"--leaks"};
  if (!subject.omissions.empty() || !target.omissions.empty())
    throw Obstacle{"inputs that the importer has left out"};
  Frame frame{ctx, problem.contract, {}};
  for (auto [ours, theirs] : llvm::zip(subject.isWritten, target.isWritten))
    frame.isWritten.push_back(ours || theirs);
  if (problem.source)
    return provePair(frame, problem);
  proveAlone(frame, target);
  return {};
}

namespace {

/// An isl context whose work ends with the budget.
class Context {
public:
  explicit Context(const Budget &budget)
      : allowed(std::min<Seconds>(budget.left(), std::chrono::days(1))) {
    // About what one of the steps that isl counts takes on a slow core.
    constexpr Seconds kOperation{5e-7};
    isl_options_set_on_error(ctx, ISL_ON_ERROR_CONTINUE);
    if (budget.countsWork())
      isl_ctx_set_max_operations(
          ctx, static_cast<uint64_t>(std::max(allowed / kOperation, 1.0)));
    else
      timer = std::async(std::launch::async, [this, done = end.get_future(),
                                              deadline = after(allowed)] {
        if (done.wait_until(deadline) == std::future_status::timeout)
          isl_ctx_abort(ctx);
      });
  }
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  ~Context() {
    end.set_value();
    timer = {};
    isl_ctx_free(ctx);
  }

  /// From then on isl gives null for everything.
  bool hasRunOut() const {
    isl_val *probe = isl_val_zero(ctx);
    const bool isNull = probe == nullptr;
    isl_val_free(probe);
    return isNull;
  }

  isl_ctx *const ctx = isl_ctx_alloc();
  const Seconds allowed;

private:
  std::promise<void> end;
  std::future<void> timer;
};

} // namespace

DataflowProof oracle::proveByDataflow(const Problem &problem) {
  const Context context(problem.budget);
  const Location &entry = problem.target[problem.target.entry];
  try {
    DataflowProof proof = prove(context.ctx, problem);
    // A step that was cut off may have left a wrong answer in place of an
    // error.
    if (!context.hasRunOut())
      return proof;
  } catch (Obstacle &obstacle) {
    return {Note{obstacle.location.value_or(entry), std::move(obstacle.what)}};
  } catch (const isl::exception &error) {
    if (!context.hasRunOut())
      return {Note{entry, std::string("an error of isl: ") + error.what()}};
  }
  problem.budget.charge(context.allowed);
  return {Note{entry, "too much work"}};
}
