#include "oracle/dataflow/Proof.h"

#include "oracle/dataflow/Context.h"
#include "oracle/dataflow/Equivalence.h"
#include "oracle/dataflow/Extract.h"
#include "oracle/dataflow/LastWrites.h"
#include "oracle/dataflow/Races.h"
#include "oracle/dataflow/Slice.h"
#include "oracle/dataflow/Volumes.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;

static bool meet(const isl::set &a, const isl::set &b) {
  return !a.is_disjoint(b);
}

/// Why `graph` may be undefined on one of `inputs`, or not mean what it says.
static const char *findFlaw(const Graph &graph, const isl::set &inputs) {
  if (meet(graph.diverted, inputs))
    return "an abort, or an unsigned loop bound with its top bit set";
  if (meet(graph.astray, inputs))
    return "an access outside the cells of its buffer, or a barrier that some "
           "threads miss";
  if (meet(graph.undefined.unite(graph.overflowing).unite(graph.excluded),
           inputs))
    return "an input on which this may be undefined";
  return nullptr;
}

namespace {

class Prover {
public:
  Prover(isl::ctx ctx, const Problem &problem, DataflowProof &proof)
      : problem(problem), target(problem.target), proof(proof),
        frame{ctx, problem.contract, {}} {
    for (auto [x, y] : llvm::zip(problem.subject().isWritten, target.isWritten))
      frame.isWritten.push_back(x || y);
  }

  /// Throws an Obstacle unless the claim holds.
  void run() {
    if (problem.options.semantics.countsLeaks)
      throw Obstacle{"--leaks"};
    if (!problem.subject().omissions.empty() || !target.omissions.empty())
      throw Obstacle{"inputs that the importer has left out"};
    if (problem.source)
      ours = extract(frame, *problem.source, *problem.source);
    theirs = extract(frame, target, problem.subject());
    inputs = plainInputs = theirs->inputs;
    if (ours) {
      checkSource();
    } else {
      // Those inputs are outside the claim.
      plainInputs =
          inputs.subtract(theirs->overflowing).subtract(theirs->excluded);
      theirs->overflowing = theirs->excluded = isl::set::empty(inputs.space());
    }
    checkTarget();
    if (ours)
      compareOutcomes();
  }

private:
  /// Leaves the inputs on which it is defined.
  void checkSource() {
    const Program &source = *problem.source;
    inputs = inputs.subtract(ours->undefined)
                 .subtract(ours->overflowing)
                 .subtract(ours->excluded)
                 .unite(ours->diverted.intersect(inputs))
                 .coalesce();
    if (inputs.is_empty() ||
        (!ours->repeating.is_empty() && !meet(ours->repeating, inputs)))
      throw Obstacle{"a source that is hardly ever defined"};
    if (const char *flaw = findFlaw(*ours, inputs))
      throw Obstacle{flaw, source[source.entry]};
    if (const std::optional<Race> race = findRace(*ours, inputs))
      throw Obstacle{"an access that may race", source[race->write->location]};

    plainInputs =
        inputs.subtract(theirs->overflowing).subtract(theirs->excluded);
    for (const isl::set &open : llvm::make_second_range(ours->ambiguous))
      plainInputs = plainInputs.subtract(open);
    // A huge input on which the target overflows leaves the claim.
    const isl::set huge = frame.hugeInputs();
    theirs->overflowing = theirs->overflowing.subtract(huge);
    if (const Volume *excess =
            findExcess(*ours, *theirs, inputs.subtract(huge)))
      throw Obstacle{"a product of sizes that may overflow",
                     target[excess->location]};
  }

  void checkTarget() {
    if (const char *flaw = findFlaw(*theirs, inputs)) {
      plainInputs = plainInputs.subtract(theirs->diverted);
      for (const auto &[instances, levels] : theirs->hazards)
        if (const auto point = proof.lead ? std::nullopt : sample(instances)) {
          Slice slice(*theirs);
          slice.addInstances(levels, *point);
          leadToFault(*point, slice, Focus::Kind::Fault);
        }
      throw Obstacle{flaw};
    }
    for (const auto &[kind, where] : theirs->ambiguous) {
      const bool isOurs = ours && ours->ambiguous.contains(kind);
      if (!(ours && isHarmlessInTarget(kind)) &&
          meet(isOurs ? where.subtract(ours->ambiguous.at(kind)) : where,
               inputs))
        throw Obstacle{"an input on which MLIR leaves the meaning open"};
    }
    const std::optional<Race> race = findRace(*theirs, inputs);
    if (!race)
      return;
    if (const std::optional<isl::set> point = sample(race->pairs.wrap())) {
      Slice slice(*theirs);
      slice.addInstances(race->write->levels, point->unwrap().domain());
      slice.addInstances(race->other->levels, point->unwrap().range());
      leadToFault(*point, slice, Focus::Kind::Race);
    }
    throw Obstacle{"an access that may race", target[race->write->location]};
  }

  void compareOutcomes() {
    Flow ourFlow(*ours, inputs), theirFlow(*theirs, inputs);
    const std::optional<Unmatched> unmatched = findUnmatched(
        *ours, ourFlow, *theirs, theirFlow, inputs, problem.budget);
    if (unmatched) {
      leadToCell(unmatched->outcome, unmatched->cells);
      throw Obstacle{"a value that the source does not compute in the same way",
                     target[unmatched->node->location]};
    }
    if (!ours->poisonSource)
      return;
    proof.doubt = Note{(*problem.source)[*ours->poisonSource],
                       "a value that may be poison on every input"};
    for (auto [index, outcome] : llvm::enumerate(ours->outcomes))
      if (!proof.lead)
        leadToCell(index, computedCells(outcome));
  }

  /// Those that are no sizes, and do not just keep what they held.
  isl::set computedCells(const Observed &outcome) const {
    const Node &node = *outcome.node;
    const isl::set none = isl::set::empty(node.instances.space());
    if (node.kind != Node::Kind::Choice || outcome.focus.cell.size() == 1)
      return outcome.focus.cell.empty() ? none : node.instances;
    const auto &[instances, load] = node.edges.front();
    if (!load->access)
      return none;
    return instances
        .subtract(instances.intersect_range(
            findLastWrites(*load->access, inputs).unwritten.domain()))
        .domain();
  }

  std::optional<isl::set> sample(const isl::set &points) const {
    const isl::set plain = points.intersect_params(plainInputs);
    return plain.is_empty() ? std::nullopt
                            : std::optional(smallestPoint(plain));
  }

  void leadToFault(const isl::set &point, const Slice &slice,
                   Focus::Kind kind) {
    proof.lead = {frame.numbersOf(point.params()),
                  ours ? Slice(*ours).restrict() : nullptr,
                  slice.restrict(),
                  {kind}};
  }

  void leadToCell(size_t outcome, const isl::set &cells) {
    const std::optional<isl::set> cell = sample(cells);
    Focus focus = ours->outcomes[outcome].focus;
    // A slice does not follow a value from one thread to another.
    if (!cell || focus.kind == Focus::Kind::Fault || ours->hasShares ||
        theirs->hasShares)
      return;
    for (int dim = 0; std::cmp_less(dim, depthOf(*cell)); ++dim)
      focus.cell.push_back(cell->dim_min_val(dim).num_si());
    auto restrict = [&](const Graph &graph) {
      Slice slice(graph);
      slice.addSources(*graph.outcomes[outcome].node, *cell);
      return slice.restrict();
    };
    proof.lead = {frame.numbersOf(cell->params()), restrict(*ours),
                  restrict(*theirs), std::move(focus)};
  }

  const Problem &problem;
  const Program &target;
  DataflowProof &proof;
  Frame frame;
  /// There is no graph of the source if the claim is of a kernel alone.
  std::unique_ptr<Graph> ours, theirs;
  /// Those that the claim is about, and those of them that can refute it.
  isl::set inputs, plainInputs;
};

} // namespace

static DataflowProof proveOnce(const Problem &problem) {
  const Context context(problem.budget);
  const Location &entry = problem.target[problem.target.entry];
  DataflowProof proof;
  try {
    Prover(context.ctx, problem, proof).run();
  } catch (Obstacle &obstacle) {
    proof.obstacle = {obstacle.location.value_or(entry),
                      std::move(obstacle.what)};
  } catch (const isl::exception &error) {
    proof.obstacle = {entry, std::string("an error of isl: ") + error.what()};
  }
  // A step that was cut off may have left a wrong answer in place of an error.
  if (!context.hasRunOut())
    return proof;
  problem.budget.charge(context.allowed);
  return {Note{entry, "too much work"}};
}

DataflowProof oracle::proveByDataflow(const Problem &problem) {
  DataflowProof proof = proveOnce(problem);
  if ((!proof.obstacle && (!proof.doubt || proof.lead)) ||
      problem.budget.isSpent() ||
      llvm::all_of(problem.contract.parameters, [](const Parameter &parameter) {
        return parameter.mayOverlap.empty();
      }))
    return proof;
  // Arguments that may overlap have no cells of their own to look at.
  Problem apart = problem;
  for (Parameter &parameter : apart.contract.parameters)
    parameter.mayOverlap.clear();
  DataflowProof other = proveOnce(apart);
  if (proof.obstacle.has_value() == other.obstacle.has_value())
    proof.lead = std::move(other.lead);
  else if (proof.obstacle && !other.doubt)
    proof.obstacle->text += "; it holds if no arguments overlap (--alias=none)";
  return proof;
}
