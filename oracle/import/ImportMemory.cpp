// The ops of `memref` that allocate, free or touch memory.
#include "oracle/import/Importer.h"

using namespace memproof;
using namespace memproof::oracle;
namespace memref = mlir::memref;

static constexpr unsigned kDefaultAlignment = 16;

static unsigned clampAlignment(uint64_t alignment) {
  return std::min<uint64_t>(alignment, 1U << 30);
}

void Importer::requireProgramOrder(mlir::Operation *op) {
  if (isInTokenForm)
    unsupported(op, "'" + op->getName().getStringRef() +
                        "' in a function whose tile accesses take tokens");
}

CellRef Importer::cell(mlir::Value memref, Regs indices, Reg mask) {
  View whole = view(memref);
  const unsigned alignment = whole.element.bytes();
  return {std::move(whole), std::move(indices), mask, alignment};
}

Reg Importer::load(CellRef cell) {
  const Reg value = b.newReg();
  b.emitWith(Opcode::Load, program.cells, std::move(cell), value);
  return value;
}

void Importer::store(CellRef cell, Reg value) {
  b.emitWith(Opcode::Store, program.cells, std::move(cell), {}, value);
}

Regs oracle::rowMajorStrides(Builder &b, llvm::ArrayRef<Reg> sizes) {
  Regs strides(sizes.size(), b.index(1));
  for (size_t dim = sizes.size(); dim-- > 1;)
    strides[dim - 1] = b.mul(strides[dim], sizes[dim]);
  return strides;
}

std::pair<Allocation, Item>
Importer::describeAllocation(mlir::Operation *op, mlir::MemRefType type,
                             mlir::ValueRange dynamicSizes,
                             Allocation::Kind kind) {
  const ValueType converted = convertType(type).value_or(ValueType{});
  Item item = fresh(type);
  View view = item.view.value_or(View{});
  view.base = b.index(0);
  view.isInside = true;

  // Memory cannot hold more, so inputs that ask for it are outside the claim.
  const Reg mostCells = b.index(int64_t{1} << kAllocationBits);
  Reg cells = b.index(1);
  auto next = dynamicSizes.begin();
  for (auto [extent, size] : llvm::zip(converted.sizes, view.sizes)) {
    if (!extent) {
      size = scalar(*next++);
      program.hasDynamicAllocations |= !b.known(size);
      b.faultIf(b.less(size, b.index(0)), FaultKind::NegativeSize);
    }
    b.excludeIf(b.binary(Op::SMulOverflows, cells, size));
    cells = b.mul(cells, size);
  }
  b.excludeIf(b.less(mostCells, cells));

  if (converted.isDense) {
    view.strides = rowMajorStrides(b, view.sizes);
  } else {
    int64_t last = converted.offset.value_or(-1);
    bool isPlain = last >= 0;
    for (auto [size, stride] : llvm::zip(converted.sizes, converted.strides)) {
      isPlain &= size && stride.value_or(-1) >= 0;
      last += (size.value_or(1) - 1) * stride.value_or(0);
    }
    if (!isPlain)
      unsupported(op,
                  "an allocation whose layout is dynamic or runs backwards");
    cells = b.isFalse(cells) ? cells : b.index(last + 1);
  }
  auto alignment = op->getAttrOfType<mlir::IntegerAttr>("alignment");
  const Allocation allocation{
      kind, view.object, b.mul(cells, b.index(view.element.bytes())),
      view.element,
      alignment ? clampAlignment(alignment.getInt()) : kDefaultAlignment};
  return {allocation, {view, converted.isDense}};
}

Item Importer::allocate(mlir::Operation *op, mlir::MemRefType type,
                        mlir::ValueRange dynamicSizes, Allocation::Kind kind) {
  // Lowerings differ on whether the threads of a block would share it.
  if (parallelDepth != 0 && isWorkgroupMemory(type))
    unsupported(op, "workgroup memory that is allocated by a thread; make it a "
                    "workgroup attribution");
  auto [allocation, item] = describeAllocation(op, type, dynamicSizes, kind);
  b.emitWith(Opcode::Allocate, program.allocations, allocation);
  return item;
}

Reg oracle::firstByteOf(Builder &b, const View &view) {
  return b.add(view.base, b.mul(view.offset, b.index(view.element.bytes())));
}

static void importDealloc(Importer &importer, mlir::Value memref) {
  Builder &b = importer.b;
  const View view = importer.view(memref);
  b.emit(Opcode::Free, {}, view.object, firstByteOf(b, view));
}

static void emitCopy(Importer &importer, const View &from, const View &to) {
  importer.b.emitWith(Opcode::Copy, importer.program.copies,
                      Copy{from, to, importer.walk(from)});
}

static void importRealloc(Importer &importer, memref::ReallocOp op) {
  importer.requireProgramOrder(op);
  const Item result = importer.allocate(
      op, op.getType(), op->getOperands().drop_front(), Allocation::Kind::Heap);
  importer.set(op, result);
  View from = importer.view(op.getSource()), to = importer.view(op);
  from.sizes[0] = to.sizes[0] = importer.b.min(from.sizes[0], to.sizes[0]);
  emitCopy(importer, from, to);
  importDealloc(importer, op.getSource());
}

std::optional<std::vector<uint64_t>>
oracle::initialCellsOf(memref::GlobalOp global) {
  constexpr int64_t kMostCells = 1 << 24;
  auto data = mlir::dyn_cast_or_null<mlir::DenseElementsAttr>(
      global.getInitialValueAttr());
  if (!data || data.size() > kMostCells || !convertType(global.getType()) ||
      !global.getType().getLayout().isIdentity())
    return std::nullopt;
  std::vector<uint64_t> cells;
  if (elementOf(global.getType()).isFloat())
    for (const llvm::APFloat &value : data.getValues<llvm::APFloat>())
      cells.push_back(value.bitcastToAPInt().getZExtValue());
  else
    for (const llvm::APInt &value : data.getValues<llvm::APInt>())
      cells.push_back(value.getZExtValue());
  return cells;
}

static std::optional<Item> importConstantGlobal(Importer &importer,
                                                memref::GlobalOp global) {
  std::optional<std::vector<uint64_t>> cells = initialCellsOf(global);
  if (!cells)
    return std::nullopt;
  View view = importer.fresh(global.getType()).view.value_or(View{});
  view.base = importer.b.index(0);
  view.isInside = true;
  ConstantGlobal constant{
      view.object, view.element,
      clampAlignment(global.getAlignment().value_or(kDefaultAlignment)),
      std::move(*cells)};
  importer.program.constantGlobals.push_back(std::move(constant));
  return Item{view, /*isInjective=*/true};
}

static void importGetGlobal(Importer &importer, memref::GetGlobalOp op) {
  auto global = importer.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  if (isWorkgroupMemory(global.getType()))
    return importer.unsupported(op, "a global in workgroup memory");
  if (!importer.globals.contains(global)) {
    if (!global.getConstant())
      return importer.unsupported(op, "two mutable globals of one name");
    const std::optional<Item> item = importConstantGlobal(importer, global);
    if (!item)
      return importer.unsupported(
          op, "a constant global whose data is absent, elided or too large");
    importer.globals[global] = *item;
  }
  importer.set(op, importer.globals[global]);
}

template <typename OpT>
static CellRef cellOf(Importer &importer, OpT op) {
  importer.requireProgramOrder(op);
  CellRef cell =
      importer.cell(op.getMemref(), importer.scalars(op.getIndices()),
                    importer.b.truth(true));
  if (auto alignment =
          op->template getAttrOfType<mlir::IntegerAttr>("alignment"))
    cell.alignment =
        std::max(cell.alignment, clampAlignment(alignment.getInt()));
  return cell;
}

/// An atomic on one cell that acquires and releases, as it is lowered. For a
/// custom one, `update` emits the new value given the current one.
template <typename OpT>
static void importAtomic(Importer &importer, OpT op, Atomic atomic, Reg operand,
                         llvm::function_ref<Reg(Reg)> update) {
  Builder &b = importer.b;
  const Reg result = b.newReg(), current = b.newReg();
  atomic.acquires = atomic.releases = true;
  atomic.isResultUsed = !op.getResult().use_empty();
  atomic.current = current;
  atomic.lanes.push_back({cellOf(importer, op), operand, {}, result});
  const bool isCustom = atomic.kind == Atomic::Kind::Custom;
  const size_t index = importer.program.atomics.size();

  b.emit(Opcode::BeginAccess);
  const uint32_t at =
      b.emitWith(Opcode::Atomic, importer.program.atomics, std::move(atomic));
  const Reg updated = isCustom ? update(current) : Reg{};
  Atomic &added = importer.program.atomics[index];
  added.updated = updated;
  added.updateBegin = at + 1;
  added.updateEnd = b.emit(Opcode::EndAccess);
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
  atomic.isOrderFree =
      integer || kind == Kind::maximumf || kind == Kind::minimumf;
  atomic.op = integer.value_or(kind == Kind::maximumf ? Op::SMax : Op::SMin);
  importAtomic(importer, op, atomic, operand, [&](Reg current) {
    return combine(importer.b, op.getKind(), current, operand,
                   elementOf(op.getType()));
  });
}

static void importGenericAtomic(Importer &importer,
                                memref::GenericAtomicRMWOp op) {
  for (mlir::Operation &inner : op.getAtomicBody().getOps())
    if (inner.getNumRegions() != 0 ||
        !llvm::none_of(inner.getOperandTypes(),
                       llvm::IsaPred<mlir::ShapedType>) ||
        !mlir::isMemoryEffectFree(&inner))
      return importer.unsupported(&inner,
                                  "anything but arithmetic inside an atomic");
  Atomic atomic;
  atomic.kind = Atomic::Kind::Custom;
  importAtomic(importer, op, atomic, {}, [&](Reg current) {
    return importer.importRegion(op.getAtomicBody(), {current}, op.getType())
        .front()
        .scalars.front();
  });
}

void oracle::addMemoryOps(OpTable &table) {
  table.add<memref::AllocOp>([](Importer &importer, memref::AllocOp op) {
    importer.set(op, importer.allocate(op, op.getType(), op.getDynamicSizes(),
                                       Allocation::Kind::Heap));
  });
  table.add<memref::AllocaOp>([](Importer &importer, memref::AllocaOp op) {
    importer.set(op, importer.allocate(op, op.getType(), op.getDynamicSizes(),
                                       Allocation::Kind::Stack));
  });
  table.add<memref::DeallocOp>([](Importer &importer, memref::DeallocOp op) {
    importDealloc(importer, op.getMemref());
  });
  table.add<memref::ReallocOp>(importRealloc);
  table.add<memref::GetGlobalOp>(importGetGlobal);

  table.add<memref::LoadOp>([](Importer &importer, memref::LoadOp op) {
    importer.set(op, importer.load(cellOf(importer, op)));
  });
  table.add<memref::StoreOp>([](Importer &importer, memref::StoreOp op) {
    importer.store(cellOf(importer, op), importer.scalar(op.getValue()));
  });
  table.add<memref::CopyOp>([](Importer &importer, memref::CopyOp op) {
    importer.requireProgramOrder(op);
    emitCopy(importer, importer.view(op.getSource()),
             importer.view(op.getTarget()));
  });
  // A hint, which may point anywhere.
  table.add<memref::PrefetchOp>([](Importer &, memref::PrefetchOp) {});

  table.add<memref::AtomicRMWOp>(importAtomicRMW);
  table.add<memref::GenericAtomicRMWOp>(importGenericAtomic);
  table.addTerminators<memref::AtomicYieldOp>();
}
