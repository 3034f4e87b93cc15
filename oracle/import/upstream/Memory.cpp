// The ops of `memref` that allocate, free or touch memory.
#include "oracle/import/upstream/Memory.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Cells.h"
#include "oracle/import/upstream/Gpu.h"
#include "oracle/import/upstream/Upstream.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
namespace memref = mlir::memref;

std::pair<Allocation, Item>
oracle::describeAllocation(Importer &importer, mlir::Operation *op,
                           mlir::MemRefType type, mlir::ValueRange dynamicSizes,
                           Allocation::Kind kind) {
  Builder &b = importer.b;
  const ValueType converted = convertType(type).value_or(ValueType{});
  View view = importer.fresh(type).view.value_or(View{});
  view.base = b.index(0);
  view.isInside = true;

  auto next = dynamicSizes.begin();
  for (auto [extent, size] : llvm::zip(converted.sizes, view.sizes))
    if (!extent)
      size = importer.scalar(*next++);
  Reg cells = b.countCells(view.sizes);

  if (converted.isDense) {
    view.strides = b.rowMajorStrides(view.sizes);
  } else {
    int64_t last = converted.offset.value_or(-1);
    bool isPlain = last >= 0;
    for (auto [size, stride] : llvm::zip(converted.sizes, converted.strides)) {
      isPlain &= size && stride.value_or(-1) >= 0;
      last += (size.value_or(1) - 1) * stride.value_or(0);
    }
    if (!isPlain)
      importer.unsupported(
          op, "an allocation whose layout is dynamic or runs backwards");
    cells = b.isFalse(cells) ? cells : b.index(last + 1);
  }
  auto alignment = op->getAttrOfType<mlir::IntegerAttr>("alignment");
  const unsigned natural = std::max(
      elementAlignmentOf(type),
      mlir::isa<memref::AllocaOp, memref::GlobalOp>(op) ? 1
                                                        : kDefaultAlignment);
  const Allocation allocation{
      kind,
      view.object,
      b.mul(cells, b.index(view.element.bytes())),
      view.element,
      alignment ? clampAlignment(alignment.getInt()) : natural,
      nameOf(op, importer.options.text),
      converted.isDense ? std::optional(view.sizes) : std::nullopt};
  return {allocation, {view, converted.isDense, view.object}};
}

Item oracle::allocate(Importer &importer, mlir::Operation *op,
                      mlir::MemRefType type, mlir::ValueRange dynamicSizes,
                      Allocation::Kind kind) {
  if (isInsideLaunch(importer) && isWorkgroupMemory(type))
    return shareInBlock(importer, op, op, type);
  if (isInsideLaunch(importer) && !isGlobalSpace(type.getMemorySpace()) &&
      !isPrivateSpace(type.getMemorySpace()))
    importer.unsupported(
        op, llvm::formatv("an allocation in a launch, in the memory "
                          "space {0}, which threads may share",
                          type.getMemorySpace()));
  auto [allocation, item] =
      describeAllocation(importer, op, type, dynamicSizes, kind);
  importer.b.append(ops::Allocate{allocation});
  return item;
}

bool oracle::mayBeArgument(Importer &importer, mlir::Value memref) {
  const std::optional<Reg> root = importer.get(memref).root;
  return llvm::any_of(
      importer.kernel.parameters, [&](const Operand &parameter) {
        return parameter.view &&
               root.value_or(parameter.view->object) == parameter.view->object;
      });
}

void oracle::deallocate(Importer &importer, mlir::Value memref) {
  if (isAllocatedForBlock(importer, memref))
    return;
  importer.kernel.mayFreeArguments |= mayBeArgument(importer, memref);
  importer.b.emit(Opcode::Free, importer.view(memref).object);
}

static void importRealloc(Importer &importer, memref::ReallocOp op) {
  requireProgramOrder(importer, op);
  const Item result =
      allocate(importer, op, op.getType(), op->getOperands().drop_front(),
               Allocation::Kind::Heap);
  importer.set(op, result);
  View from = importer.view(op.getSource()), to = importer.view(op);
  // Only the caller could tell whether its buffer has moved.
  if (mayBeArgument(importer, op.getSource())) {
    Builder &b = importer.b;
    Reg isArgument = b.truth(false);
    for (const Operand &parameter : importer.kernel.parameters)
      if (parameter.view)
        isArgument =
            b.either(isArgument, b.equal(from.object, parameter.view->object));
    b.ambiguousIf(b.butNot(isArgument, b.less(from.sizes[0], to.sizes[0])),
                  Ambiguity::ReallocInPlace);
  }
  from.sizes[0] = to.sizes[0] = importer.b.min(from.sizes[0], to.sizes[0]);
  importer.b.copy(from, to);
  deallocate(importer, op.getSource());
}

template <typename OpT>
static CellRef accessedBy(Importer &importer, OpT op) {
  return cellOf(importer, op, op.getMemref(), op.getIndices());
}

/// An atomic on one cell that acquires and releases, as it is lowered. For a
/// custom one, `update` emits the new value given the current one.
template <typename OpT>
static void importAtomic(Importer &importer, OpT op, Atomic atomic, Reg operand,
                         llvm::function_ref<Reg(Reg)> update) {
  Builder &b = importer.b;
  const unsigned width = elementOf(op.getType()).width;
  const Reg result = b.newScalar(width);
  atomic.acquires = atomic.releases = true;
  atomic.isResultUsed = !op.getResult().use_empty();
  ops::Atomic made{atomic, {accessedBy(importer, op), operand, {}, result}, {}};
  b.emit(Opcode::BeginAccess);
  if (atomic.kind == Atomic::Kind::Custom) {
    const Reg current = b.newScalar(width);
    made.update = b.region({current}, [&] { return Regs{update(current)}; });
  }
  b.append(std::move(made));
  b.emit(Opcode::EndAccess);
  importer.set(op.getResult(), result);
}

static void importAtomicRMW(Importer &importer, memref::AtomicRMWOp op) {
  const Reg operand = importer.scalar(mlir::Value(op.getValue()));
  using Kind = mlir::arith::AtomicRMWKind;
  const Kind kind = op.getKind();
  const std::optional<Op> integer = integerOpOf(kind);
  Atomic atomic;
  if (!integer)
    atomic.kind =
        kind == Kind::assign ? Atomic::Kind::Exchange : Atomic::Kind::Custom;
  atomic.isOrderFree = isOrderFree(importer.b, kind);
  atomic.isBlind = kind == Kind::assign;
  if (kind == Kind::andi || kind == Kind::ori)
    importer.b.noteMasking();
  // On floats it only tells the kinds apart.
  atomic.op = integer.value_or(Op(static_cast<uint8_t>(kind)));
  importAtomic(importer, op, atomic, operand, [&](Reg current) {
    return combine(importer.b, op.getKind(), current, operand,
                   elementOf(op.getType()));
  });
}

static void importGenericAtomic(Importer &importer,
                                memref::GenericAtomicRMWOp op) {
  auto isBuffer = llvm::IsaPred<mlir::BaseMemRefType, mlir::TensorType>;
  for (mlir::Operation &inner : op.getAtomicBody().getOps())
    if (inner.getNumRegions() != 0 ||
        llvm::any_of(inner.getOperandTypes(), isBuffer) ||
        llvm::any_of(inner.getResultTypes(), isBuffer) ||
        !mlir::isMemoryEffectFree(&inner))
      return importer.unsupported(&inner,
                                  "anything but arithmetic inside an atomic");
  Atomic atomic;
  atomic.kind = Atomic::Kind::Custom;
  atomic.isBlind = op.getCurrentValue().use_empty();
  importAtomic(importer, op, atomic, {}, [&](Reg current) {
    return importer.importRegion(op.getAtomicBody(), {current}, op.getType())
        .front()
        .value;
  });
}

void oracle::addMemoryOps(Registry &registry) {
  constexpr Trait kAnyMemRef = Trait::TakesVectorCells | Trait::TakesAnyLayout;
  registry.add<memref::AllocOp>(
      [](Importer &importer, memref::AllocOp op) {
        importer.set(op,
                     allocate(importer, op, op.getType(), op.getDynamicSizes(),
                              Allocation::Kind::Heap));
      },
      kAnyMemRef);
  registry.add<memref::AllocaOp>(
      [](Importer &importer, memref::AllocaOp op) {
        importer.set(op,
                     allocate(importer, op, op.getType(), op.getDynamicSizes(),
                              Allocation::Kind::Stack));
      },
      kAnyMemRef | Trait::AllocatesOnStack);
  registry.add<memref::DeallocOp>(
      [](Importer &importer, memref::DeallocOp op) {
        deallocate(importer, op.getMemref());
      },
      kAnyMemRef);
  registry.add<memref::ReallocOp>(importRealloc);

  registry.add<memref::LoadOp>(
      [](Importer &importer, memref::LoadOp op) {
        importLoad(importer, accessedBy(importer, op), op);
      },
      kAnyMemRef);
  registry.add<memref::StoreOp>(
      [](Importer &importer, memref::StoreOp op) {
        importStore(importer, accessedBy(importer, op), op.getValue());
      },
      kAnyMemRef);
  registry.add<memref::CopyOp>([](Importer &importer, memref::CopyOp op) {
    requireProgramOrder(importer, op);
    importer.b.copy(importer.view(op.getSource()),
                    importer.view(op.getTarget()));
  });
  // A hint, which may point anywhere.
  registry.add<memref::PrefetchOp>([](Importer &, memref::PrefetchOp) {},
                                   Trait::TakesAnyLayout);

  registry.add<memref::AtomicRMWOp>(importAtomicRMW, Trait::TakesAnyLayout);
  registry.add<memref::GenericAtomicRMWOp>(importGenericAtomic,
                                           Trait::TakesAnyLayout);
  registry.addTerminators<memref::AtomicYieldOp>();
}
