// Faults in tile-to-memref, as edits of its input or output, and in
// copy-to-subview, as hazard tests that overlook something.

#include "fuzz/faults/Planting.h"
#include "ir/tile/TileOps.h"
#include "passes/analysis/Timeline.h"
#include "passes/copies/CopyToSubview.h"
#include "passes/copies/Writers.h"
#include "passes/lowering/TileToMemRef.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

static void lowerSoundly(FunctionOpInterface function) {
  lowerTiles(function, Remarks());
}

static void skipFill(FunctionOpInterface function) {
  function.walk([](tile::LoadOp load) { load.getOtherMutable().clear(); });
  lowerSoundly(function);
}

static void skipLowerClamp(FunctionOpInterface function) {
  lowerSoundly(function);
  function.walk([](memref::SubViewOp window) {
    for (const Value size : window.getSizes())
      if (auto upper = size.getDefiningOp<arith::MinSIOp>())
        if (auto lower = upper.getLhs().getDefiningOp<arith::MaxSIOp>())
          upper.getLhsMutable().set(lower.getLhs());
  });
}

static void loseBaseOffset(FunctionOpInterface function) {
  function.walk([](tile::LoadOp load) {
    auto view = load.getBase().getDefiningOp<memref::SubViewOp>();
    if (view && view.hasUnitStride() &&
        view.getType().getRank() == view.getSourceType().getRank())
      load.getBaseMutable().set(view.getSource());
  });
  lowerSoundly(function);
}

/// The first copy runs to the wrap point, whether or not the tile does.
static void splitAnyway(FunctionOpInterface function) {
  lowerSoundly(function);
  function.walk([](arith::MinSIOp head) {
    for (const Value room : head.getOperands())
      if (room.getDefiningOp<arith::SubIOp>())
        head.replaceAllUsesWith(room);
  });
}

static bool overlookAll(Operation * /*op*/, const Snapshot & /*snapshot*/,
                        const AliasSets & /*aliases*/) {
  return false;
}

static auto readersOf(const Snapshot &snapshot) {
  return llvm::map_range(snapshot.reads, std::mem_fn(&OpOperand::getOwner));
}

static bool overlookConsumer(Operation *op, const Snapshot &snapshot,
                             const AliasSets & /*aliases*/) {
  return !llvm::is_contained(readersOf(snapshot), op);
}

static bool overlookBackEdge(Operation *op, const Snapshot &snapshot,
                             const AliasSets & /*aliases*/) {
  const Timeline timeline(snapshot.copy->getParentOp());
  return llvm::any_of(readersOf(snapshot), [&](Operation *reader) {
    return timeline.span(op).first <= timeline.span(reader).last;
  });
}

/// The value that a lowered tile access named.
static Value withoutWindow(Value memref) {
  auto window = memref.getDefiningOp<memref::SubViewOp>();
  return window ? window.getSource() : memref;
}

static bool overlookOtherValues(Operation *op, const Snapshot &snapshot,
                                const AliasSets & /*aliases*/) {
  return isFence(op) || llvm::any_of(changedBy(op), [&](Value changed) {
           return withoutWindow(changed) ==
                  withoutWindow(snapshot.copy->getOperand(0));
         });
}

namespace {

class UnknownOrigins : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value /*memref*/) const override { return {kUniverse}; }
};

} // namespace

template <auto IsHazard, typename Aliases = AliasSets>
static void dropWith(FunctionOpInterface function) {
  dropCopies(function, Aliases(function), Callers(function), IsHazard,
             Remarks());
}

template <FunctionEdit Lower, FunctionEdit Drop>
static Subject subject() {
  return {impostor("tile-to-memref", Lower), impostor("copy-to-subview", Drop)};
}

ArrayRef<PlantedFault> fuzz::loweringFaults() {
  static constexpr StringLiteral kPipeline = "tile-to-memref,copy-to-subview";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"lowering-fill-skipped", "a tile is not filled with its padding",
       kPipeline, false, subject<skipFill, dropWith<mayOutdate>>},
      {"lowering-negative-extent", "a negative extent is not clamped",
       kPipeline, false, subject<skipLowerClamp, dropWith<mayOutdate>>},
      {"lowering-base-offset-lost", "the base's own offset is lost", kPipeline,
       false, subject<loseBaseOffset, dropWith<mayOutdate>>},
      {"lowering-split-anyway",
       "a tile that does not reach the wrap point is split anyway", kPipeline,
       false, subject<splitAnyway, dropWith<mayOutdate>>},
      {"copies-all-dropped", "every copy is dropped", kPipeline, false,
       subject<lowerSoundly, dropWith<overlookAll>>},
      {"copies-distinct-arguments", "only stores to the same argument count",
       kPipeline, false,
       subject<lowerSoundly, dropWith<mayOutdate, DistinctArguments>>},
      {"copies-same-value-only", "only stores to the same SSA value count",
       kPipeline, false, subject<lowerSoundly, dropWith<overlookOtherValues>>},
      {"copies-back-edge-ignored", "a loop's back edge is ignored", kPipeline,
       false, subject<lowerSoundly, dropWith<overlookBackEdge>>},
      {"copies-consumer-ignored", "the consuming store is ignored", kPipeline,
       false, subject<lowerSoundly, dropWith<overlookConsumer>>},
      {"copies-timid", "every memref may overlap every other", kPipeline, true,
       subject<lowerSoundly, dropWith<mayOutdate, UnknownOrigins>>},
  });
  return kFaults;
}
