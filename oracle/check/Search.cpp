#include "oracle/check/Search.h"

using namespace memproof;
using namespace memproof::oracle;

/// Calls `visit` on each word of an argument that an input chooses.
template <typename ArgumentT, typename Visit>
static void forEachWord(ArgumentT &argument, const Parameter &parameter,
                        Visit visit) {
  llvm::for_each(argument.scalars, visit);
  if (!parameter.type.isMemRef())
    return;
  visit(argument.address);
  visit(argument.offset);
  llvm::for_each(argument.sizes, visit);
  llvm::for_each(argument.strides, visit);
}

static void storeDelinearized(Input &input, const Signature &signature,
                              unsigned parameter, const Answer::Cell &cell) {
  const Argument<uint64_t> &argument = input.arguments[parameter];
  if (llvm::is_contained(argument.sizes, 0))
    return;
  llvm::SmallVector<uint64_t, 4> indices(argument.sizes.size());
  uint64_t rank = cell.address / cell.bytes;
  for (size_t dim = indices.size(); dim-- > 0; rank /= argument.sizes[dim])
    indices[dim] = rank % argument.sizes[dim];
  if (rank == 0)
    input.spaces[0].contents.store(
        addressOf(argument, signature.parameters[parameter].type, indices),
        cell.bytes, {cell.bits, 0});
}

static Input inputOf(const Answer &model, const Signature &signature,
                     const Inputs<Terms> &unknowns) {
  // Each space gets its own part of the one real address space.
  const uint64_t part =
      (uint64_t{1} << 62) / llvm::PowerOf2Ceil(unknowns.spaces.size() + 1);
  Input input = blankInput(signature);
  auto next = model.values.begin();
  for (auto [parameter, unknown, argument] :
       llvm::zip(signature.parameters, unknowns.arguments, input.arguments)) {
    argument.sizes.resize(unknown.sizes.size());
    argument.strides.resize(unknown.strides.size());
    forEachWord(argument, parameter, [&](uint64_t &word) { word = *next++; });
    argument.address += (unknown.space + 1) * part;
  }
  for (const Answer::Cell &cell : llvm::reverse(model.cells)) {
    // Reads on paths not taken can point anywhere.
    if (cell.address % cell.bytes != 0 ||
        cell.memory >= History::kFirstArbitraryId)
      continue;
    const auto owner = llvm::find_if(unknowns.arguments, [&](const auto &a) {
      return a.isDelinearized && a.space == cell.memory;
    });
    if (cell.memory == kRepliesId)
      input.replies.store(cell.address, cell.bytes, {cell.bits, 0});
    else if (owner != unknowns.arguments.end())
      storeDelinearized(input, signature, owner - unknowns.arguments.begin(),
                        cell);
    else if (cell.address + (part / 2) < part)
      input.spaces[0].contents.store(cell.address + ((cell.memory + 1) * part),
                                     cell.bytes, {cell.bits, 0});
  }
  return input;
}

namespace {

/// Which precision to ask with next. The integer encoding is mostly far quicker
/// than bit vectors, but each times out on queries that the other finds easy.
/// So they take turns with growing time slices, and each moves to its next
/// precision when a model does not replay.
class Ladder {
public:
  bool isExhausted() const { return rungs[turn].empty(); }
  Precision precision() const { return rungs[turn].front(); }

  Budget partOf(const Budget &budget) const {
    return rungs[1 - turn].empty() ? budget : budget.atMost(slice);
  }

  /// Drops this precision, and unless `isAbstract` all others of its kind.
  void refine(bool isAbstract) {
    rungs[turn] = rungs[turn].drop_front(isAbstract ? 1 : rungs[turn].size());
    if (rungs[turn].empty())
      turn = 1 - turn;
  }

  void takeTurns() {
    turn = 1 - turn;
    slice *= turn == 0 ? 4 : 1;
  }

private:
  static constexpr std::array kIntegers{Precision::Moves, Precision::Sums},
      kBits{Precision::Abstract, Precision::Exact};
  std::array<llvm::ArrayRef<Precision>, 2> rungs{kIntegers, kBits};
  unsigned turn = 0;
  Seconds slice{0.25};
};

} // namespace

Answer Search::ask(const Query &query, const Budget &budget) {
  ++queries;
  return solve(claim.terms, query,
               {budget, problem.options.maxMemory, problem.options.dumpQuery});
}

bool Search::isSatisfiable(llvm::StringRef name, Term condition) {
  return !Terms::isFalse(condition) &&
         ask({name.str(), claim.normalize(condition), {}, Precision::Abstract},
             problem.budget)
                 .kind != Answer::Kind::Impossible;
}

bool Search::isImpossible(llvm::StringRef name, Term condition) {
  Query query{name.str(), claim.normalize(condition), {}, Precision::Abstract};
  if (Terms::isFalse(query.condition))
    return true;
  for (Ladder ladder; !ladder.isExhausted() && !problem.budget.isSpent();) {
    query.precision = ladder.precision();
    const Budget turn = ladder.partOf(problem.budget);
    const Answer answer = ask(query, turn);
    if (answer.kind == Answer::Kind::Impossible)
      return true;
    if (answer.kind == Answer::Kind::Possible && !answer.isAbstract)
      return false;
    if (answer.kind == Answer::Kind::Unknown && turn.isSpent())
      ladder.takeTurns();
    else
      ladder.refine(answer.kind == Answer::Kind::Possible);
  }
  return false;
}

SearchResult Search::find(llvm::StringRef name, Term condition,
                          llvm::function_ref<bool(const Trial &)> accepts) {
  Terms &t = claim.terms;
  SearchResult result;
  condition = claim.normalize(condition);
  if (t.isFalse(condition)) {
    result.kind = SearchResult::Kind::Impossible;
    return result;
  }
  Query query{name.str(), condition, {}, Precision::Abstract};
  for (auto [parameter, unknown] :
       llvm::zip(problem.contract.parameters, claim.unknowns.inputs.arguments))
    forEachWord(unknown, parameter,
                [&](Term word) { query.observed.push_back(word); });
  Budget turn;
  auto askWith = [&](Term extra) {
    query.condition = t.both(condition, extra);
    return ask(query, turn);
  };
  auto isAccepted = [&] {
    result.trial = replay(problem, result.input);
    evidence.add(result.trial, result.input);
    return result.trial.failure || accepts(result.trial);
  };
  auto replays = [&](const Answer &model) {
    result.input = inputOf(model, problem.contract, claim.unknowns.inputs);
    if (isAccepted())
      return true;
    if (!model.isAbstract)
      return false;
    // An abstract model may have the right layout but meaningless data, so try
    // it with random data.
    // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
    std::mt19937_64 random(1);
    fillMemory(result.input, problem, DataStyle::Random, random);
    return isAccepted();
  };

  const Term isSmall = claim.unknowns.isSmall;
  auto showsInput = [&](const Answer &model) {
    const bool isFound = replays(model);
    // Small shapes read better, and only for them is the contract exact.
    if (t.isTrue(isSmall) || (isFound && !result.trial.failure))
      return isFound;
    SearchResult general = result;
    const Answer small = askWith(isSmall);
    if (small.kind == Answer::Kind::Possible && replays(small))
      return true;
    result = std::move(general);
    return isFound;
  };

  for (Ladder ladder; !ladder.isExhausted();) {
    query.precision = ladder.precision();
    turn = ladder.partOf(problem.budget);
    const Answer answer = askWith(t.truth(true));
    if (answer.kind == Answer::Kind::Impossible) {
      result.kind = SearchResult::Kind::Impossible;
      return result;
    }
    if (answer.kind == Answer::Kind::Possible) {
      if (showsInput(answer)) {
        result.kind = SearchResult::Kind::Found;
        return result;
      }
      result.reason = !result.trial.reason.empty()
                          ? result.trial.reason
                          : "the solver's model for '" + name.str() +
                                "' did not replay in the interpreter";
      if (result.trial.reason.empty() && claim.source.unexplored)
        result.reason +=
            ", as the proof leaves out " + *claim.source.unexplored;
      ladder.refine(answer.isAbstract);
      continue;
    }
    result.reason = answer.reason;
    if (problem.budget.isSpent())
      break;
    if (turn.isSpent())
      ladder.takeTurns();
    else
      ladder.refine(/*isAbstract=*/false);
  }
  return result;
}
