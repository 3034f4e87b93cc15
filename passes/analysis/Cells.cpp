#include "passes/analysis/Cells.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Effects.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace memproof;
using Axis = Placement::Axis;

std::optional<Placement> CellFinder::follow(Operation *view, Placement source) {
  std::optional<Placement> place = followView(view, std::move(source), facts);
  if (place && !place->unknownDims.empty())
    place.reset();
  return place;
}

Placement CellFinder::placementOf(Value memref) {
  SmallVector<Value> chain{memref};
  while (!placements.contains(chain.back()) &&
         isPlainView(chain.back().getDefiningOp()))
    chain.push_back(chain.back().getDefiningOp()->getOperand(0));

  for (const Value value : llvm::reverse(chain)) {
    if (placements.contains(value))
      continue;
    std::optional<Placement> placement;
    if (Operation *view = value.getDefiningOp(); isPlainView(view))
      placement = follow(view, placements.at(view->getOperand(0)));
    placements.try_emplace(value, placement ? std::move(*placement)
                                            : Placement::whole(value));
  }
  return placements.at(memref);
}

Cells CellFinder::firstCell(const Placement &view) {
  if (!hasNestedStrides(cast<MemRefType>(view.base.getType())) &&
      !isPromisedDistinctCells(view.base, callers))
    return {};
  Cells cells{view.base, {}};
  for (const Linear &index : view.origin)
    cells.spans.push_back({index, indicesBetween(0, 0)});
  return cells;
}

static void sweep(Cells &cells, Axis axis) {
  llvm::ConstantRange &lanes = cells.spans[axis.dim].lanes;
  lanes = lanes.add(indicesBetween(0, std::max<uint64_t>(axis.count, 1) - 1)
                        .multiply(APInt(64, axis.step)));
}

Cells CellFinder::allCells(const Placement &view) {
  Cells cells = firstCell(view);
  if (cells.base)
    for (const Axis axis : view.axes)
      sweep(cells, axis);
  return cells;
}

Cells CellFinder::touchedBy(Operation *op, const Placement &view) {
  const std::optional<CellAccess> access = CellAccess::of(op);
  if (!access) {
    // Others, such as vector stores, may run past the end of the view.
    const bool staysInside = isa<memref::CopyOp, tile::AccessOpInterface>(op) ||
                             op->getName().getDialectNamespace() == "linalg";
    return staysInside ? allCells(view) : Cells();
  }

  Cells cells = firstCell(view);
  if (!cells.base)
    return cells;
  for (auto [axis, expr] :
       llvm::zip_equal(view.axes, access->map.getResults())) {
    const std::optional<Linear> index =
        facts.linearOf(expr, access->operands, access->map.getNumDims());
    // The bounds of the view may say more than an index does.
    if (!index ||
        (axis.count < INT64_MAX && index->terms.size() == 1 &&
         facts.rangeOf(*index).isFullSet() &&
         axis.count < Placement::whole(view.base).axes[axis.dim].count))
      sweep(cells, axis);
    else
      cells.spans[axis.dim].first.add(*index, axis.step);
  }
  return cells;
}
