// Faults in tile-to-memref, as edits of its input or output, and in
// copy-to-subview, as hazard tests that overlook something.

#include "fuzz/faults/Planting.h"
#include "ir/tile/TileOps.h"
#include "passes/analysis/Timeline.h"
#include "passes/lowering/CopyToSubview.h"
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

static bool overlookAll(Operation * /*op*/, const Snapshot & /*snapshot*/,
                        const AliasSets & /*aliases*/) {
  return false;
}

static bool overlookConsumer(Operation *op, const Snapshot &snapshot,
                             const AliasSets &aliases) {
  return !llvm::is_contained(snapshot.readers, op) &&
         mayOutdate(op, snapshot, aliases);
}

static bool overlookBackEdge(Operation *op, const Snapshot &snapshot,
                             const AliasSets &aliases) {
  if (!mayOutdate(op, snapshot, aliases))
    return false;
  const Timeline timeline(snapshot.copy->getParentOp());
  return llvm::any_of(snapshot.readers, [&](Operation *reader) {
    return timeline.span(op).first <= timeline.span(reader).last;
  });
}

static bool fearEveryCopy(Operation *op, const Snapshot &snapshot,
                          const AliasSets &aliases) {
  return isa<memref::CopyOp>(op) || mayOutdate(op, snapshot, aliases);
}

template <auto IsHazard, typename Aliases = AliasSets>
static void dropWith(FunctionOpInterface function) {
  dropCopies(function, Aliases(function), IsHazard, Remarks());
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
      {"copies-all-dropped", "every copy is dropped", kPipeline, false,
       subject<lowerSoundly, dropWith<overlookAll>>},
      {"copies-distinct-arguments", "only stores to the same argument count",
       kPipeline, false,
       subject<lowerSoundly, dropWith<mayOutdate, DistinctArguments>>},
      {"copies-back-edge-ignored", "a loop's back edge is ignored", kPipeline,
       false, subject<lowerSoundly, dropWith<overlookBackEdge>>},
      {"copies-consumer-ignored", "the consuming store is ignored", kPipeline,
       false, subject<lowerSoundly, dropWith<overlookConsumer>>},
      {"copies-timid", "any other copy in between keeps a copy", kPipeline,
       true, subject<lowerSoundly, dropWith<fearEveryCopy>>},
  });
  return kFaults;
}
