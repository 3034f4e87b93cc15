// A module is boiled down to a multiset of situations. Those that a pass made
// or unmade are features, so no op has to be traced through the pass, and an
// outside tool gives the same feedback as one of our own.
//
// A feature is an op that the pass made or removed, in its surroundings; or a
// pair of accesses that may conflict, with how they can meet and whether the
// pass disturbed them; or a layout on which the change was tested, with whether
// the overlapping arguments are written.
#include "fuzz/corpus/Features.h"

#include "ir/contract/Contract.h"

#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

using Situation = uint64_t;

/// llvm::hash_combine may be seeded anew in each process.
static uint64_t hashOf(std::initializer_list<uint64_t> parts) {
  return llvm::xxh3_64bits(ArrayRef(
      reinterpret_cast<const uint8_t *>(parts.begin()), parts.size() * 8));
}

static uint64_t hashOf(Operation *op) {
  return op ? llvm::xxh3_64bits(op->getName().getStringRef()) : 0;
}

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

namespace {

struct BufferAccess {
  enum class Origin : uint8_t { Argument, Apart, Chosen };

  Operation *op;
  Value memref;
  /// What is left of `memref` without its views.
  Value root = memref;
  Origin origin = Origin::Apart;
  bool writes = false;
  /// How many barriers come before it in the text.
  unsigned phase = 0;

  void findRoot() {
    while (Operation *maker = root.getDefiningOp()) {
      auto sources = llvm::make_filter_range(maker->getOperands(), isMemRef);
      if (maker->getNumRegions() != 0 || llvm::hasNItemsOrMore(sources, 2))
        origin = Origin::Chosen;
      if (origin == Origin::Chosen || sources.empty())
        return;
      root = *sources.begin();
    }
    auto argument = cast<BlockArgument>(root);
    Operation *owner = argument.getOwner()->getParentOp();
    if (isa<LoopLikeOpInterface>(owner))
      origin = Origin::Chosen;
    else if (auto function = dyn_cast<FunctionOpInterface>(owner))
      if (argument.getOwner()->isEntryBlock() &&
          argument.getArgNumber() < function.getNumArguments() &&
          !function.getArgAttr(argument.getArgNumber(), kNoAliasAttr))
        origin = Origin::Argument;
  }
};

/// How two accesses can come to the same memory.
enum class Meeting : uint8_t { Never, SameValue, Views, Arguments, Choice };

Meeting meetingOf(const BufferAccess &a, const BufferAccess &b) {
  if (a.memref == b.memref)
    return Meeting::SameValue;
  if (a.root == b.root)
    return Meeting::Views;
  if (a.origin == BufferAccess::Origin::Chosen ||
      b.origin == BufferAccess::Origin::Chosen)
    return Meeting::Choice;
  return a.origin == BufferAccess::Origin::Argument && b.origin == a.origin
             ? Meeting::Arguments
             : Meeting::Never;
}

/// The situations of one module, each sorted.
struct Census {
  /// An op in its surroundings.
  std::vector<Situation> shapes;
  /// An access, and the last before it with which it may conflict.
  std::vector<Situation> conflicts;

  explicit Census(ModuleOp module) {
    module.walk([&](Operation *op) { count(op); });
    llvm::sort(shapes);
    llvm::sort(conflicts);
  }

private:
  void count(Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>())
      return;
    Operation *parent = op->getParentOp();
    const auto memref = llvm::find_if(op->getOperands(), isMemRef);
    if (memref == op->getOperands().end()) {
      shapes.push_back(
          hashOf({hashOf(op), hashOf(parent), op->getNumResults() > 1}));
      phase += op->getName().getStringRef().ends_with(".barrier");
      return;
    }
    shapes.push_back(hashOf(
        {hashOf(op), hashOf(parent), hashOf((*memref).getDefiningOp())}));
    auto effectful = dyn_cast<MemoryEffectOpInterface>(op);
    if (!effectful)
      return;
    SmallVector<MemoryEffects::EffectInstance, 2> effects;
    effectful.getEffects(effects);
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (effect.getValue() && isMemRef(effect.getValue())) {
        BufferAccess access{op, effect.getValue()};
        access.writes = !isa<MemoryEffects::Read>(effect.getEffect());
        access.phase = phase;
        access.findRoot();
        countConflict(access);
        accesses.push_back(access);
      }
  }

  void countConflict(const BufferAccess &late) {
    // Keeps a large kernel from taking quadratic time.
    constexpr size_t kLookBack = 16;
    for (const BufferAccess &early :
         llvm::reverse(ArrayRef(accesses).take_back(kLookBack))) {
      const Meeting meeting = meetingOf(early, late);
      if (meeting == Meeting::Never || (!early.writes && !late.writes))
        continue;
      Region *own = late.op->getParentRegion(),
             *other = early.op->getParentRegion();
      conflicts.push_back(
          hashOf({static_cast<uint64_t>(meeting), early.writes, late.writes,
                  own->isAncestor(other), other->isAncestor(own),
                  hashOf(own->getParentOp()), early.phase == late.phase,
                  late.origin == BufferAccess::Origin::Apart}));
      return;
    }
  }

  std::vector<BufferAccess> accesses;
  unsigned phase = 0;
};

} // namespace

/// Calls `visit` with each situation, and how often it is in either list.
static void
compare(ArrayRef<Situation> before, ArrayRef<Situation> after,
        function_ref<void(Situation, size_t was, size_t is)> visit) {
  while (!before.empty() || !after.empty()) {
    const Situation next = std::min(before.empty() ? ~0ULL : before.front(),
                                    after.empty() ? ~0ULL : after.front());
    auto take = [&](ArrayRef<Situation> &list) {
      const size_t count =
          list.take_while([&](Situation s) { return s == next; }).size();
      list = list.drop_front(count);
      return count;
    };
    const size_t was = take(before);
    visit(next, was, take(after));
  }
}

void FeatureCollector::add(std::initializer_list<uint64_t> parts) {
  features.push_back(hashOf({latestStep, hashOf(parts)}));
}

void FeatureCollector::noteChange(size_t step, ModuleOp before,
                                  ModuleOp after) {
  latestStep = step;
  const Census old(before), now(after);
  compare(old.shapes, now.shapes, [&](Situation shape, size_t was, size_t is) {
    if (was != is)
      add({shape, was < is, std::max(was, is) - std::min(was, is) > 1});
  });
  // A conflict that a pass had to preserve counts as much as one that it moved.
  compare(old.conflicts, now.conflicts,
          [&](Situation conflict, size_t was, size_t is) {
            add({conflict, was < is, is < was});
          });
}

void FeatureCollector::noteTest(const oracle::TestedInput &input) {
  uint64_t tripCounts = 0;
  for (const uint8_t trips : input.trips)
    tripCounts |= 1U << trips;
  add({static_cast<uint64_t>(input.layout), input.writtenOverlaps,
       input.mixesElementTypes, input.isSourceDefined, tripCounts});
}

std::vector<Feature> FeatureCollector::take() && {
  llvm::sort(features);
  features.erase(llvm::unique(features), features.end());
  return std::move(features);
}
