// A buffer moves into the arena of the nearest function or parallel body if
// every use of it can be seen. It lives from its first to its last use through
// any alias, widened over the loops that it is allocated outside of.

#include "passes/arena/MergeAllocs.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/AliasSets.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace memproof;

static constexpr uint64_t kDefaultAlignment = 16;
/// Keeps the planner's sums far from overflow.
static constexpr uint64_t kLargestBuffer = uint64_t{1} << 40;

/// Whether `op` is done with its memref operands when it ends, and reveals
/// nothing about their addresses.
static bool usesInPlace(Operation *op) {
  if (isa<tile::AccessOpInterface, memref::LoadOp, memref::StoreOp,
          memref::CopyOp, memref::AtomicRMWOp, memref::GenericAtomicRMWOp,
          memref::DimOp, memref::RankOp, affine::AffineReadOpInterface,
          affine::AffineWriteOpInterface>(op))
    return true;
  const StringRef dialect = op->getName().getDialectNamespace();
  return (dialect == "linalg" || dialect == "vector") &&
         (hasEffect<MemoryEffects::Read>(op) ||
          hasEffect<MemoryEffects::Write>(op)) &&
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
}

/// Whether `op` could store a memref itself, and not only its elements.
static bool accessesMemRefOfMemRefs(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), [](Type type) {
    auto memref = dyn_cast<BaseMemRefType>(type);
    return memref && isa<BaseMemRefType>(memref.getElementType());
  });
}

static bool runsOnGpu(Operation *op) {
  return op->getParentOfType<gpu::LaunchOp>() ||
         op->getParentOfType<gpu::GPUModuleOp>();
}

namespace {

/// A buffer, and what else moving it takes.
struct Candidate {
  Buffer buffer;
  Block *scope = nullptr;
  bool isInLoop = false;
  SmallVector<memref::DeallocOp, 1> deallocs;
};

class BufferAnalysis {
public:
  explicit BufferAnalysis(FunctionOpInterface function)
      : function(function), aliases(function), timeline(function),
        isInTokenForm(tile::isInTokenForm(function)) {}

  /// Fills in the rest of `candidate` from its allocation.
  std::optional<Obstacle> describe(Candidate &candidate) const;

private:
  std::optional<Obstacle> findScope(Candidate &candidate) const;
  std::optional<Obstacle> followUses(Candidate &candidate) const;
  std::optional<Obstacle> checkUse(OpOperand &use, Buffer buffer) const;

  Operation *function;
  AliasSets aliases;
  Timeline timeline;
  bool isInTokenForm;
};

} // namespace

static std::optional<Obstacle> measure(Buffer &buffer) {
  memref::AllocOp alloc = buffer.alloc;
  const MemRefType type = alloc.getType();
  const std::optional<uint64_t> bytes = staticBytes(type);
  if (!bytes)
    return Obstacle{alloc, "is not a dense buffer of scalars of static shape"};
  const uint64_t alignment =
      std::max(alloc.getAlignment().value_or(kDefaultAlignment),
               elementBytes(type.getElementType()).value_or(1));
  if (*bytes > kLargestBuffer || alignment > kLargestBuffer)
    return Obstacle{alloc, "is too large"};
  if (!llvm::isPowerOf2_64(alignment))
    return Obstacle{alloc, "has an alignment that is no power of two"};
  if (type.getMemorySpace() && runsOnGpu(alloc))
    return Obstacle{alloc, "may be shared between threads"};
  buffer.bytes = *bytes;
  buffer.alignment = llvm::Align(alignment);
  return std::nullopt;
}

std::optional<Obstacle> BufferAnalysis::findScope(Candidate &candidate) const {
  Block *block = candidate.buffer.alloc->getBlock();
  for (Operation *around = block->getParentOp();
       around != function && executionOf(around) != Execution::Parallel;
       around = block->getParentOp()) {
    if (executionOf(around) == Execution::Opaque)
      return Obstacle{around, "runs its region in an unknown way"};
    if (executionOf(around) == Execution::Loop) {
      // Fresh buffers need no tokens between iterations; a reused one would.
      if (isInTokenForm)
        return Obstacle{around, "has iterations that only tokens order"};
      candidate.isInLoop = true;
    }
    block = around->getBlock();
  }
  if (!block->getParent()->hasOneBlock())
    return Obstacle{block->getParentOp(), "has unstructured control flow"};
  candidate.scope = block;
  return std::nullopt;
}

std::optional<Obstacle> BufferAnalysis::checkUse(OpOperand &use,
                                                 Buffer buffer) const {
  Operation *user = use.getOwner();
  if (Operation *opaque = opaqueAncestor(user, buffer.alloc->getBlock()))
    return Obstacle{opaque, "uses it at an unknown time"};
  if (isa<memref::DeallocOp>(user)) {
    if (aliases.rootsOf(use.get()).size() != 1)
      return Obstacle{user, "may free another buffer instead"};
    return std::nullopt;
  }
  if (exposesAllocation(user))
    return Obstacle{user, "could reach the whole arena"};
  if (auto assumption = dyn_cast<memref::AssumeAlignmentOp>(user);
      assumption && assumption.getAlignment() > buffer.alignment.value())
    return Obstacle{user, "assumes more alignment than it was given"};
  if (forwardedTo(use).empty() &&
      (!usesInPlace(user) || accessesMemRefOfMemRefs(user)))
    return Obstacle{user, "lets it escape"};
  Operation *parent = user->getParentOp();
  if (user->hasTrait<OpTrait::IsTerminator>() &&
      executionOf(parent) == Execution::Loop &&
      parent->isAncestor(buffer.alloc))
    return Obstacle{user, "keeps it beyond its loop iteration"};
  return std::nullopt;
}

std::optional<Obstacle> BufferAnalysis::followUses(Candidate &candidate) const {
  Buffer &buffer = candidate.buffer;
  std::optional<Interval> lifetime;
  for (const Value alias : derivedFrom(buffer.alloc)) {
    for (OpOperand &use : alias.getUses()) {
      if (std::optional<Obstacle> obstacle = checkUse(use, buffer))
        return obstacle;
      if (auto dealloc = dyn_cast<memref::DeallocOp>(use.getOwner())) {
        candidate.deallocs.push_back(dealloc);
        continue;
      }
      const Interval reach = timeline.reach(use.getOwner(), buffer.alloc);
      lifetime = lifetime ? lifetime->hull(reach) : reach;
    }
  }
  // In token form, an earlier place in the text does not mean an earlier time.
  buffer.lifetime = isInTokenForm
                        ? timeline.span(function)
                        : lifetime.value_or(timeline.span(buffer.alloc));
  return std::nullopt;
}

std::optional<Obstacle> BufferAnalysis::describe(Candidate &candidate) const {
  if (std::optional<Obstacle> obstacle = measure(candidate.buffer))
    return obstacle;
  if (std::optional<Obstacle> obstacle = findScope(candidate))
    return obstacle;
  return followUses(candidate);
}

/// Allocates an arena for the whole of the members' scope, and moves them in.
static void buildArena(ArrayRef<Candidate> members, const ArenaPlan &plan) {
  Block *scope = members.front().scope;
  memref::AllocOp first = members.front().buffer.alloc;
  auto builder = OpBuilder::atBlockBegin(scope);
  const Location loc = builder.getFusedLoc(llvm::map_to_vector(
      members, [](const Candidate &c) { return c.buffer.alloc->getLoc(); }));
  const auto type = MemRefType::get(
      {static_cast<int64_t>(plan.bytes)}, builder.getI8Type(),
      MemRefLayoutAttrInterface(), first.getType().getMemorySpace());
  const Value arena = memref::AllocOp::create(
      builder, loc, type,
      builder.getI64IntegerAttr(static_cast<int64_t>(plan.alignment.value())));
  builder.setInsertionPoint(scope->getTerminator());
  memref::DeallocOp::create(builder, loc, arena);

  for (auto [member, offset] : llvm::zip_equal(members, plan.offsets)) {
    memref::AllocOp alloc = member.buffer.alloc;
    builder.setInsertionPoint(alloc);
    const Value shift = arith::ConstantIndexOp::create(
        builder, alloc.getLoc(), static_cast<int64_t>(offset));
    alloc->replaceAllUsesWith(memref::ViewOp::create(
        builder, alloc.getLoc(), alloc.getType(), arena, shift, ValueRange()));
    alloc.erase();
    for (memref::DeallocOp dealloc : member.deallocs)
      dealloc.erase();
  }
}

ArenaCounts memproof::mergeAllocs(FunctionOpInterface function, Planner planner,
                                  Remarks remarks) {
  constexpr StringLiteral kOutcome = "buffer not merged";
  const BufferAnalysis analysis(function);
  llvm::MapVector<std::pair<Block *, Attribute>, SmallVector<Candidate, 0>>
      arenas;
  function.walk([&](memref::AllocOp alloc) {
    Candidate candidate;
    candidate.buffer.alloc = alloc;
    if (const std::optional<Obstacle> obstacle = analysis.describe(candidate))
      remarks.leftAlone(alloc, kOutcome, *obstacle);
    else
      arenas[{candidate.scope, alloc.getType().getMemorySpace()}].push_back(
          candidate);
  });

  ArenaCounts counts;
  for (const auto &members : llvm::make_second_range(arenas)) {
    // A lone buffer still gains by leaving its loop.
    if (members.size() == 1 && !members.front().isInLoop) {
      Operation *alloc = members.front().buffer.alloc;
      remarks.leftAlone(alloc, kOutcome, {alloc, "has nothing to merge with"});
      continue;
    }
    const SmallVector<Buffer> buffers = llvm::map_to_vector(
        members, [](const Candidate &member) { return member.buffer; });
    const ArenaPlan plan = planner(buffers);
    buildArena(members, plan);
    counts.buffers += buffers.size();
    counts.arenaBytes += plan.bytes;
    for (const Buffer &buffer : buffers)
      counts.bufferBytes += buffer.bytes;
  }
  return counts;
}
