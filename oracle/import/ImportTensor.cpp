// The `tensor` dialect. See Tensors.cpp for how a tensor is held.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace memproof;
using namespace memproof::oracle;
namespace tensor = mlir::tensor;

using Derivation = llvm::function_ref<DerivedView(const View &)>;

/// Makes the result of `op` a view of the buffer of `source`.
static void defineView(Importer &importer, mlir::Operation *op, Item source,
                       Derivation derive) {
  Builder &b = importer.b;
  if (!source.view)
    return;
  auto type = mlir::cast<mlir::ShapedType>(op->getResult(0).getType());
  for (std::optional<View> *view : {&source.view, &source.pristine}) {
    if (!*view)
      continue;
    auto [result, broken] = derive(**view);
    for (auto [size, fixed] : llvm::zip(result.sizes, type.getShape()))
      if (!mlir::ShapedType::isDynamic(fixed))
        broken = b.either(broken, b.differ(std::exchange(size, b.index(fixed)),
                                           b.index(fixed)));
    result.object = b.poisonIf(result.object, broken);
    source.mayBePoison |= !b.isFalse(broken);
    *view = std::move(result);
  }
  source.isOwner = false;
  if (source.backing) {
    source.backing->view = derive(source.backing->view).view;
    source.backing->view.sizes = source.view.value_or(View{}).sizes;
  }
  importer.set(op->getResult(0), std::move(source));
}

/// The part of `whole` that a slice op names, with the rank of `part`.
static DerivedView sliceOf(Importer &importer,
                           mlir::OffsetSizeAndStrideOpInterface op,
                           const View &whole, mlir::Value part) {
  Builder &b = importer.b;
  const Regs offsets = importer.scalars(op.getMixedOffsets());
  const Regs steps = importer.scalars(op.getMixedStrides());
  DerivedView slice =
      sliceOf(b, whole, offsets, importer.scalars(op.getMixedSizes()), steps);
  // The dimensions that go have one cell, so it is no matter which they are.
  size_t spare = whole.sizes.size();
  const llvm::ArrayRef<int64_t> shape =
      mlir::cast<mlir::ShapedType>(part.getType()).getShape();
  spare -= shape.size();
  size_t kept = 0;
  for (const int64_t size : op.getStaticSizes()) {
    if (spare == 0 || size != 1 || (kept < shape.size() && shape[kept] == 1)) {
      ++kept;
      continue;
    }
    --spare;
    slice.view.sizes.erase(slice.view.sizes.begin() + kept);
    slice.view.strides.erase(slice.view.strides.begin() + kept);
  }
  return slice;
}

/// `value` in row-major order.
static Item densely(Importer &importer, mlir::Value value) {
  Builder &b = importer.b;
  Item item = importer.get(value);
  // A buffer with gaps is copied.
  if (std::optional<Backing> &backing = item.backing)
    for (auto [size, stride, dense] :
         llvm::zip(backing->view.sizes, backing->view.strides,
                   rowMajorStrides(b, backing->view.sizes)))
      if (stride != dense)
        backing->isThere = b.choose(
            backing->isThere,
            b.either(b.equal(stride, dense), b.equal(size, b.index(1))),
            b.truth(false));
  if (!item.view || item.isOwner ||
      (!item.pristine &&
       item.view->strides == rowMajorStrides(b, item.view->sizes)))
    return item;
  b.faultIf(b.isPoison(item.view->object), FaultKind::PoisonTensor);
  return importer.copyOf(item.pristine.value_or(*item.view));
}

static void addViewingOps(OpTable &table) {
  table.add<tensor::ExtractSliceOp>([](Importer &importer, auto op) {
    defineView(
        importer, op, importer.get(op.getSource()),
        [&](const View &view) { return sliceOf(importer, op, view, op); });
  });
  table.add<tensor::CastOp>([](Importer &importer, tensor::CastOp op) {
    if (!op.getType().hasRank())
      return importer.set(op, importer.get(op.getSource()));
    defineView(importer, op, importer.get(op.getSource()),
               [&](const View &view) {
                 return DerivedView{view, importer.b.truth(false)};
               });
  });
  table.add<tensor::ExpandShapeOp>([](Importer &importer, auto op) {
    defineView(importer, op, importer.get(op.getSrc()), [&](const View &view) {
      return expansionOf(importer.b, view,
                         importer.scalars(op.getMixedOutputShape()),
                         op.getReassociationIndices());
    });
  });
  table.add<tensor::CollapseShapeOp>([](Importer &importer, auto op) {
    Builder &b = importer.b;
    defineView(importer, op, densely(importer, op.getSrc()), [&](View view) {
      const Regs sizes = std::exchange(view.sizes, {});
      for (const auto &group : op.getReassociationIndices())
        view.sizes.push_back(foldWith(
            b, Op::Mul, llvm::ArrayRef(sizes).slice(group[0], group.size())));
      view.strides = rowMajorStrides(b, view.sizes);
      return DerivedView{view, b.truth(false)};
    });
  });
  table.add<tensor::ReshapeOp>([](Importer &importer, tensor::ReshapeOp op) {
    defineView(importer, op, densely(importer, op.getSource()),
               [&](const View &view) {
                 return reshapeOf(importer, view, op.getShape(), op.getType());
               });
  });
}

template <typename OpT>
static void insertSlice(Importer &importer, OpT op, const View &whole) {
  const auto [part, broken] = sliceOf(importer, op, whole, op.getSource());
  importer.b.faultIf(broken, FaultKind::IndexOutOfBounds);
  importer.copy(importer.view(op.getSource()), part);
}

static void importInsertSlice(Importer &importer, tensor::InsertSliceOp op) {
  importer.set(op, importer.take(op.getDest(), op));
  insertSlice(importer, op, importer.view(op));
  if (const std::optional<Backing> backing = importer.get(op).backing)
    importer.backings.clobber(
        *backing, sliceOf(importer, op, backing->view, op.getSource()).view);
}

static void importExtract(Importer &importer, tensor::ExtractOp op) {
  Builder &b = importer.b;
  const Item source = importer.get(op.getTensor());
  const Regs indices = importer.scalars(op.getIndices());
  if (source.view)
    return importer.set(op, importer.backings.load(
                                source, importer.cell(*source.view, indices)));
  Reg lane = b.index(0);
  for (auto [index, size] :
       llvm::zip(indices, op.getTensor().getType().getShape())) {
    b.faultIf(b.negate(b.below(index, b.index(size))),
              FaultKind::IndexOutOfBounds);
    lane = b.add(b.mul(lane, b.index(size)), index);
  }
  Reg value = b.poison(elementOf(op.getType()).width);
  for (auto [at, candidate] : llvm::enumerate(source.scalars))
    value = b.choose(b.equal(lane, b.index(at)), candidate, value);
  importer.set(op, value);
}

/// It may be speculated, so a wrong size makes it poison.
static void importEmpty(Importer &importer, tensor::EmptyOp op) {
  Builder &b = importer.b;
  const Regs sizes = importer.sizesOf(op.getType(), op.getDynamicSizes());
  Reg broken = b.truth(false);
  for (const Reg size : sizes)
    broken = b.either(broken, b.choose(b.isPoison(size), b.truth(true),
                                       b.less(size, b.index(0))));
  if (const Reg isTooLarge = measure(b, sizes).second; !b.isFalse(isTooLarge))
    broken = b.either(
        broken, b.isPoison(b.overflowIf(
                    b.index(0), b.choose(broken, b.truth(false), isTooLarge))));
  Item item = importer.newTensor(elementOf(op.getType()),
                                 llvm::map_to_vector<4>(sizes, [&](Reg size) {
                                   return b.choose(broken, b.index(0), size);
                                 }));
  View view = item.view.value_or(View{});
  view.sizes = sizes;
  view.strides = rowMajorStrides(b, sizes);
  view.object = b.poisonIf(view.object, broken);
  item.view = view;
  item.mayBePoison = !b.isFalse(broken);
  importer.set(op, std::move(item));
}

static void importSplat(Importer &importer, tensor::SplatOp op) {
  const Reg value = importer.scalar(mlir::Value(op.getInput()));
  if (!importer.keepsTensorsInMemory)
    return importer.set(op, Regs(op.getType().getNumElements(), value));
  importer.set(op, importer.generate(
                       elementOf(op.getType()),
                       importer.sizesOf(op.getType(), op.getDynamicSizes()),
                       [&](const Regs &) { return value; }));
}

/// What the one region of `op` yields for `point`.
static Items yieldAt(Importer &importer, mlir::Operation *op, const Regs &point,
                     mlir::Type element) {
  // Nothing says how often it runs, or in which order.
  op->getRegion(0).walk([&](mlir::MemoryEffectOpInterface inner) {
    if (inner.hasEffect<mlir::MemoryEffects::Write>() &&
        llvm::any_of(inner->getOperandTypes(),
                     llvm::IsaPred<mlir::BaseMemRefType>))
      importer.unsupported(inner, "a write to memory inside '" +
                                      op->getName().getStringRef() + "'");
  });
  return importer.importRegion(op->getRegion(0),
                               Items(point.begin(), point.end()), element);
}

/// Makes constant the computed sizes that `type` fixes.
static void fixSizes(Builder &b, Regs &sizes, mlir::ShapedType type) {
  for (auto [size, fixed] : llvm::zip(sizes, type.getShape()))
    if (!mlir::ShapedType::isDynamic(fixed))
      b.requireEqual(std::exchange(size, b.index(fixed)), b.index(fixed));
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
  const mlir::Type element = op.getResultType().getElementType();
  auto cellAt = [&](const Regs &point) {
    Regs inner;
    Reg isInside = b.truth(true);
    for (auto [index, before, size] : llvm::zip(point, low, source.sizes)) {
      inner.push_back(b.known(before) == 0 ? index : b.sub(index, before));
      isInside = b.both(isInside, b.below(inner.back(), size));
    }
    return importer
        .emitIf(
            isInside, element,
            [&] { return Items{importer.load(importer.cell(source, inner))}; },
            [&] { return yieldAt(importer, op, point, element); })[0]
        .scalars[0];
  };
  importer.set(op, importer.generate(source.element, sizes, cellAt));
}

static void importConcat(Importer &importer, tensor::ConcatOp op) {
  Builder &b = importer.b;
  const size_t dim = op.getDim();
  Regs sizes = importer.view(op.getInputs()[0]).sizes;
  sizes[dim] = b.index(0);
  for (const mlir::Value input : op.getInputs())
    sizes[dim] = b.add(sizes[dim], importer.view(input).sizes[dim]);
  fixSizes(b, sizes, op.getResultType());
  importer.set(op, importer.newTensor(elementOf(op.getType()), sizes));
  View part = importer.view(op);
  for (const mlir::Value input : op.getInputs()) {
    part.sizes[dim] = importer.view(input).sizes[dim];
    importer.copy(importer.view(input), part);
    part.offset = b.add(part.offset, b.mul(part.sizes[dim], part.strides[dim]));
  }
}

void oracle::addTensorOps(OpTable &table) {
  addViewingOps(table);
  table.add<tensor::EmptyOp>(importEmpty);
  table.add<tensor::FromElementsOp>([](Importer &importer, auto op) {
    importer.set(op, importer.scalars(op.getElements()));
  });
  table.add<tensor::SplatOp>(importSplat);
  table.add<tensor::GenerateOp>([](Importer &importer, tensor::GenerateOp op) {
    auto type = mlir::cast<mlir::ShapedType>(op.getType());
    importer.set(
        op, importer.generate(
                elementOf(type), importer.sizesOf(type, op.getDynamicExtents()),
                [&](const Regs &point) {
                  return yieldAt(importer, op, point, type.getElementType())[0]
                      .scalars[0];
                }));
  });
  table.add<tensor::PadOp>(importPad);
  table.add<tensor::ConcatOp>(importConcat);
  table.addTerminators<tensor::YieldOp>();

  table.add<tensor::ExtractOp>(importExtract);
  table.add<tensor::InsertOp>([](Importer &importer, tensor::InsertOp op) {
    importer.set(op, importer.take(op.getDest(), op));
    importer.backings.store(
        importer.get(op),
        importer.cell(importer.view(op), importer.scalars(op.getIndices())),
        importer.scalar(mlir::Value(op.getScalar())));
  });
  table.add<tensor::InsertSliceOp>(importInsertSlice);
  table.add<tensor::ParallelInsertSliceOp>([](Importer &importer, auto op) {
    insertSlice(importer, op, importer.view(op.getDest()));
  });

  table.add<tensor::DimOp>(importDim);
  table.add<tensor::RankOp>([](Importer &importer, tensor::RankOp op) {
    importer.set(op, importer.b.index(op.getTensor().getType().getRank()));
  });
  table.addElementwise<tensor::BitcastOp>([](Builder &b, tensor::BitcastOp op,
                                             llvm::ArrayRef<Reg> in) {
    const ScalarType from = elementOf(op.getSource().getType());
    return from == elementOf(op.getType()) ? in[0] : exposeBits(b, in[0], from);
  });
}
