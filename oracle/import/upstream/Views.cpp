// The view ops of `memref`, as arithmetic on offsets, sizes and strides. They
// may all be speculated, so a broken precondition gives a poison view.
#include "oracle/import/upstream/Views.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Cells.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace memproof;
using namespace memproof::oracle;
namespace memref = mlir::memref;

static Reg anyOf(Builder &b, llvm::ArrayRef<Reg> values,
                 llvm::function_ref<Reg(Reg)> test) {
  Reg any = b.truth(false);
  for (const Reg value : values)
    any = b.either(any, test(value));
  return any;
}

static Reg isEmpty(Builder &b, const View &view) {
  return anyOf(b, view.sizes,
               [&](Reg size) { return b.equal(size, b.index(0)); });
}

static Reg hasNegative(Builder &b, llvm::ArrayRef<Reg> sizes) {
  return anyOf(b, sizes, [&](Reg size) { return b.less(size, b.index(0)); });
}

/// `broken`, unless `excuse` holds.
static Reg unless(Builder &b, Reg broken, llvm::function_ref<Reg()> excuse) {
  return b.isFalse(broken) ? broken : b.butNot(broken, excuse());
}

/// Whether the product of `sizes` is not exactly `cells`.
static Reg productDiffers(Builder &b, llvm::ArrayRef<Reg> sizes, Reg cells) {
  Reg product = b.index(1), broken = b.truth(false);
  for (const Reg size : sizes) {
    broken = b.either(broken, b.binary(Op::SMulOverflows, product, size));
    product = b.mul(product, size);
  }
  return b.either(broken, b.differ(product, cells));
}

/// Makes `view` the value of `result`. It is poison if `broken` is true or
/// poison, or if any of its parts is. What the type fixes becomes constant.
static void define(Importer &importer, mlir::Value result, View view,
                   Reg broken, bool isInjective) {
  Builder &b = importer.b;
  const View before = importer.view(result.getDefiningOp()->getOperand(0));
  const ValueType type = convertType(result.getType()).value_or(ValueType{});
  view.object = b.poisonIf(view.object, broken);
  auto settle = [&](Reg &reg, Extent fixed) {
    if (reg != before.offset && reg != before.base &&
        !llvm::is_contained(
            llvm::concat<const Reg>(before.sizes, before.strides), reg))
      view.object = b.inherit(view.object, reg);
    if (fixed)
      reg = b.index(*fixed);
  };
  settle(view.base, std::nullopt);
  settle(view.offset, type.offset);
  for (size_t dim = 0; dim < view.sizes.size(); ++dim) {
    settle(view.sizes[dim], type.sizes[dim]);
    settle(view.strides[dim], type.strides[dim]);
  }
  view.element = type.element;
  view.isShared =
      isWorkgroupMemory(mlir::cast<mlir::MemRefType>(result.getType()));
  importer.set(result,
               {view, isInjective,
                importer.get(result.getDefiningOp()->getOperand(0)).root});
}

/// Whether `size` cells from `first` on, `step` apart, leave [0, `limit`).
static Reg leavesDimension(Builder &b, Reg first, Reg size, Reg step,
                           Reg limit) {
  const Reg steps = b.sub(size, b.index(1));
  const Reg last = b.add(first, b.mul(steps, step));
  // With `first` inside, the sum cannot wrap back in.
  Reg outside = b.negate(b.both(b.below(first, limit), b.below(last, limit)));
  if (b.known(step) != 1)
    outside = b.either(outside, b.binary(Op::SMulOverflows, steps, step));
  return outside;
}

/// Removes the dimensions of size 1 that the result type lacks. Of several in a
/// row, the strides in the type tell which stay.
static void dropDimensions(memref::SubViewOp op, View &view) {
  const ValueType from = convertType(op.getSourceType()).value_or(ValueType{});
  const ValueType to = convertType(op.getType()).value_or(ValueType{});
  const llvm::ArrayRef<int64_t> sizes = op.getStaticSizes();
  size_t kept = to.sizes.size();
  for (size_t dim = sizes.size(); dim-- > 0;) {
    const int64_t step = op.getStaticStrides()[dim];
    Extent stride;
    if (from.strides[dim] && !mlir::ShapedType::isDynamic(step))
      stride = static_cast<uint64_t>(*from.strides[dim]) * step;
    const bool fits =
        kept > 0 && op.getType().getDimSize(kept - 1) == sizes[dim];
    // The dimensions before it could do in its place.
    const bool isSpare =
        fits && sizes[dim] == 1 && dim >= kept && sizes[dim - 1] == 1 &&
        mlir::computeRankReductionMask(
            sizes.take_front(dim), op.getType().getShape().take_front(kept));
    if (fits && !(isSpare && stride != to.strides[kept - 1])) {
      --kept;
      continue;
    }
    view.sizes.erase(view.sizes.begin() + dim);
    view.strides.erase(view.strides.begin() + dim);
  }
}

CheckedWindow oracle::sliceOf(Builder &b, llvm::ArrayRef<Reg> whole,
                              const Regs &offsets, const Regs &sizes,
                              const Regs &steps) {
  Window window{offsets, {}, sizes, steps};
  Reg outside = b.truth(false);
  for (size_t dim = 0; dim < sizes.size(); ++dim) {
    b.guessAtMost(sizes[dim], whole[dim]);
    // An empty dimension may lie anywhere.
    outside = b.either(outside,
                       unless(b,
                              leavesDimension(b, offsets[dim], sizes[dim],
                                              steps[dim], whole[dim]),
                              [&] { return b.equal(sizes[dim], b.index(0)); }));
    window.dims.push_back(dim);
  }
  return {window, b.either(hasNegative(b, sizes), outside)};
}

static void importSubView(Importer &importer, memref::SubViewOp op) {
  Builder &b = importer.b;
  const Regs steps = importer.scalars(op.getMixedStrides());
  // Its lowering computes the strides by affine expressions, even those of
  // dimensions that have one cell.
  if (!importer.options.isTarget)
    for (auto [step, stride] :
         llvm::zip(steps, importer.view(op.getSource()).strides))
      if (!b.known(step))
        b.excludeIf(b.binary(Op::SMulOverflows, step, stride));
  View view = importer.view(op.getSource());
  const auto [window, broken] =
      sliceOf(b, view.sizes, importer.scalars(op.getMixedOffsets()),
              importer.scalars(op.getMixedSizes()), steps);
  view = b.windowOf(view, window);
  dropDimensions(op, view);
  define(importer, op, view, broken,
         importer.get(op.getSource()).isInjective &&
             llvm::all_of(steps, [&](Reg step) {
               return b.known(step).value_or(0) != 0;
             }));
}

/// Whether `view` is not what `type` promises. If it `isDense`, its dynamic
/// strides are known to be the row-major ones.
static Reg contradicts(Builder &b, const View &view, mlir::Type type,
                       bool isDense) {
  const ValueType to = convertType(type).value_or(ValueType{});
  auto differs = [&](Extent claim, Reg reg) {
    return claim ? b.differ(reg, b.index(*claim)) : b.truth(false);
  };
  const bool becomesDense = to.isDense && !isDense;
  const Regs dense = becomesDense ? b.rowMajorStrides(view.sizes) : Regs{};
  Reg wrongShape = b.truth(false),
      wrongLayout = differs(to.offset, view.offset);
  for (auto [dim, size, stride] : llvm::enumerate(view.sizes, view.strides)) {
    wrongShape = b.either(wrongShape, differs(to.sizes[dim], size));
    const Reg wrong = becomesDense ? b.differ(stride, dense[dim])
                                   : differs(to.strides[dim], stride);
    wrongLayout =
        b.either(wrongLayout,
                 unless(b, wrong, [&] { return b.equal(size, b.index(1)); }));
  }
  return b.either(wrongShape,
                  unless(b, wrongLayout, [&] { return isEmpty(b, view); }));
}

static void importCast(Importer &importer, memref::CastOp op) {
  Builder &b = importer.b;
  const View view = importer.view(op.getSource());
  if (!op.getType().hasRank())
    return importer.set(op, importer.get(op.getSource()));
  if (!op.getSource().getType().hasRank() &&
      (importer.get(op.getSource()).isOpaque ||
       std::ssize(view.sizes) != op.getType().getRank()))
    return importer.unsupported(
        op, "a cast of one rank to another, or of an unranked argument that "
            "the source's entry point does not cast to just one type with the "
            "identity layout");
  const ValueType from =
      convertType(op.getSource().getType()).value_or(ValueType{});
  define(importer, op, view,
         contradicts(b, view, op.getType(), from.isDense && !from.isUnbounded),
         importer.get(op.getSource()).isInjective);
}

static void importReinterpretCast(Importer &importer,
                                  memref::ReinterpretCastOp op) {
  View view = importer.view(op.getSource());
  view.offset = importer.scalar(op.getMixedOffsets().front());
  view.sizes = importer.scalars(op.getMixedSizes());
  view.strides = importer.scalars(op.getMixedStrides());
  view.isInside = false;
  Builder &b = importer.b;
  define(importer, op, view,
         b.either(hasNegative(b, view.sizes),
                  contradicts(b, view, op.getType(), /*isDense=*/false)),
         false);
}

static void importView(Importer &importer, memref::ViewOp op) {
  Builder &b = importer.b;
  View view = importer.view(op.getSource());
  view.base = b.add(view.base, importer.scalar(mlir::Value(op.getByteShift())));
  view.sizes.clear();
  auto next = op.getSizes().begin();
  const ValueType type = convertType(op.getType()).value_or(ValueType{});
  for (const Extent size : type.sizes)
    view.sizes.push_back(size ? b.index(*size) : importer.scalar(*next++));
  view.strides = b.rowMajorStrides(view.sizes);
  view.isInside = false;
  define(importer, op, view, hasNegative(b, view.sizes),
         op.getType().hasStaticShape());
}

CheckedWindow
oracle::expansionOf(Builder &b, llvm::ArrayRef<Reg> whole, const Regs &sizes,
                    llvm::ArrayRef<mlir::ReassociationIndices> groups) {
  Window window{{}, {}, sizes, {}};
  Reg broken = hasNegative(b, sizes);
  for (auto [dim, group] : llvm::enumerate(groups)) {
    const auto own = llvm::ArrayRef(sizes).slice(group.front(), group.size());
    broken = b.either(broken, productDiffers(b, own, whole[dim]));
    window.dims.append(group.size(), dim);
    window.steps.append(b.rowMajorStrides(own));
  }
  return {window, broken};
}

static void importExpandShape(Importer &importer, memref::ExpandShapeOp op) {
  Builder &b = importer.b;
  View view = importer.view(op.getSrc());
  const auto [window, broken] =
      expansionOf(b, view.sizes, importer.scalars(op.getMixedOutputShape()),
                  op.getReassociationIndices());
  view = b.windowOf(view, window);
  // A memref without dimensions gains some of one cell.
  view.strides.resize(view.sizes.size(), b.index(1));
  define(importer, op, view, broken, importer.get(op.getSrc()).isInjective);
}

static void importCollapseShape(Importer &importer,
                                memref::CollapseShapeOp op) {
  Builder &b = importer.b;
  const View source = importer.view(op.getSrc());
  View view = source;
  view.sizes.clear();
  view.strides.clear();
  Reg hasGaps = b.truth(false);
  const Reg one = b.index(1);
  for (const auto &group : op.getReassociationIndices()) {
    // The stride is that of the innermost dimension longer than 1.
    Reg cells = one, stride = source.strides[group.back()];
    for (const int64_t dim : llvm::reverse(group)) {
      const Reg size = source.sizes[dim];
      if (b.known(size) == 1)
        continue;
      stride = b.choose(b.equal(cells, one), source.strides[dim], stride);
      const Reg follows = b.mul(stride, cells);
      if (follows != source.strides[dim])
        hasGaps =
            b.either(hasGaps, unless(b, b.differ(source.strides[dim], follows),
                                     [&] { return b.equal(size, one); }));
      cells = b.mul(cells, size);
    }
    view.sizes.push_back(cells);
    view.strides.push_back(stride);
  }
  define(importer, op, view,
         unless(b, hasGaps, [&] { return isEmpty(b, source); }),
         importer.get(op.getSrc()).isInjective);
}

std::pair<Regs, Reg> oracle::readShape(Importer &importer,
                                       llvm::ArrayRef<Reg> whole,
                                       mlir::Value shape,
                                       mlir::ShapedType type) {
  Builder &b = importer.b;
  const Reg cells = b.foldWith(Op::Mul, whole);
  const unsigned width = elementOf(shape.getType()).width;
  Regs sizes;
  Reg broken = b.truth(false);
  for (auto [dim, fixed] : llvm::enumerate(type.getShape())) {
    const Reg size = b.resize(b.load(cellAt(importer, shape, {b.index(dim)})),
                              width, kIndexWidth, Op::SExt);
    if (!mlir::ShapedType::isDynamic(fixed))
      broken = b.either(broken, b.differ(size, b.index(fixed)));
    sizes.push_back(size);
  }
  return {sizes, b.either(b.either(broken, hasNegative(b, sizes)),
                          productDiffers(b, sizes, cells))};
}

static void importReshape(Importer &importer, memref::ReshapeOp op) {
  requireProgramOrder(importer, op);
  View view = importer.view(op.getSource());
  const auto [sizes, broken] =
      readShape(importer, view.sizes, op.getShape(), op.getType());
  view.sizes = sizes;
  view.strides = importer.b.rowMajorStrides(sizes);
  view.isInside = false;
  define(importer, op, view, broken, /*isInjective=*/true);
}

static void importTranspose(Importer &importer, memref::TransposeOp op) {
  const View source = importer.view(op.getIn());
  View view = source;
  for (size_t dim = 0; dim < view.sizes.size(); ++dim) {
    const unsigned from = op.getPermutation().getDimPosition(dim);
    view.sizes[dim] = source.sizes[from];
    view.strides[dim] = source.strides[from];
  }
  define(importer, op, view, importer.b.truth(false),
         importer.get(op.getIn()).isInjective);
}

static void importMetadata(Importer &importer,
                           memref::ExtractStridedMetadataOp op) {
  View view = importer.view(op.getSource());
  auto report = [&](mlir::ValueRange results, llvm::ArrayRef<Reg> regs) {
    for (auto [result, reg] : llvm::zip(results, regs))
      importer.set(result, importer.b.inherit(reg, view.object));
  };
  report(op.getOffset(), view.offset);
  report(op.getSizes(), view.sizes);
  report(op.getStrides(), view.strides);
  view.sizes.clear();
  view.strides.clear();
  view.isInside = false;
  define(importer, op.getBaseBuffer(), view, importer.b.truth(false), true);
}

void oracle::importDim(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const mlir::Value source = op->getOperand(0);
  auto type = mlir::cast<mlir::ShapedType>(source.getType());
  const Item item = importer.get(source);
  View view = importer.view(source);
  view.sizes.resize(type.getRank());
  for (auto [size, fixed] : llvm::zip(view.sizes, type.getShape()))
    if (!mlir::ShapedType::isDynamic(fixed))
      size = b.index(fixed);
  const Reg dim = importer.scalar(op->getOperand(1));
  b.faultIf(b.negate(b.below(dim, b.index(std::ssize(view.sizes)))),
            FaultKind::IndexOutOfBounds);
  Reg size = b.index(0);
  for (auto [at, candidate] : llvm::enumerate(view.sizes))
    size = b.choose(b.equal(dim, b.index(at)), candidate, size);
  const Reg witness =
      item.view && item.root != view.object ? view.object : item.witness;
  importer.set(op->getResult(0), b.inherit(size, witness));
}

static void importDistinct(Importer &importer, memref::DistinctObjectsOp op) {
  Items items = importer.get(op.getOperands());
  const Regs names = importer.b.distinguish(
      llvm::map_to_vector<4>(op.getOperands(), [&](mlir::Value v) {
        return importer.view(v).object;
      }));
  for (auto [item, name] : llvm::zip(items, names))
    if (item.view) {
      item.view->object = name;
      item.root.reset();
    }
  importer.set(op.getResults(), items);
}

void oracle::addViewOps(Registry &registry) {
  using enum Trait;
  registry.add<memref::SubViewOp>(importSubView);
  registry.add<memref::CastOp>(importCast, TakesUnranked);
  registry.add<memref::ReinterpretCastOp>(
      importReinterpretCast, TakesUnranked | SeesLayout | MayLeaveBounds);
  registry.add<memref::ViewOp>(importView, MayLeaveBounds | TakesVectorCells);
  registry.add<memref::ExpandShapeOp>(importExpandShape);
  registry.add<memref::CollapseShapeOp>(importCollapseShape, SeesLayout);
  registry.add<memref::ReshapeOp>(importReshape);
  registry.add<memref::TransposeOp>(importTranspose);
  registry.add<memref::ExtractStridedMetadataOp>(importMetadata,
                                                 SeesLayout | MayLeaveBounds);
  registry.add<memref::DimOp>(importDim, TakesVectorCells | TakesAnyLayout);
  registry.add<memref::DistinctObjectsOp>(importDistinct);
  registry.add<memref::RankOp>([](Importer &importer, memref::RankOp op) {
    importer.set(op, importer.b.index(op.getMemref().getType().getRank()));
  });
  registry.add<memref::MemorySpaceCastOp>([](Importer &importer, auto op) {
    define(importer, op, importer.view(op.getSource()), importer.b.truth(false),
           importer.get(op.getSource()).isInjective);
  });
  registry.add<memref::AssumeAlignmentOp>([](Importer &importer, auto op) {
    // It is the first cell that is aligned, as in the lowering to LLVM.
    Builder &b = importer.b;
    const View view = importer.view(op.getMemref());
    define(importer, op, view,
           b.emitValue(Opcode::IsMisaligned, 1, view.object,
                       b.add(view.base,
                             b.mul(view.offset, b.index(view.element.bytes()))),
                       op.getAlignment()),
           importer.get(op.getMemref()).isInjective);
  });
}
