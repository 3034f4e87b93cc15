// Faults in merge-allocs: the planner is told something false about a buffer,
// or the pass has its input or output edited.

#include "fuzz/faults/Planting.h"
#include "passes/arena/Candidates.h"
#include "passes/arena/MergeAllocs.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

using Distortion = void (*)(Buffer &, const Timeline &);

static void countElements(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.bytes = cast<MemRefType>(buffer.memref.getType()).getNumElements();
}

static void misalign(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.alignment = llvm::Align(1);
  ++buffer.bytes;
}

static void endAtLastDirectUse(Buffer &buffer, const Timeline &timeline) {
  unsigned last = buffer.lifetime.first;
  for (Operation *user : buffer.memref.getUsers())
    if (!isa<memref::DeallocOp>(user))
      last = std::max(last, timeline.reach(user, ownerOf(buffer.memref)).last);
  buffer.lifetime.last = last;
}

/// Makes the lifetime the hull of `reachOf` over the uses.
static void recomputeLifetime(Buffer &buffer,
                              function_ref<Interval(Operation *)> reachOf) {
  std::optional<Interval> used;
  for (const Value alias : derivedFrom(buffer.memref))
    for (Operation *user : alias.getUsers())
      if (!isa<memref::DeallocOp>(user))
        used = reachOf(user).hull(used.value_or(reachOf(user)));
  buffer.lifetime = used.value_or(buffer.lifetime);
}

static void ignoreLoops(Buffer &buffer, const Timeline &timeline) {
  if (isa<OpResult>(buffer.memref))
    recomputeLifetime(buffer,
                      [&](Operation *user) { return timeline.span(user); });
}

static void ignoreOuterLoops(Buffer &buffer, const Timeline &timeline) {
  if (isa<OpResult>(buffer.memref))
    recomputeLifetime(buffer, [&](Operation *user) {
      Operation *loop = user->getParentOfType<LoopLikeOpInterface>();
      return timeline.span(
          loop && !loop->isAncestor(ownerOf(buffer.memref)) ? loop : user);
    });
}

static void ignoreBarriers(Buffer &buffer, const Timeline &timeline) {
  if (isa<BlockArgument>(buffer.memref))
    recomputeLifetime(buffer, [&](Operation *user) {
      return timeline.reach(user, ownerOf(buffer.memref));
    });
}

static void sizeBitsAsNothing(Buffer &buffer, const Timeline & /*timeline*/) {
  if (cast<MemRefType>(buffer.memref.getType()).getElementType().isInteger(1))
    buffer.bytes = 0;
}

static void dieBeforeLastUse(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.lifetime.last -= buffer.lifetime.last > buffer.lifetime.first;
}

static void neverReuse(Buffer &buffer, const Timeline & /*timeline*/) {
  buffer.lifetime = {0, std::numeric_limits<unsigned>::max()};
}

template <Distortion Distort>
static void mergeWith(FunctionOpInterface function) {
  const Timeline timeline(function);
  auto plan = [&](ArrayRef<Buffer> honest) {
    SmallVector<Buffer> buffers(honest);
    for (Buffer &buffer : buffers)
      Distort(buffer, timeline);
    return planSizeFirst(buffers);
  };
  mergeAllocs(function, plan, Remarks());
}

static bool isInParallelBody(Operation *op) {
  return executionOf(op->getParentOp()) == Execution::Parallel;
}

static void hoistArena(FunctionOpInterface function) {
  mergeAllocs(function, planSizeFirst, Remarks());
  SmallVector<memref::DeallocOp> frees;
  function.walk([&](memref::DeallocOp dealloc) { frees.push_back(dealloc); });
  for (memref::DeallocOp dealloc : frees) {
    auto arena = dealloc.getMemref().getDefiningOp<memref::AllocOp>();
    if (!arena || !isInParallelBody(arena) ||
        llvm::none_of(arena->getUsers(), llvm::IsaPred<memref::ViewOp>))
      continue;
    dealloc->moveAfter(arena->getParentOp());
    arena->moveBefore(arena->getParentOp());
  }
}

static void narrowSlices(FunctionOpInterface function) {
  auto plan = [](ArrayRef<Buffer> buffers) {
    ArenaPlan honest = planSizeFirst(buffers);
    if (isInParallelBody(ownerOf(buffers.front().memref)))
      honest.bytes /= 2;
    return honest;
  };
  mergeAllocs(function, plan, Remarks(), {/*liftsSlices=*/true, {}});
}

/// Hides from the pass that terminators of the kind `OpT` pass memrefs on.
template <typename OpT>
static void overlookEscapes(FunctionOpInterface function) {
  SmallVector<std::pair<Operation *, Operation *>> swaps;
  function.walk([&](OpT terminator) {
    OpBuilder builder(terminator);
    const Location loc = terminator.getLoc();
    for (OpOperand &use : terminator->getOpOperands()) {
      const Type type = use.get().getType();
      if (!isa<MemRefType>(type) || !use.get().getDefiningOp<memref::AllocOp>())
        continue;
      Operation *real = memref::CastOp::create(builder, loc, type, use.get());
      Operation *decoy =
          UnrealizedConversionCastOp::create(builder, loc, type, ValueRange());
      use.set(decoy->getResult(0));
      swaps.emplace_back(decoy, real);
    }
  });
  mergeAllocs(function, planSizeFirst, Remarks());
  for (auto [decoy, real] : swaps) {
    decoy->replaceAllUsesWith(real->getOperands());
    decoy->erase();
    real->erase();
  }
}

template <FunctionEdit Edit>
static Subject edited() {
  return {impostor("merge-allocs", Edit)};
}

template <Distortion Distort>
static Subject subject() {
  return edited<mergeWith<Distort>>();
}

ArrayRef<PlantedFault> fuzz::arenaFaults() {
  static constexpr StringLiteral kPipeline = "merge-allocs";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"arena-elements-for-bytes", "elements are counted for bytes", kPipeline,
       false, subject<countElements>},
      {"arena-misaligned", "an offset is misaligned", kPipeline, false,
       subject<misalign>},
      {"arena-last-direct-use", "a lifetime ends at the last direct use",
       kPipeline, false, subject<endAtLastDirectUse>},
      {"arena-not-widened", "a lifetime is not widened over loops", kPipeline,
       false, subject<ignoreLoops>},
      {"arena-innermost-loop-only",
       "a lifetime is widened over the innermost loop only", kPipeline, false,
       subject<ignoreOuterLoops>},
      {"arena-i1-takes-nothing", "i1 is sized as 0 bytes", kPipeline, false,
       subject<sizeBitsAsNothing>},
      {"arena-shared-within-an-op", "two buffers of one op share bytes",
       kPipeline, false, subject<dieBeforeLastUse>},
      {"arena-no-barrier", "workgroup bytes are reused with no barrier between",
       kPipeline, false, subject<ignoreBarriers>},
      {"arena-hoisted-from-threads", "an arena is hoisted out of a parallel op",
       kPipeline, false, edited<hoistArena>},
      {"arena-stride-too-small", "the per-thread stride is too small",
       kPipeline, false, edited<narrowSlices>},
      {"arena-returned-merged", "a returned buffer is merged", kPipeline, false,
       edited<overlookEscapes<func::ReturnOp>>},
      {"arena-yielded-merged", "a buffer that a loop yields is merged",
       kPipeline, false, edited<overlookEscapes<scf::YieldOp>>},
      {"arena-no-reuse", "no two buffers share bytes", kPipeline, true,
       subject<neverReuse>},
  });
  return kFaults;
}
