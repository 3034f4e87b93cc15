// Compares three orders on the accesses of one run: program order, the order of
// the tokens, and the least order that their conflicts allow.
//
// The run has every scalar 3 and every dynamic size 8. Two accesses conflict if
// one writes and they can share a byte under the contract, or if a release or
// an acquire orders them.
#include "bench/passes/Benefit.h"
#include "bench/passes/Modes.h"
#include "oracle/check/Tester.h"
#include "oracle/import/Import.h"

#include "llvm/ADT/BitVector.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::passbench;

using Lane = TracedAccess<uint64_t>;
/// The active lanes of one execution of a tile op.
using Lanes = llvm::ArrayRef<Lane>;

static std::vector<Lanes> accessesOf(Outcome<Concrete> &run) {
  // Each lane of an acquire has a node of its own.
  auto isSameAccess = [&](const Lane &a, const Lane &b) {
    return a.node == b.node || (a.acquires && a.location == b.location &&
                                run.order->precedes(a.node, b.node) == 0);
  };
  std::vector<Lanes> accesses;
  for (Lanes rest = run.trace; !rest.empty();) {
    accesses.push_back(rest.take_while(
        [&](const Lane &lane) { return isSameAccess(rest.front(), lane); }));
    rest = rest.drop_front(accesses.back().size());
  }
  return accesses;
}

/// Whether the two must keep their order in some layout of the contract.
static bool conflict(Lanes earlier, Lanes later, const Signature &contract) {
  const Lane &a = earlier.front(), &b = later.front();
  if (a.acquires || b.releases)
    return true;
  if (!a.writes && !b.writes)
    return false;
  if (a.parameter != b.parameter)
    return contract.mayOverlap(a.parameter, b.parameter);
  return contract.parameters[a.parameter].selfOverlap ||
         llvm::any_of(earlier, [&](const Lane &x) {
           return llvm::any_of(later, [&](const Lane &y) {
             return x.address < y.address + y.bytes &&
                    y.address < x.address + x.bytes;
           });
         });
}

/// Measures the transitive closure of `precedes`.
static OrderSize sizeOf(llvm::ArrayRef<Lanes> accesses,
                        llvm::function_ref<bool(Lanes, Lanes)> precedes) {
  OrderSize size;
  std::vector<llvm::BitVector> ancestors(accesses.size(),
                                         llvm::BitVector(accesses.size()));
  std::vector<uint64_t> depths(accesses.size(), 1);
  for (size_t later = 0; later < accesses.size(); ++later) {
    for (size_t earlier = later; earlier-- > 0;) {
      if (ancestors[later].test(earlier) ||
          !precedes(accesses[earlier], accesses[later]))
        continue;
      ++size.edges;
      ancestors[later] |= ancestors[earlier];
      ancestors[later].set(earlier);
      depths[later] = std::max(depths[later], depths[earlier] + 1);
    }
    size.path = std::max(size.path, depths[later]);
  }
  return size;
}

/// Every dynamic size is 8 and every scalar 3, or true.
static Input plainInput(const Problem &problem) {
  const Signature &contract = problem.contract;
  Input input = blankInput(contract);
  for (auto [index, parameter] : llvm::enumerate(contract.parameters)) {
    for (uint64_t &scalar : input.arguments[index].scalars)
      scalar = 3 & maskOf(parameter.type.element.width);
    if (parameter.type.isMemRef())
      setShape(input, contract, index,
               std::vector<uint64_t>(parameter.type.sizes.size(), 8));
  }
  placeApart(input, contract);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): figures must repeat.
  std::mt19937_64 random(1);
  fillMemory(input, problem, DataStyle::Counting, random);
  return input;
}

llvm::Error passbench::measureTokens(mlir::ModuleOp kernel, TokenGain &total) {
  if (llvm::Error error = runPasses(kernel, "thread-tokens"))
    return error;
  const std::vector<EntryPoint> entries = importModule(kernel);
  const auto *program = std::get_if<Program>(&entries.front().program);
  if (!program)
    return makeError("the oracle does not support it");

  const CheckOptions options;
  const Signature &contract = program->signature;
  const Input input =
      plainInput({nullptr, *program, contract, options, Budget()});
  RunOptions tracing;
  tracing.tracesAccesses = true;
  Exploration<Concrete> runs = explore(Concrete::get(), *program, contract,
                                       input, tracing, /*maxSchedules=*/0);
  if (runs.limit || runs.outcomes.front().isStopped)
    return makeError("it does not run to its end");

  Outcome<Concrete> &run = runs.outcomes.front();
  const std::vector<Lanes> accesses = accessesOf(run);
  total.chain += sizeOf(accesses, [](Lanes, Lanes) { return true; });
  total.tokens += sizeOf(accesses, [&](Lanes earlier, Lanes later) {
    return run.order->precedes(earlier.front().node, later.front().node) != 0;
  });
  total.conflicts += sizeOf(accesses, [&](Lanes earlier, Lanes later) {
    return conflict(earlier, later, contract);
  });
  return llvm::Error::success();
}
