// The `linalg` dialect. A structured op means what its indexing maps, its
// iterators and its body say, whatever its name.
#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/core/Walks.h"
#include "oracle/import/upstream/Affine.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
namespace linalg = mlir::linalg;

/// Runs `body` at each point of `extents`. The dimensions in `isParallel` are
/// unordered, which only shows, and so is only paid for, if `mayRace`.
static void emitIterations(Importer &importer, const Regs &extents,
                           const llvm::SmallBitVector &isParallel, bool mayRace,
                           Builder::Visit body) {
  Builder &b = importer.b;
  ops::Fork fork;
  Regs serial;
  for (auto [dim, extent] : llvm::enumerate(extents))
    if (isParallel[dim])
      fork.blocks.push_back({b.newScalar(), b.index(0), extent, b.index(1)});
    else
      serial.push_back(extent);
  mayRace &= isParallel.any();
  importer.kernel.hasRacyLinalg |= mayRace;
  if (!mayRace || importer.options.reading.ordersLinalg)
    return b.loops(extents, body, Repetition::Kind::For);
  b.buildThreads(fork, [&] {
    b.loops(
        serial,
        [&](Point inner) {
          const Reg *counter = inner.begin();
          const Range *range = fork.blocks.begin();
          Regs point;
          for (size_t dim = 0; dim < extents.size(); ++dim)
            point.push_back(isParallel[dim] ? range++->counter : *counter++);
          body(point);
        },
        Repetition::Kind::For);
    return Regs{};
  });
  b.append(std::move(fork));
}

namespace {

/// The iteration of the innermost structured op.
struct Iteration {
  Regs point;
};

class StructuredOp {
public:
  StructuredOp(Importer &importer, linalg::LinalgOp op)
      : importer(importer), op(op), maps(op.getIndexingMapsArray()),
        operands(importer.get(op->getOperands())) {
    for (auto [item, value] : llvm::zip(operands, op->getOperands()))
      if (mlir::isa<mlir::TensorType>(value.getType()))
        item = {importer.view(value), /*isInjective=*/true};
    for (const auto iterator : op.getIteratorTypesArray())
      isParallel.push_back(iterator == mlir::utils::IteratorType::parallel);
  }

  void import() {
    if (!op.hasPureTensorSemantics())
      requireProgramOrder(importer, op);
    const std::optional<Regs> extents = findExtents();
    if (!extents)
      return;
    noteWindows(*extents);
    llvm::SmallVector<std::pair<Reg, Builder::Extent>> tiles;
    llvm::SmallVector<Item *> outputs;
    for (mlir::OpOperand &output : op.getDpsInitsMutable())
      if (mlir::isa<mlir::TensorType>(output.get().getType())) {
        outputs.push_back(&operands[output.getOperandNumber()]);
        tiles.emplace_back(importer.scalar(output.get()),
                           isRead(output) || !mapOf(output).isPermutation()
                               ? Builder::Extent::All
                               : Builder::Extent::AllBlindly);
      }
    auto run = [&](llvm::ArrayRef<View> buffers) {
      for (auto [output, buffer] : llvm::zip(outputs, buffers))
        output->view = buffer;
      emitIterations(importer, *extents, isParallel, mayRace(),
                     [&](Point point) { emitBody(point); });
    };
    if (tiles.empty())
      return run({});
    const Regs results = importer.b.update(tiles, run);
    importer.set(op->getResults(), Items(results.begin(), results.end()));
  }

private:
  mlir::AffineMap mapOf(mlir::OpOperand &operand) const {
    return maps[operand.getOperandNumber()];
  }
  const Item &itemOf(mlir::OpOperand &operand) const {
    return operands[operand.getOperandNumber()];
  }

  bool isRead(mlir::OpOperand &operand) {
    return operand.getOperandNumber() < op.getBlock()->getNumArguments() &&
           !op.getBlock()->getArgument(operand.getOperandNumber()).use_empty();
  }

  /// A dimension that is indexed by just one iterator gives its extent.
  std::optional<Regs> findExtents() {
    llvm::SmallVector<std::optional<Reg>> found(isParallel.size());
    for (auto [map, item, value] :
         llvm::zip(maps, operands, op->getOperands())) {
      if (map.getNumSymbols() != 0 ||
          map.getNumResults() != (item.view ? item.view->sizes.size() : 0)) {
        importer.unsupported(
            op, llvm::formatv("a linalg operand of type {0} with the map {1}",
                              value.getType(), map));
        return std::nullopt;
      }
      for (auto [expr, size] :
           llvm::zip(map.getResults(), item.view ? item.view->sizes : Regs())) {
        auto dim = mlir::dyn_cast<mlir::AffineDimExpr>(expr);
        if (!dim)
          continue;
        std::optional<Reg> &extent = found[dim.getPosition()];
        if (extent)
          importer.b.requireEqual(*extent, size);
        if (!extent || importer.b.known(size))
          extent = size;
      }
    }
    if (llvm::is_contained(found, std::nullopt)) {
      importer.unsupported(op, "an iterator whose extent no operand gives");
      return std::nullopt;
    }
    return llvm::map_to_vector<4>(
        found, [](std::optional<Reg> size) { return size.value_or(Reg{}); });
  }

  /// A subscript of several iterators slides a window.
  void noteWindows(const Regs &extents) {
    Builder &b = importer.b;
    for (auto [dim, extent] : llvm::enumerate(extents)) {
      auto slides = [&](mlir::AffineExpr subscript) {
        return subscript.isFunctionOfDim(dim) &&
               !mlir::isa<mlir::AffineDimExpr>(subscript);
      };
      if (b.known(extent) || llvm::none_of(maps, [&](mlir::AffineMap map) {
            return llvm::any_of(map.getResults(), slides);
          }))
        continue;
      importer.kernel.hasDynamicWindows = true;
      if (importer.options.reading.skipsEmptyWindows &&
          !importer.options.isTarget)
        b.excludeIf(b.equal(extent, b.index(0)));
    }
  }

  /// Whether iterations that differ in a parallel iterator may meet.
  bool mayRace() {
    const bool touchesMemory =
        hasOp(*op.getBlock(), [](mlir::Operation *inner) {
          return mlir::isa<mlir::CallOpInterface>(inner) ||
                 llvm::any_of(inner->getOperandTypes(),
                              llvm::IsaPred<mlir::BaseMemRefType>);
        });
    return touchesMemory ||
           llvm::any_of(op.getDpsInitsMutable(), [&](mlir::OpOperand &output) {
             return !isPartitioned(output) || mayMeetOthers(output);
           });
  }

  bool isPartitioned(mlir::OpOperand &output) const {
    return itemOf(output).isInjective &&
           llvm::all_of(isParallel.set_bits(), [&](unsigned dim) {
             return llvm::is_contained(
                 mapOf(output).getResults(),
                 mlir::getAffineDimExpr(dim, op->getContext()));
           });
  }

  bool mayMeetOthers(mlir::OpOperand &output) {
    return mlir::isa<mlir::MemRefType>(output.get().getType()) &&
           llvm::any_of(op->getOpOperands(), [&](mlir::OpOperand &other) {
             return mlir::isa<mlir::MemRefType>(other.get().getType()) &&
                    (isRead(other) || op.isDpsInit(&other)) &&
                    (other.get() != output.get() ||
                     mapOf(other) != mapOf(output)) &&
                    !importer.b.areDistinct(itemOf(output).root,
                                            itemOf(other).root);
           });
  }

  /// Whether each iteration reads only the cell of `input` that it writes in
  /// its outputs.
  bool isInStep(mlir::OpOperand &input) {
    return isParallel.all() && mapOf(input).isIdentity() &&
           llvm::all_of(op.getDpsInitsMutable(), [&](mlir::OpOperand &output) {
             return mapOf(output).isIdentity();
           });
  }

  void emitBody(Point point) {
    Builder &b = importer.b;
    std::vector<CellRef> cells;
    Items arguments;
    for (mlir::OpOperand &operand : op->getOpOperands()) {
      const Item &item = itemOf(operand);
      cells.push_back(b.cell(item.view.value_or(View{}),
                             evaluateMap(b, mapOf(operand), point)));
      if (!item.view)
        arguments.push_back(item);
      else
        arguments.emplace_back(
            isRead(operand) ? b.load(cells.back(), isInStep(operand)) : Reg{});
      // An unused input, like the window of a pooling, gives only its shape.
      if (item.view && op.isDpsInput(&operand) && !isRead(operand))
        for (auto [index, size] :
             llvm::zip(cells.back().indices, item.view->sizes))
          b.faultIf(b.negate(b.below(index, size)),
                    FaultKind::IndexOutOfBounds);
    }
    const llvm::SaveAndRestore here(importer.state<Iteration>().point,
                                    Regs(point));
    const Items yielded =
        importer.importRegion(op->getRegion(0), arguments, {});
    for (auto [output, value] : llvm::zip(op.getDpsInitsMutable(), yielded))
      if (!importer.hasFailed())
        b.store(cells[output.getOperandNumber()], value.value);
  }

  Importer &importer;
  linalg::LinalgOp op;
  llvm::SmallVector<mlir::AffineMap> maps;
  Items operands;
  llvm::SmallBitVector isParallel;
};

} // namespace

/// In the steps that its documentation lists, each in lexicographic order.
static void emitSoftmax(Importer &importer, linalg::SoftmaxOp op,
                        const View &output, bool mayRace) {
  using Kind = mlir::arith::AtomicRMWKind;
  Builder &b = importer.b;
  const View input = importer.view(op.getInput());
  const ScalarType type = input.element;
  const size_t dim = op.getDimension();
  Regs rows = input.sizes;
  const Reg length = std::exchange(rows[dim], b.index(1));
  auto emitRow = [&](Point row) {
    Regs point(row);
    auto at = [&](const View &view, Reg index) {
      point[dim] = index;
      return b.cell(view, point);
    };
    auto reduce = [&](Kind kind, Reg first, llvm::function_ref<Reg(Reg)> next) {
      return b.loop(length, {first}, [&](Reg i, const Regs &total) {
        return Regs{combine(b, kind, next(i), total[0], type)};
      })[0];
    };
    // This NaN is where MLIR's decomposition starts, so the terms are the same.
    const uint64_t nan = signBit(type.format) | infinity(type.format) |
                         (uint64_t{1} << (fractionWidth(type.format) - 1));
    const Reg most = reduce(Kind::maxnumf, b.constant(type.width, nan),
                            [&](Reg i) { return b.load(at(input, i)); });
    const Reg sum = reduce(Kind::addf, b.constant(type.width, 0), [&](Reg i) {
      const Reg value =
          exponentialOfDifference(b, b.load(at(input, i)), most, type);
      b.store(at(output, i), value);
      return value;
    });
    const Operation divide{Op::FDiv, type.width,  type.width,
                           0,        type.format, type.format};
    b.loops(length, [&](Point i) {
      b.store(at(output, i[0]),
              b.apply(divide, b.load(at(output, i[0])), sum, {}));
    });
  };
  emitIterations(importer, rows, llvm::SmallBitVector(rows.size(), true),
                 mayRace, emitRow);
}

static void importSoftmax(Importer &importer, linalg::SoftmaxOp op) {
  Builder &b = importer.b;
  const View input = importer.view(op.getInput()),
             output = importer.view(op.getOutput());
  if (!input.element.isFloat() || input.element != output.element)
    return importer.unsupported(op, "a softmax that is not of one float type");
  for (auto [size, other] : llvm::zip(input.sizes, output.sizes))
    b.requireEqual(size, other);
  const Item from = importer.get(op.getInput()),
             to = importer.get(op.getOutput());
  if (op->getNumResults() != 0)
    return importer.set(op->getResult(0),
                        b.update(to.value, Builder::Extent::AllBlindly,
                                 [&](const View &buffer) {
                                   emitSoftmax(importer, op, buffer, false);
                                 }));
  if (!to.view)
    return importer.unsupported(op, "a softmax of tensors without a result");
  requireProgramOrder(importer, op);
  emitSoftmax(importer, op, output,
              !to.isInjective || (op.getInput() != op.getOutput() &&
                                  !b.areDistinct(from.root, to.root)));
}

namespace {

/// How a pack or an unpack relates a plain tensor to a tiled one.
struct Tiling {
  template <typename OpT>
  Tiling(Importer &importer, OpT op, const View &plain, const View &tiled)
      : positions(op.getInnerDimsPos()),
        tiles(importer.scalars(op.getMixedTiles())), outer(plain.sizes.size()) {
    Builder &b = importer.b;
    for (size_t dim = 0; dim < outer.size(); ++dim)
      outer[op.getOuterDimsPerm().empty() ? dim : op.getOuterDimsPerm()[dim]] =
          dim;
    for (auto [index, tile] : llvm::enumerate(tiles)) {
      b.faultIf(b.less(tile, b.index(1)), FaultKind::BadStep);
      b.requireEqual(tile, tiled.sizes[outer.size() + index]);
    }
    for (auto [dim, tile] : llvm::zip(positions, tiles))
      b.requireEqual(
          roundedQuotient(b, plain.sizes[dim], tile, kIndexWidth, Rounding::Up),
          tiled.sizes[outer[dim]]);
    for (auto [dim, size] : llvm::enumerate(plain.sizes))
      if (!llvm::is_contained(positions, static_cast<int64_t>(dim)))
        b.requireEqual(size, tiled.sizes[outer[dim]]);
  }

  /// The plain dimensions that are tiled, and by what.
  llvm::ArrayRef<int64_t> positions;
  Regs tiles;
  /// For each plain dimension, the tiled one that counts its tiles.
  llvm::SmallVector<size_t> outer;
};

} // namespace

static void importPack(Importer &importer, linalg::PackOp op) {
  Builder &b = importer.b;
  const View plain = importer.view(op.getSource()),
             tiled = importer.view(op.getDest());
  const Tiling tiling(importer, op, plain, tiled);
  if (!op.getPaddingValue())
    for (auto [dim, tile] : llvm::zip(tiling.positions, tiling.tiles))
      b.requireEqual(b.mul(tiled.sizes[tiling.outer[dim]], tile),
                     plain.sizes[dim]);
  auto cellAt = [&](Point point) {
    CellRef cell =
        b.cell(plain, llvm::map_to_vector<4>(tiling.outer, [&](size_t dim) {
                 return point[dim];
               }));
    for (auto [index, dim, tile] :
         llvm::enumerate(tiling.positions, tiling.tiles)) {
      Reg &at = cell.indices[dim];
      at = b.add(b.mul(at, tile), point[plain.sizes.size() + index]);
      cell.mask = b.both(cell.mask, b.less(at, plain.sizes[dim]));
    }
    const Reg value = b.load(cell);
    const mlir::Value padding = op.getPaddingValue();
    return padding ? b.choose(cell.mask, value, importer.scalar(padding))
                   : value;
  };
  importer.set(op, overwrite(importer, op.getDest(),
                             b.map(plain.element, tiled.sizes, cellAt)));
}

static void importUnpack(Importer &importer, linalg::UnPackOp op) {
  Builder &b = importer.b;
  const View tiled = importer.view(op.getSource()),
             plain = importer.view(op.getDest());
  const Tiling tiling(importer, op, plain, tiled);
  auto cellAt = [&](Point point) {
    Regs indices(point.size());
    for (auto [dim, index] : llvm::zip(tiling.outer, point))
      indices[dim] = index;
    for (auto [dim, tile] : llvm::zip(tiling.positions, tiling.tiles)) {
      indices[tiling.outer[dim]] = b.binary(Op::UDiv, point[dim], tile);
      indices.push_back(b.binary(Op::URem, point[dim], tile));
    }
    return b.load(b.cell(tiled, indices));
  };
  importer.set(op, overwrite(importer, op.getDest(),
                             b.map(plain.element, plain.sizes, cellAt)));
}

template <typename... OpTs>
static void addStructuredOps(Registry &registry) {
  for (const llvm::StringRef name :
       {llvm::StringRef(OpTs::getOperationName())...})
    registry.add(name, [](Importer &importer, mlir::Operation *op) {
      StructuredOp(importer, mlir::cast<linalg::LinalgOp>(op)).import();
    });
}

void oracle::addLinalgOps(Registry &registry) {
  addStructuredOps<
#define GET_OP_LIST
#include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.cpp.inc"
      >(registry);
  registry.add<linalg::IndexOp>([](Importer &importer, linalg::IndexOp op) {
    importer.set(op, importer.state<Iteration>().point[op.getDim()]);
  });
  registry.addTerminators<linalg::YieldOp>();
  registry.add<linalg::SoftmaxOp>(importSoftmax);
  registry.add<linalg::PackOp>(importPack);
  registry.add<linalg::UnPackOp>(importUnpack);
}
