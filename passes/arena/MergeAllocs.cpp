// The buffers of one scope and memory space become views into one arena. Scopes
// are done from the inside out, so that the slices lifted from a parallel op
// are one more buffer of the scope around it.
//
// Branches and serial loops use the arena outside them, and any other region of
// one block has its own. A parallel op needs its own because each thread has
// its own buffers. So does a serial loop in token form, because nothing need
// order its iterations.

#include "passes/arena/MergeAllocs.h"

#include "passes/arena/Threads.h"
#include "passes/arena/TokenChains.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace memproof;

static constexpr StringLiteral kNotMerged = "buffer not merged";

using Members = SmallVector<Candidate, 0>;
using BySpace = llvm::MapVector<Attribute, Members>;

static Attribute spaceOf(Value memref) {
  return cast<MemRefType>(memref.getType()).getMemorySpace();
}

static MemRefType arenaType(ArrayRef<Candidate> members, uint64_t bytes) {
  const Value first = members.front().buffer.memref;
  return MemRefType::get({static_cast<int64_t>(bytes)},
                         IntegerType::get(first.getContext(), 8),
                         MemRefLayoutAttrInterface(), spaceOf(first));
}

static Location arenaLoc(ArrayRef<Candidate> members) {
  return FusedLoc::get(members.front().buffer.memref.getContext(),
                       llvm::map_to_vector(members, [](const Candidate &c) {
                         return c.buffer.memref.getLoc();
                       }));
}

static IntegerAttr alignmentAttr(Builder &builder, const ArenaPlan &plan) {
  return builder.getI64IntegerAttr(
      std::max(plan.alignment.value(), kDefaultAlignment));
}

static uint64_t unmergedBytes(ArrayRef<Candidate> members) {
  uint64_t bytes = 0;
  for (const Candidate &member : members)
    bytes += member.liftedBytes.value_or(member.buffer.bytes);
  return bytes;
}

/// Replaces each member by a view of `arena`, from `base` on if there is one.
/// An attribution is left for the caller to erase.
static void moveInto(Value arena, Value base, ArrayRef<Candidate> members,
                     const ArenaPlan &plan) {
  auto builder = OpBuilder::atBlockBegin(members.front().scope);
  for (auto [member, offset] : llvm::zip_equal(members, plan.offsets)) {
    Value memref = member.buffer.memref;
    const Location loc = memref.getLoc();
    Operation *alloc = memref.getDefiningOp();
    if (alloc)
      builder.setInsertionPoint(alloc);
    Value shift = base;
    if (!base || offset != 0)
      shift = arith::ConstantIndexOp::create(builder, loc, offset);
    if (base && offset != 0)
      shift = arith::AddIOp::create(builder, loc, base, shift);
    memref.replaceAllUsesWith(memref::ViewOp::create(
        builder, loc, memref.getType(), arena, shift, ValueRange()));
    for (memref::DeallocOp dealloc : member.deallocs)
      dealloc.erase();
    if (alloc)
      alloc->erase();
  }
}

/// Erases the workgroup attributions in `erased`, with their attributes.
template <typename OpT>
static void eraseAttributions(OpT op, const DenseSet<Value> &erased) {
  Builder builder(op);
  const ArrayRef<BlockArgument> all = op.getWorkgroupAttributions();
  if constexpr (std::is_same_v<OpT, gpu::GPUFuncOp>) {
    SmallVector<Attribute> kept;
    for (auto [index, memory] : llvm::enumerate(all)) {
      const DictionaryAttr attrs = op.getworkgroupAttributionAttrs(index);
      if (!erased.contains(memory))
        kept.push_back(attrs ? attrs : builder.getDictionaryAttr({}));
    }
    op.setWorkgroupAttribAttrsAttr(builder.getArrayAttr(kept));
  }
  op->setAttr(op.getNumWorkgroupAttributionsAttrName(),
              builder.getI64IntegerAttr(all.size() - erased.size()));
  op.getBody().front().eraseArguments(
      [&](BlockArgument memory) { return erased.contains(memory); });
}

namespace {

class Merger {
public:
  Merger(FunctionOpInterface function, Planner planner, Remarks remarks,
         ArenaOptions options)
      : function(function), analysis(function), planner(planner),
        remarks(remarks), options(options) {}

  ArenaCounts run() &&;

private:
  std::optional<Candidate> consider(Value memref) const;
  ArenaPlan planAllocations(ArrayRef<Candidate> members) const;
  void mergeAllocations(ArrayRef<Candidate> members);
  bool lift(ArrayRef<Candidate> members, const ArenaPlan &plan);
  template <typename OpT>
  void mergeAttributions(OpT op, const BySpace &spaces);
  void leaveAlone(const Candidate &lone);
  void countBuffers(ArrayRef<Candidate> members);
  void countArena(uint64_t bufferBytes, uint64_t arenaBytes);

  FunctionOpInterface function;
  BufferAnalysis analysis;
  Planner planner;
  Remarks remarks;
  ArenaOptions options;
  DenseMap<Block *, BySpace> allocations;
  ArenaCounts counts;
};

} // namespace

std::optional<Candidate> Merger::consider(Value memref) const {
  Candidate candidate;
  candidate.buffer.memref = memref;
  if (const std::optional<Obstacle> obstacle = analysis.describe(candidate)) {
    remarks.leftAlone(ownerOf(memref), kNotMerged, *obstacle);
    return std::nullopt;
  }
  candidate.buffer.alignment =
      std::max(candidate.buffer.alignment, options.alignment);
  return candidate;
}

static SmallVector<Buffer> buffersOf(ArrayRef<Candidate> members) {
  return llvm::map_to_vector(
      members, [](const Candidate &member) { return member.buffer; });
}

ArenaPlan Merger::planAllocations(ArrayRef<Candidate> members) const {
  if (!analysis.isInTokenForm())
    return planner(buffersOf(members));

  // To the planner a chain is one buffer, with room for any of its own.
  const SmallVector<Chain> chains =
      chainByTokens(members, analysis.getTimeline());
  const SmallVector<Buffer> buffers =
      llvm::map_to_vector(chains, [&](const Chain &chain) {
        Buffer all = members[chain.front()].buffer;
        for (const size_t index : chain) {
          const Buffer &own = members[index].buffer;
          all.bytes = std::max(all.bytes, own.bytes);
          all.alignment = std::max(all.alignment, own.alignment);
          all.lifetime = all.lifetime.hull(own.lifetime);
        }
        return all;
      });
  ArenaPlan plan = planner(buffers);
  SmallVector<uint64_t> offsets(members.size());
  for (auto [chain, offset] : llvm::zip_equal(chains, plan.offsets))
    for (const size_t index : chain)
      offsets[index] = offset;
  plan.offsets = std::move(offsets);
  return plan;
}

void Merger::countBuffers(ArrayRef<Candidate> members) {
  counts.buffers += llvm::count_if(
      members, [](const Candidate &member) { return !member.liftedBytes; });
}

void Merger::countArena(uint64_t bufferBytes, uint64_t arenaBytes) {
  ++counts.arenas;
  counts.bufferBytes += bufferBytes;
  counts.arenaBytes += arenaBytes;
}

void Merger::leaveAlone(const Candidate &lone) {
  Operation *owner = ownerOf(lone.buffer.memref);
  if (lone.liftedBytes)
    countArena(*lone.liftedBytes, lone.buffer.bytes);
  else
    remarks.leftAlone(owner, kNotMerged, {owner, "has nothing to merge with"});
}

/// Moves the members into one buffer around their parallel op, if it can.
bool Merger::lift(ArrayRef<Candidate> members, const ArenaPlan &plan) {
  Block *body = members.front().scope;
  Operation *parallel = body->getParentOp();
  if (!options.liftsSlices || executionOf(parallel) != Execution::Parallel)
    return false;
  const std::optional<Threads> threads = Threads::of(parallel);
  const uint64_t stride = llvm::alignTo(plan.bytes, plan.alignment);
  const uint64_t bytes =
      threads ? llvm::SaturatingMultiply(stride, threads->count()) : 0;
  if (!threads || bytes > kLargestBuffer) {
    remarks.leftAlone(parallel, "arena not lifted",
                      threads
                          ? Obstacle{parallel, "has too many threads"}
                          : Obstacle{parallel, "has no static thread count"});
    return false;
  }

  OpBuilder builder(parallel);
  const Location loc = arenaLoc(members);
  Candidate slices;
  slices.liftedBytes = unmergedBytes(members) * threads->count();
  slices.inText = analysis.getTimeline().span(parallel);
  const Value arena = memref::AllocOp::create(
      builder, loc, arenaType(members, bytes), alignmentAttr(builder, plan));
  slices.buffer = {arena, bytes, plan.alignment, slices.inText};
  builder.setInsertionPointAfter(parallel);
  slices.deallocs = {memref::DeallocOp::create(builder, loc, arena)};
  builder.setInsertionPointToStart(body);
  moveInto(arena, threads->emitOffset(builder, loc, stride), members, plan);

  ++counts.liftedArenas;
  if (analysis.findScope(slices))
    leaveAlone(slices);
  else
    allocations[slices.scope][spaceOf(arena)].push_back(slices);
  return true;
}

void Merger::mergeAllocations(ArrayRef<Candidate> members) {
  const Candidate &first = members.front();
  const ArenaPlan plan = planAllocations(members);
  if (lift(members, plan))
    return countBuffers(members);
  // A lone buffer still gains by leaving its loop.
  if (members.size() == 1 && !first.isInLoop)
    return leaveAlone(first);

  auto builder = OpBuilder::atBlockBegin(first.scope);
  const Location loc = arenaLoc(members);
  const Value arena =
      memref::AllocOp::create(builder, loc, arenaType(members, plan.bytes),
                              alignmentAttr(builder, plan));
  builder.setInsertionPoint(first.scope->getTerminator());
  memref::DeallocOp::create(builder, loc, arena);
  moveInto(arena, Value(), members, plan);
  countBuffers(members);
  countArena(unmergedBytes(members), plan.bytes);
}

template <typename OpT>
void Merger::mergeAttributions(OpT op, const BySpace &spaces) {
  DenseSet<Value> erased;
  for (const Members &members : llvm::make_second_range(spaces)) {
    if (members.size() == 1) {
      leaveAlone(members.front());
      continue;
    }
    const ArenaPlan plan = planner(buffersOf(members));
    const Value arena = op.addWorkgroupAttribution(
        arenaType(members, plan.bytes), arenaLoc(members));
    if constexpr (std::is_same_v<OpT, gpu::GPUFuncOp>) {
      Builder builder(op);
      op.setWorkgroupAttributionAttr(op.getNumWorkgroupAttributions() - 1,
                                     "llvm.align",
                                     alignmentAttr(builder, plan));
    }
    moveInto(arena, Value(), members, plan);
    for (const Candidate &member : members)
      erased.insert(member.buffer.memref);
    countBuffers(members);
    countArena(unmergedBytes(members), plan.bytes);
  }
  if (!erased.empty())
    eraseAttributions(op, erased);
}

/// A function that is no kernel may run twice with no barrier in between.
static ArrayRef<BlockArgument> workgroupMemoryOf(Operation *op) {
  if (auto launch = dyn_cast<gpu::LaunchOp>(op))
    return launch.getWorkgroupAttributions();
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(op); kernel && kernel.isKernel())
    return kernel.getWorkgroupAttributions();
  return {};
}

ArenaCounts Merger::run() && {
  llvm::MapVector<Operation *, BySpace> attributions;
  function->walk([&](Operation *op) {
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      if (std::optional<Candidate> found = consider(alloc))
        allocations[found->scope][spaceOf(alloc)].push_back(*found);
    for (const Value memory : workgroupMemoryOf(op))
      if (std::optional<Candidate> found = consider(memory))
        attributions[op][spaceOf(memory)].push_back(*found);
  });

  SmallVector<Block *> insideOut;
  function->walk([&](Block *block) { insideOut.push_back(block); });
  for (Block *scope : insideOut)
    if (auto found = allocations.find(scope); found != allocations.end()) {
      const BySpace spaces = std::move(found->second);
      for (const Members &members : llvm::make_second_range(spaces))
        mergeAllocations(members);
    }
  for (const auto &[op, spaces] : attributions) {
    if (auto launch = dyn_cast<gpu::LaunchOp>(op))
      mergeAttributions(launch, spaces);
    else
      mergeAttributions(cast<gpu::GPUFuncOp>(op), spaces);
  }
  return counts;
}

ArenaCounts memproof::mergeAllocs(FunctionOpInterface function, Planner planner,
                                  Remarks remarks, ArenaOptions options) {
  return Merger(function, planner, remarks, options).run();
}
