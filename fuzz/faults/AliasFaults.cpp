// Faults in the alias sets, which show through thread-tokens.

#include "fuzz/faults/Planting.h"
#include "passes/tokens/ThreadTokens.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// The one memref that `memref` is taken to be, or null.
using Mistake = Value (*)(Value memref);

static Value firstChoice(Value memref) {
  auto select = memref.getDefiningOp<arith::SelectOp>();
  return select ? select.getTrueValue() : Value();
}

static Value firstArm(Value memref) {
  auto branch = memref.getDefiningOp<scf::IfOp>();
  return branch ? branch.thenYield().getOperand(
                      cast<OpResult>(memref).getResultNumber())
                : Value();
}

static Value initialValue(Value memref) {
  if (auto loop = memref.getDefiningOp<scf::ForOp>())
    return loop.getTiedLoopInit(cast<OpResult>(memref))->get();
  auto argument = dyn_cast<BlockArgument>(memref);
  auto loop = dyn_cast<scf::ForOp>(memref.getParentBlock()->getParentOp());
  return argument && loop ? loop.getTiedLoopInit(argument)->get() : Value();
}

namespace {

template <Mistake TakeFor>
class NoUnions : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value memref) const override {
    const Value other = TakeFor(memref);
    return other ? rootsOf(other) : AliasSets::rootsOf(memref);
  }
};

class EmptyUniverse : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value memref) const override {
    const RootSet roots = AliasSets::rootsOf(memref);
    return llvm::is_contained(roots, kUniverse) ? RootSet() : roots;
  }
};

class TopLevelOnly : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value memref) const override {
    return isa<FunctionOpInterface>(memref.getParentBlock()->getParentOp())
               ? AliasSets::rootsOf(memref)
               : RootSet();
  }
};

/// Knows nothing, which costs edges but is sound.
class EverythingMeets : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value /*memref*/) const override { return {kUniverse}; }
};

} // namespace

template <typename Aliases>
static Subject subject() {
  return {impostor("thread-tokens", [](FunctionOpInterface function) {
    threadTokens(function, Aliases(function), Remarks());
  })};
}

ArrayRef<PlantedFault> fuzz::aliasFaults() {
  static constexpr StringLiteral kPipeline = "thread-tokens";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"tokens-distinct-arguments", "all arguments are taken as distinct",
       kPipeline, false, subject<DistinctArguments>},
      {"tokens-universe-meets-nothing", "the universe meets nothing", kPipeline,
       false, subject<EmptyUniverse>},
      {"tokens-regions-not-entered", "a memref made in a region has no set",
       kPipeline, false, subject<TopLevelOnly>},
      {"tokens-select-missed", "the second choice of a select is missed",
       kPipeline, false, subject<NoUnions<firstChoice>>},
      {"tokens-if-missed", "the memref from an else arm is missed", kPipeline,
       false, subject<NoUnions<firstArm>>},
      {"tokens-loop-carried-missed", "the memref that a loop yields is missed",
       kPipeline, false, subject<NoUnions<initialValue>>},
      {"tokens-extra-edges", "every alias set meets every other", kPipeline,
       true, subject<EverythingMeets>},
  });
  return kFaults;
}
