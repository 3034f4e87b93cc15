#include "passes/tokens/Chains.h"

#include "passes/support/Results.h"
#include "passes/tokens/ThreadTokens.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;

uint64_t memproof::dropTokens(FunctionOpInterface function) {
  uint64_t count = 0;
  function.walk([&](tile::AccessOpInterface access) {
    const Value done = access.getDone();
    if (!done)
      return;
    access.getDone().replaceAllUsesWith(access.getAfter());
    access.getAfterMutable().clear();
    dropResults(access, [&](Value result) { return result == done; });
    ++count;
  });
  return count;
}

namespace {

class ChainMeter {
public:
  uint64_t measure(Operation *function) && {
    visitRegions(function);
    return longest;
  }

private:
  using Lengths = SmallVector<uint64_t>;

  Lengths lengthsOf(ValueRange values) const {
    return llvm::map_to_vector(
        values, [&](Value value) { return lengths.lookup(value); });
  }

  void set(ValueRange values, ArrayRef<uint64_t> given) {
    for (auto [value, length] : llvm::zip(values, given))
      if (isa<tile::TokenType>(value.getType()))
        lengths[value] = length;
  }

  /// Gives what its terminator takes.
  Lengths run(Block &block) {
    for (Operation &op : block)
      visit(&op);
    return block.empty() ? Lengths() : lengthsOf(block.back().getOperands());
  }

  /// Each result is the longest of those that the blocks yield for it.
  Lengths visitRegions(Operation *op) {
    Lengths results(op->getNumResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (auto [result, own] : llvm::zip(results, run(block)))
          result = std::max(result, own);
    return results;
  }

  /// Deep nests would take too long, so their inner loops run once.
  void repeat(uint64_t most, function_ref<void()> trip) {
    constexpr uint64_t kTrips = 8, kMostRuns = 1 << 12;
    const uint64_t trips = std::min(most, runs < kMostRuns ? kTrips : 1);
    const llvm::SaveAndRestore inside(runs, runs * trips);
    for (uint64_t count = 0; count < trips; ++count)
      trip();
  }

  void visit(Operation *op) {
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      Lengths carried = lengthsOf(loop.getInitArgs());
      const std::optional<APInt> trips = loop.getStaticTripCount();
      repeat(trips ? trips->getLimitedValue() : UINT64_MAX, [&] {
        set(loop.getRegionIterArgs(), carried);
        carried = run(*loop.getBody());
      });
      return set(op->getResults(), carried);
    }
    if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      Lengths carried = lengthsOf(loop.getInits());
      return repeat(UINT64_MAX, [&] {
        set(loop.getBeforeArguments(), carried);
        const Lengths passed = run(*loop.getBeforeBody());
        set(op->getResults(), ArrayRef(passed).drop_front());
        set(loop.getAfterArguments(), ArrayRef(passed).drop_front());
        carried = run(*loop.getAfterBody());
      });
    }
    if (op->getNumRegions() != 0)
      return set(op->getResults(), visitRegions(op));
    uint64_t length = 0;
    for (const Value operand : op->getOperands())
      length = std::max(length, lengths.lookup(operand));
    length += uint64_t{isa<tile::AccessOpInterface>(op)};
    longest = std::max(longest, length);
    set(op->getResults(), Lengths(op->getNumResults(), length));
  }

  /// By token.
  DenseMap<Value, uint64_t> lengths;
  uint64_t longest = 0, runs = 1;
};

} // namespace

uint64_t memproof::longestChain(FunctionOpInterface function) {
  return ChainMeter().measure(function);
}

std::optional<uint64_t>
memproof::longestThreadedChain(FunctionOpInterface function) {
  // The copy stands beside it, so that its symbols mean the same.
  auto copy = cast<FunctionOpInterface>(
      OpBuilder(function).clone(*function.getOperation()));
  const uint64_t accesses = dropTokens(copy);
  const AliasSets aliases(copy);
  const Callers callers(copy->getParentOp());
  std::optional<uint64_t> chain;
  if (threadTokens(copy, Footprints(copy, aliases, callers), Remarks())
          .accesses == accesses)
    chain = longestChain(copy);
  copy->erase();
  return chain;
}
