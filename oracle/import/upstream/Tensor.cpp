// The `tensor` dialect.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Upstream.h"
#include "oracle/import/upstream/Views.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace memproof;
using namespace memproof::oracle;
namespace tensor = mlir::tensor;

/// Gives `sizes` the values that the result type of `op` fixes. The tensor is
/// poison if they had others, or if it is `broken`.
static void settle(Builder &b, mlir::Operation *op, Item &item, Regs &sizes,
                   Reg broken) {
  auto type = mlir::cast<mlir::ShapedType>(op->getResult(0).getType());
  for (auto [size, fixed] : llvm::zip(sizes, type.getShape()))
    if (!mlir::ShapedType::isDynamic(fixed))
      broken = b.either(broken, b.differ(std::exchange(size, b.index(fixed)),
                                         b.index(fixed)));
  item.witness = b.poisonIf(item.witness, broken);
  if (b.kernel.hasPoisonSizes)
    for (const Reg size : b.sizesOf(item.value))
      item.witness = b.inherit(item.witness, size);
}

static Regs sourceSizesOf(Importer &importer, mlir::Operation *op) {
  return importer.view(op->getOperand(0)).sizes;
}

/// Makes the result of `op` a window of its first operand.
static void defineSlice(Importer &importer, mlir::Operation *op,
                        CheckedWindow part) {
  Builder &b = importer.b;
  Item item = importer.get(op->getOperand(0));
  settle(b, op, item, part.window.sizes, part.broken);
  item.value = b.slice(item.value, part.window);
  if (item.place)
    item.place = b.windowOf(*item.place, part.window);
  importer.set(op->getResult(0), std::move(item));
}

/// Makes it the cells of its first operand in row-major order.
static void defineReshape(Importer &importer, mlir::Operation *op, Regs sizes,
                          Reg broken) {
  Builder &b = importer.b;
  Item item = importer.get(op->getOperand(0));
  const Regs before = b.sizesOf(item.value);
  // Bufferization copies it then.
  if (importer.kernel.typeOf(item.value).hasGaps || item.isShared)
    b.faultIf(b.isPoison(item.witness), FaultKind::PoisonTensor);
  settle(b, op, item, sizes, broken);
  item.value = b.reshape(item.value, sizes);
  if (item.place && !item.isShared &&
      item.place->strides == b.rowMajorStrides(before)) {
    item.place->sizes = sizes;
    item.place->strides = b.rowMajorStrides(sizes);
  } else {
    item.place.reset();
    item.isShared = false;
  }
  importer.set(op->getResult(0), std::move(item));
}

/// The part of `whole` that a slice op names, with the rank of `part`.
static CheckedWindow windowOf(Importer &importer,
                              mlir::OffsetSizeAndStrideOpInterface op,
                              mlir::Value whole, mlir::Value part) {
  const Regs offsets = importer.scalars(op.getMixedOffsets());
  const Regs steps = importer.scalars(op.getMixedStrides());
  CheckedWindow slice = sliceOf(importer.b, importer.view(whole).sizes, offsets,
                                importer.scalars(op.getMixedSizes()), steps);
  // The dimensions that go have one cell, so it is no matter which they are.
  const llvm::ArrayRef<int64_t> shape =
      mlir::cast<mlir::ShapedType>(part.getType()).getShape();
  size_t spare = offsets.size() - shape.size(), kept = 0;
  for (const int64_t size : op.getStaticSizes()) {
    if (spare == 0 || size != 1 || (kept < shape.size() && shape[kept] == 1)) {
      ++kept;
      continue;
    }
    --spare;
    Window &window = slice.window;
    window.dims.erase(window.dims.begin() + kept);
    window.sizes.erase(window.sizes.begin() + kept);
    window.steps.erase(window.steps.begin() + kept);
  }
  return slice;
}

static void importCast(Importer &importer, tensor::CastOp op) {
  if (!op.getType().hasRank())
    return importer.set(op, importer.get(op.getSource()));
  Builder &b = importer.b;
  const Regs sizes = sourceSizesOf(importer, op);
  defineSlice(importer, op,
              {{{},
                llvm::to_vector<4>(llvm::seq<unsigned>(sizes.size())),
                sizes,
                Regs(sizes.size(), b.index(1))},
               b.truth(false)});
}

static void importExpandShape(Importer &importer, tensor::ExpandShapeOp op) {
  const CheckedWindow expansion = expansionOf(
      importer.b, sourceSizesOf(importer, op),
      importer.scalars(op.getMixedOutputShape()), op.getReassociationIndices());
  if (op.getSrcType().getRank() == 0)
    defineReshape(importer, op, expansion.window.sizes, expansion.broken);
  else
    defineSlice(importer, op, expansion);
}

static void importCollapseShape(Importer &importer,
                                tensor::CollapseShapeOp op) {
  Builder &b = importer.b;
  const Regs whole = sourceSizesOf(importer, op);
  Regs sizes;
  for (const auto &group : op.getReassociationIndices())
    sizes.push_back(b.foldWith(
        Op::Mul, llvm::ArrayRef(whole).slice(group[0], group.size())));
  defineReshape(importer, op, sizes, b.truth(false));
}

static void importReshape(Importer &importer, tensor::ReshapeOp op) {
  importer.b.faultIf(importer.b.isPoison(importer.get(op.getShape()).witness),
                     FaultKind::PoisonTensor);
  const auto [sizes, broken] = readShape(importer, sourceSizesOf(importer, op),
                                         op.getShape(), op.getType());
  defineReshape(importer, op, sizes, broken);
}

/// The window that `op` inserts into; it is undefined if that is outside.
template <typename OpT>
static Window insertedWindowOf(Importer &importer, OpT op) {
  const auto [window, broken] =
      windowOf(importer, op, op.getDest(), op.getSource());
  importer.b.faultIf(broken, FaultKind::IndexOutOfBounds);
  return window;
}

static void importInsertSlice(Importer &importer, tensor::InsertSliceOp op) {
  Builder &b = importer.b;
  const Window window = insertedWindowOf(importer, op);
  const Reg part = importer.tile(op.getSource());
  importer.set(
      op, b.update(importer.get(op.getDest()).value,
                   extentOf(op.getSourceType(), op.getType()),
                   [&](const View &whole) { b.write({part, whole, window}); }));
}

static void importParallelInsertSlice(Importer &importer,
                                      tensor::ParallelInsertSliceOp op) {
  if (!importer.get(op.getDest()).isShared)
    return importer.unsupported(op, "an insertion into anything but a shared "
                                    "output of its forall");
  const Window window = insertedWindowOf(importer, op);
  importer.b.write(
      {importer.tile(op.getSource()), importer.view(op.getDest()), window});
}

static void importInsert(Importer &importer, tensor::InsertOp op) {
  Builder &b = importer.b;
  importer.set(
      op, b.update(importer.get(op.getDest()).value,
                   extentOf(op.getScalar().getType(), op.getType()),
                   [&](const View &whole) {
                     b.store(b.cell(whole, importer.scalars(op.getIndices())),
                             importer.scalar(op.getScalar()));
                   }));
}

/// It may be speculated, so a wrong size makes it poison.
static void importEmpty(Importer &importer, tensor::EmptyOp op) {
  Builder &b = importer.b;
  const Regs sizes = sizesOf(importer, op.getType(), op.getDynamicSizes());
  Reg broken = b.truth(false);
  for (const Reg size : sizes)
    broken = b.either(broken, b.choose(b.isPoison(size), b.truth(true),
                                       b.less(size, b.index(0))));
  if (const Reg isTooLarge = b.measure(sizes).second; !b.isFalse(isTooLarge))
    broken = b.either(
        broken, b.isPoison(b.overflowIf(
                    b.index(0), b.choose(broken, b.truth(false), isTooLarge))));
  Item item = b.poisonTile(elementOf(op.getType()), sizes);
  item.witness = b.poisonIf(item.witness, broken);
  importer.set(op, std::move(item));
}

static void importSplat(Importer &importer, tensor::SplatOp op) {
  importer.set(
      op, importer.b.map(elementOf(op.getType()),
                         sizesOf(importer, op.getType(), op.getDynamicSizes()),
                         [&](Point) { return importer.tile(op.getInput()); }));
}

/// What the one region of `op` yields for `point`.
static Reg yieldAt(Importer &importer, mlir::Operation *op, Point point) {
  // Nothing says how often it runs, or in which order.
  op->getRegion(0).walk([&](mlir::MemoryEffectOpInterface inner) {
    if (inner.hasEffect<mlir::MemoryEffects::Write>() &&
        llvm::any_of(inner->getOperandTypes(),
                     llvm::IsaPred<mlir::BaseMemRefType>))
      importer.unsupported(inner, "a write to memory inside '" +
                                      op->getName().getStringRef() + "'");
  });
  return importer
      .importRegion(op->getRegion(0), Items(point.begin(), point.end()),
                    mlir::getElementTypeOrSelf(op->getResult(0)))
      .front()
      .value;
}

static void importGenerate(Importer &importer, tensor::GenerateOp op) {
  importer.set(op,
               importer.b.map(
                   elementOf(op.getType()),
                   sizesOf(importer, op.getType(), op.getDynamicExtents()),
                   [&](Point point) { return yieldAt(importer, op, point); }));
}

static void importPad(Importer &importer, tensor::PadOp op) {
  Builder &b = importer.b;
  const View source = importer.view(op.getSource());
  const Regs low = importer.scalars(op.getMixedLowPad());
  Regs sizes;
  for (auto [before, size, after] :
       llvm::zip(low, source.sizes, importer.scalars(op.getMixedHighPad()))) {
    b.faultIf(b.less(b.min(before, after), b.index(0)),
              FaultKind::NegativeSize);
    const Reg partial = b.add(before, size);
    b.tooLargeIf(b.either(b.binary(Op::SAddOverflows, before, size),
                          b.binary(Op::SAddOverflows, partial, after)));
    sizes.push_back(b.add(partial, after));
  }
  fixSizes(b, sizes, op.getResultType());
  auto cellAt = [&](Point point) {
    Regs inner;
    Reg isInside = b.truth(true);
    for (auto [index, before, size] : llvm::zip(point, low, source.sizes)) {
      inner.push_back(b.known(before) == 0 ? index : b.sub(index, before));
      isInside = b.both(isInside, b.below(inner.back(), size));
    }
    return b.branch(
        isInside, [&] { return Regs{b.load(b.cell(source, inner))}; },
        [&] { return Regs{yieldAt(importer, op, point)}; })[0];
  };
  importer.set(op, b.map(source.element, sizes, cellAt));
}

static void importConcat(Importer &importer, tensor::ConcatOp op) {
  Builder &b = importer.b;
  const size_t dim = op.getDim();
  Regs sizes = importer.view(op.getInputs()[0]).sizes;
  sizes[dim] = b.index(0);
  for (const mlir::Value input : op.getInputs())
    sizes[dim] = b.add(sizes[dim], importer.view(input).sizes[dim]);
  fixSizes(b, sizes, op.getResultType());
  b.countCells(sizes);
  auto fill = [&](const View &whole) {
    Window part{Regs(sizes.size(), b.index(0)),
                llvm::to_vector<4>(llvm::seq<unsigned>(sizes.size())), sizes,
                Regs(sizes.size(), b.index(1))};
    for (const mlir::Value input : op.getInputs()) {
      part.sizes[dim] = importer.view(input).sizes[dim];
      b.write({importer.tile(input), whole, part});
      part.offsets[dim] = b.add(part.offsets[dim], part.sizes[dim]);
    }
  };
  importer.set(op, b.update(b.poisonTile(elementOf(op.getType()), sizes),
                            Builder::Extent::SomeOrAll, fill));
}

void oracle::addTensorOps(Registry &registry) {
  using enum Trait;
  registry.add<tensor::ExtractSliceOp>(
      [](Importer &importer, auto op) {
        defineSlice(importer, op, windowOf(importer, op, op.getSource(), op));
      },
      ViewsTensor);
  registry.add<tensor::CastOp>(importCast, ViewsTensor | TakesUnranked);
  registry.add<tensor::ExpandShapeOp>(importExpandShape, ViewsTensor);
  registry.add<tensor::CollapseShapeOp>(importCollapseShape, ViewsTensor);
  registry.add<tensor::ReshapeOp>(importReshape, ViewsTensor);

  registry.add<tensor::EmptyOp>(importEmpty);
  registry.add<tensor::FromElementsOp>(
      [](Importer &importer, auto op) {
        defineLanes(importer, op, importer.scalars(op.getElements()));
      },
      SuitsTiles);
  registry.add<tensor::SplatOp>(importSplat, SuitsTiles);
  registry.add<tensor::GenerateOp>(importGenerate);
  registry.add<tensor::PadOp>(importPad);
  registry.add<tensor::ConcatOp>(importConcat);
  registry.addTerminators<tensor::YieldOp>();

  registry.add<tensor::ExtractOp>(
      [](Importer &importer, tensor::ExtractOp op) {
        importer.set(op, importer.lane(op.getTensor(),
                                       importer.scalars(op.getIndices())));
      },
      SuitsTiles | OnlyReadsTensors);
  registry.add<tensor::InsertOp>(importInsert);
  registry.add<tensor::InsertSliceOp>(importInsertSlice);
  registry.add<tensor::ParallelInsertSliceOp>(importParallelInsertSlice);

  registry.add<tensor::DimOp>(importDim, OnlyReadsTensors);
  registry.add<tensor::RankOp>([](Importer &importer, tensor::RankOp op) {
    importer.set(op, importer.b.index(op.getTensor().getType().getRank()));
  });
  addElementwise<tensor::BitcastOp>(
      registry, [](Builder &b, tensor::BitcastOp op, llvm::ArrayRef<Reg> in) {
        const ScalarType from = elementOf(op.getSource().getType());
        return from == elementOf(op.getType()) ? in[0]
                                               : exposeBits(b, in[0], from);
      });
}
