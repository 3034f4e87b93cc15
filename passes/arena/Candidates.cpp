// The lifetime and the alignment of each buffer.
//
// A buffer keeps its `alignment`, and otherwise gets 16. If it has fewer than
// 64 bytes, and no alignment assumption, vector access or `memref.view`, it
// gets that of its elements.
#include "passes/arena/Candidates.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Effects.h"
#include "passes/analysis/Sharing.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace memproof;

Operation *memproof::ownerOf(Value memref) {
  Operation *alloc = memref.getDefiningOp();
  return alloc ? alloc : memref.getParentBlock()->getParentOp();
}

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

/// Whether lowering may give several threads the one buffer of `alloc`.
static bool mayBeShared(memref::AllocOp alloc, Block *scope) {
  if (isSharedAllocation(alloc))
    return true;
  const Attribute space = alloc.getType().getMemorySpace();
  if (isa_and_nonnull<gpu::AddressSpaceAttr>(space) &&
      !isa<FunctionOpInterface>(scope->getParentOp()))
    return true;
  return space && (alloc->getParentOfType<gpu::LaunchOp>() ||
                   alloc->getParentOfType<gpu::GPUModuleOp>());
}

static IntegerAttr alignmentAttrOf(Value memref) {
  if (auto alloc = memref.getDefiningOp<memref::AllocOp>())
    return alloc.getAlignmentAttr();
  auto kernel = dyn_cast<gpu::GPUFuncOp>(ownerOf(memref));
  if (!kernel)
    return {};
  return dyn_cast_or_null<IntegerAttr>(kernel.getWorkgroupAttributionAttr(
      cast<BlockArgument>(memref).getArgNumber() -
          kernel.getFirstWorkgroupAttributionIndex(),
      "llvm.align"));
}

/// The alignment that `user` states of its memref, or 1.
static uint64_t assumedAlignment(Operation *user) {
  auto stated = user->getAttrOfType<IntegerAttr>("alignment");
  return stated ? stated.getValue().getLimitedValue() : 1;
}

/// Whether `user` may need more alignment than that of one element.
static bool reliesOnAlignment(Operation *user) {
  return assumedAlignment(user) > 1 ||
         isa<memref::ViewOp, affine::AffineVectorLoadOp,
             affine::AffineVectorStoreOp>(user) ||
         user->getName().getDialectNamespace() == "vector";
}

BufferAnalysis::BufferAnalysis(FunctionOpInterface function)
    : function(function), aliases(function), timeline(function),
      hasTokens(tile::isInTokenForm(function)) {
  function->walk([&](Block *block) {
    std::optional<unsigned> barrier, fence;
    for (Operation &op : llvm::reverse(*block)) {
      if (barrier)
        threadFences[&op] = *barrier;
      if (fence && hasTokens)
        tokenFences[&op] = *fence;
      if (isa<gpu::BarrierOp>(op))
        fence = barrier = timeline.span(&op).first - 1;
      else if (executionOf(&op) == Execution::Parallel)
        fence = timeline.span(&op).first - 1;
    }
  });
}

std::optional<Obstacle> BufferAnalysis::findScope(Candidate &candidate) const {
  Block *block = candidate.buffer.memref.getParentBlock();
  for (;; block = block->getParentOp()->getBlock()) {
    const Execution execution = executionOf(block->getParentOp());
    // Fresh buffers need no tokens between iterations; a reused one would.
    if (execution == Execution::Loop && !hasTokens)
      candidate.isInLoop = true;
    else if (execution != Execution::Branch)
      break;
  }
  if (!block->getParent()->hasOneBlock() || !block->mightHaveTerminator())
    return Obstacle{block->getParentOp(), "has unstructured control flow"};
  candidate.scope = block;
  return std::nullopt;
}

std::optional<Obstacle> BufferAnalysis::checkUse(OpOperand &use,
                                                 Value buffer) const {
  Operation *user = use.getOwner();
  if (Operation *opaque = opaqueAncestor(user, buffer.getParentBlock()))
    return Obstacle{opaque, "uses it at an unknown time"};
  if (isa<memref::DeallocOp>(user)) {
    if (isa<BlockArgument>(buffer) || aliases.rootsOf(use.get()).size() != 1)
      return Obstacle{user, "may free another buffer instead"};
    return std::nullopt;
  }
  if (exposesAllocation(user))
    return Obstacle{user, "could reach the whole arena"};
  if (forwardedTo(use).empty() &&
      (!usesInPlace(user) || accessesMemRefOfMemRefs(user)))
    return Obstacle{user, "lets it escape"};
  Operation *parent = user->getParentOp();
  if (user->hasTrait<OpTrait::IsTerminator>() &&
      executionOf(parent) == Execution::Loop &&
      parent->isAncestor(ownerOf(buffer)))
    return Obstacle{user, "keeps it beyond its loop iteration"};
  return std::nullopt;
}

std::optional<Obstacle> BufferAnalysis::followUses(Candidate &candidate,
                                                   uint64_t promised) const {
  Buffer &buffer = candidate.buffer;
  for (const Value alias : derivedFrom(buffer.memref)) {
    for (OpOperand &use : alias.getUses()) {
      Operation *user = use.getOwner();
      if (std::optional<Obstacle> obstacle = checkUse(use, buffer.memref))
        return obstacle;
      if (assumedAlignment(user) > promised)
        return Obstacle{user, "assumes more alignment than it was given"};
      if (reliesOnAlignment(user))
        buffer.alignment = llvm::Align(promised);
      if (auto dealloc = dyn_cast<memref::DeallocOp>(user))
        candidate.deallocs.push_back(dealloc);
      else if (forwardedTo(use).empty() &&
               !isa<memref::DimOp, memref::RankOp>(user))
        candidate.accesses.push_back(user);
    }
  }
  llvm::sort(candidate.accesses, [&](Operation *a, Operation *b) {
    return timeline.span(a).first < timeline.span(b).first;
  });
  return std::nullopt;
}

/// The last position at which `access` to `memref` may still be under way: in
/// another thread of the block if that is an attribution, and else for want of
/// a token.
unsigned BufferAnalysis::settledAt(Operation *access, Value memref) const {
  const bool isShared = isa<BlockArgument>(memref);
  const Fences &fences = isShared ? threadFences : tokenFences;
  for (Operation *op = access; op != function; op = op->getParentOp()) {
    if (!isShared && executionOf(op) == Execution::Parallel)
      return timeline.span(op).last;
    // The barrier of a nested launch waits only for that launch's threads.
    if (isShared && launchAround(op) != ownerOf(memref))
      continue;
    if (auto found = fences.find(op); found != fences.end())
      return found->second;
  }
  return timeline.span(function).last;
}

void BufferAnalysis::findLifetime(Candidate &candidate) const {
  Buffer &buffer = candidate.buffer;
  Operation *owner = ownerOf(buffer.memref);
  const bool isShared = isa<BlockArgument>(buffer.memref);
  std::optional<Interval> inText;
  unsigned settled = 0;
  for (Operation *access : candidate.accesses) {
    const Interval reach = timeline.reach(access, owner);
    inText = reach.hull(inText.value_or(reach));
    if (isShared || hasTokens)
      settled = std::max(settled, settledAt(access, buffer.memref));
  }
  const unsigned start = timeline.span(owner).first;
  buffer.lifetime = candidate.inText = inText.value_or(Interval{start, start});
  buffer.lifetime.last = std::max(buffer.lifetime.last, settled);
}

std::optional<Obstacle> BufferAnalysis::describe(Candidate &candidate) const {
  Buffer &buffer = candidate.buffer;
  Operation *owner = ownerOf(buffer.memref);
  const auto type = dyn_cast<MemRefType>(buffer.memref.getType());
  const std::optional<uint64_t> bytes = type ? staticBytes(type) : std::nullopt;
  if (!bytes)
    return Obstacle{owner, "is not a dense buffer of scalars of static shape"};
  const uint64_t element = *elementBytes(type.getElementType());
  const IntegerAttr asked = alignmentAttrOf(buffer.memref);
  const uint64_t promised = std::max(
      element, asked ? asked.getValue().getLimitedValue() : kDefaultAlignment);
  if (*bytes > kLargestBuffer || promised > kLargestBuffer)
    return Obstacle{owner, "is too large"};
  if (!llvm::isPowerOf2_64(promised))
    return Obstacle{owner, "has an alignment that is no power of two"};

  // Padding would be much of a small buffer, which gains little from it.
  constexpr uint64_t kSmallBuffer = 4 * kDefaultAlignment;
  buffer.bytes = *bytes;
  buffer.alignment =
      llvm::Align(asked || *bytes >= kSmallBuffer ? promised : element);
  if (std::optional<Obstacle> obstacle = findScope(candidate))
    return obstacle;
  if (auto alloc = dyn_cast<memref::AllocOp>(owner);
      alloc && mayBeShared(alloc, candidate.scope))
    return Obstacle{alloc, "may be shared between threads"};
  if (std::optional<Obstacle> obstacle = followUses(candidate, promised))
    return obstacle;
  findLifetime(candidate);
  return std::nullopt;
}
