// The ops of the `tile` dialect that touch no memory.
#include "ir/tile/TileOps.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/tile/Combiners.h"
#include "oracle/import/tile/Grid.h"
#include "oracle/import/tile/OpenValues.h"
#include "oracle/import/tile/Tile.h"
#include "oracle/import/upstream/Affine.h"
#include "oracle/import/upstream/Arithmetic.h"

using namespace memproof;
using namespace memproof::oracle;

template <typename OpT>
static void addGridOp(Registry &registry, std::array<Reg, 3> Grid::*values) {
  registry.add<OpT>([values](Importer &importer, OpT op) {
    if (!importer.kernel.isTileKernel)
      return importer.unsupported(
          op, "a block's id, or a grid's size, outside an entry point with "
              "the attribute tile.kernel");
    importer.set(op, (importer.state<Grid>().*values)[op.getAxis()]);
  });
}

static void importAssume(Importer &importer, tile::AssumeOp op) {
  Builder &b = importer.b;
  const ImportOptions &options = importer.options;
  auto assume = [&](Point point) {
    const Reg isBroken = b.negate(importer.lane(op.getCondition(), point));
    if (!op.getInput())
      b.faultIf(isBroken, FaultKind::FalseAssumption);
    else if (options.counterpart || options.isForOneRun)
      b.faultIf(isBroken, FaultKind::BrokenPromise);
    else
      b.excludeIf(isBroken);
  };
  const Regs sizes = sizesOf(importer, op.getCondition().getType());
  if (sizes.empty())
    assume({});
  else
    b.forEachLane(sizes, assume);
}

static void importFreeze(Importer &importer, tile::FreezeOp op) {
  Builder &b = importer.b;
  // A source may always choose the same again.
  if ((importer.options.isTarget || !importer.options.counterpart) &&
      !areRunsToldApart(importer, op, /*trustsWhile=*/true))
    return importer.unsupported(
        op, "a freeze in a callee, or in a loop other than `for` and `while`,");
  auto access = op.getValue().getDefiningOp<tile::AccessOpInterface>();
  const Regs place =
      keysOfRun(importer, op,
                access ? importer.get(access.getBase()).root : std::nullopt);
  define(importer, op, [&](Point point) {
    const Reg lane = importer.lane(op.getValue(), point);
    Regs keys = place;
    llvm::append_range(keys, point);
    return b.choose(b.isPoison(lane),
                    anyValue(importer, "frozen", keys, b.widthOf(lane)), lane);
  });
}

static void importOpaque(Importer &importer, tile::OpaqueOp op) {
  Builder &b = importer.b;
  if (importer.options.isForOneRun && op.getEstimate())
    return importer.set(op, importer.get(op.getEstimate()));
  if (importer.options.isForOneRun)
    return importer.unsupported(op, "running '" + op.getFunction() +
                                        "', whose values are not known,");
  const unsigned width = elementOf(op.getType()).width;
  define(importer, op, [&](Point point) {
    const Regs lanes =
        llvm::map_to_vector<4>(op.getInputs(), [&](mlir::Value input) {
          return importer.lane(input, point);
        });
    return b.unspecifiedIf(unknownFunction(b, op.getFunction(), lanes, width),
                           b.truth(true), kPrecisionLicence);
  });
}

static void importRearrange(Importer &importer, tile::RearrangeOp op) {
  const Regs symbols = importer.scalars(op.getSymbols());
  define(importer, op, [&](Point point) {
    Regs operands(point);
    operands.append(symbols);
    return importer.lane(op.getSource(),
                         evaluateMap(importer.b, op.getMap(), operands));
  });
}

/// Whether `tile` has been widened from halves, whose products fit a float.
static bool holdsHalves(mlir::Value tile) {
  auto widened = tile.getDefiningOp<mlir::arith::ExtFOp>();
  return widened &&
         elementOf(widened.getIn().getType()).format == FloatFormat::F16;
}

static void importMma(Importer &importer, tile::MmaOp op) {
  const Reg left = importer.tile(op.getLeft()),
            right = importer.tile(op.getRight());
  const bool isExact = holdsHalves(op.getLeft()) && holdsHalves(op.getRight());
  define(importer, op, [&](Point point) {
    return multiplyAdd(importer.b, left, right, point, isExact,
                       [&] { return importer.lane(op.getSum(), point); });
  });
}

template <typename OpT, typename Run>
static void addCombining(Registry &registry, Run run) {
  registry.add<OpT>([run](Importer &importer, OpT op) {
    Combiner combiner(importer, op.getTiles(), op.getCombiner(), op.getAxis(),
                      importer.scalars(op.getIdentities()));
    const Regs results = run(combiner, op);
    importer.set(op.getResults(), Items(results.begin(), results.end()));
  });
}

void oracle::addTileValueOps(Registry &registry) {
  addGridOp<tile::BlockIdOp>(registry, &Grid::ids);
  addGridOp<tile::GridSizeOp>(registry, &Grid::sizes);
  registry.add<tile::AssumeOp>(importAssume);
  registry.add<tile::FreezeOp>(importFreeze);
  registry.add<tile::OpaqueOp>(importOpaque);
  registry.add<tile::RearrangeOp>(importRearrange);
  registry.add<tile::MmaOp>(importMma);
  addCombining<tile::ReduceOp>(
      registry, [](Combiner &combiner, auto) { return combiner.reduce(); });
  addCombining<tile::ScanOp>(registry, [](Combiner &combiner, auto op) {
    return combiner.scan(op.getReverse());
  });
  registry.addTerminators<tile::YieldOp>();
  addCombinerSteps(registry);
}
