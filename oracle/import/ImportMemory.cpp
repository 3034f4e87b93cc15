// The ops of `memref` that allocate, free or touch memory.
#include "ir/contract/Contract.h"
#include "oracle/import/Importer.h"

using namespace memproof;
using namespace memproof::oracle;
namespace memref = mlir::memref;

void Importer::requireProgramOrder(mlir::Operation *op) {
  if (isInTokenForm)
    unsupported(op, "'" + op->getName().getStringRef() +
                        "' in a function whose tile accesses take tokens");
}

CellRef Importer::cell(mlir::Value memref, Regs indices, Reg mask) {
  if (const mlir::AffineMap layout = irregularLayoutOf(memref.getType())) {
    for (auto [index, size] :
         llvm::zip(indices,
                   mlir::cast<mlir::ShapedType>(memref.getType()).getShape()))
      b.faultIf(b.negate(b.below(index, b.index(size))),
                FaultKind::IndexOutOfBounds);
    indices = evaluateMap(b, layout, indices);
  }
  CellRef result = cell(view(memref), std::move(indices));
  result.mask = mask;
  result.alignment =
      std::max(result.alignment, elementAlignmentOf(memref.getType()));
  return result;
}

CellRef Importer::cell(const View &view, Regs indices) {
  return {view, std::move(indices), b.truth(true), view.element.bytes()};
}

std::vector<CellRef> Importer::cellsFrom(CellRef first, mlir::Type type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  if (!vector)
    return {std::move(first)};
  // In a memref of vectors the lanes are dimensions of their own.
  first.indices.resize(first.view.sizes.size(), b.index(0));
  std::vector<CellRef> cells;
  forEachLane(vector.getShape(), [&](llvm::ArrayRef<int64_t> point) {
    CellRef &lane = cells.emplace_back(first);
    for (auto [index, step] :
         llvm::zip(llvm::reverse(lane.indices), llvm::reverse(point)))
      index = b.add(index, b.index(step));
    // More lanes than the memref has dimensions lie outside it.
    if (point.size() > lane.indices.size() &&
        llvm::any_of(point.drop_back(lane.indices.size()),
                     [](int64_t step) { return step != 0; }))
      b.faultIf(b.truth(true), FaultKind::IndexOutOfBounds);
    first.alignment = first.view.element.bytes();
  });
  return cells;
}

Regs Importer::load(const CellRef &first, mlir::Type type) {
  return llvm::map_to_vector<4>(
      cellsFrom(first, type), [&](const CellRef &lane) { return load(lane); });
}

void Importer::store(const CellRef &first, mlir::Value value) {
  for (auto [lane, bits] :
       llvm::zip(cellsFrom(first, value.getType()), lanes(value)))
    store(lane, bits);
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

std::pair<Reg, Reg> oracle::measure(Builder &b, llvm::ArrayRef<Reg> sizes) {
  Reg cells = b.index(1), overflows = b.truth(false);
  for (const Reg size : sizes) {
    if (b.known(cells) != 1)
      overflows = b.either(overflows, b.binary(Op::SMulOverflows, cells, size));
    cells = b.mul(cells, size);
  }
  return {cells,
          b.either(overflows,
                   b.less(b.index(int64_t{1} << kAllocationBits), cells))};
}

Reg Importer::countCells(llvm::ArrayRef<Reg> sizes) {
  for (const Reg size : sizes) {
    program.hasDynamicAllocations |= !b.known(size);
    b.faultIf(b.less(size, b.index(0)), FaultKind::NegativeSize);
  }
  const auto [cells, isTooLarge] = measure(b, sizes);
  b.tooLargeIf(isTooLarge);
  return cells;
}

std::pair<Allocation, Item>
Importer::describeAllocation(mlir::Operation *op, mlir::MemRefType type,
                             mlir::ValueRange dynamicSizes,
                             Allocation::Kind kind) {
  const ValueType converted = convertType(type).value_or(ValueType{});
  View view = fresh(type).view.value_or(View{});
  view.base = b.index(0);
  view.isInside = true;

  auto next = dynamicSizes.begin();
  for (auto [extent, size] : llvm::zip(converted.sizes, view.sizes))
    if (!extent)
      size = scalar(*next++);
  Reg cells = countCells(view.sizes);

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
  const unsigned natural = std::max(
      elementAlignmentOf(type),
      mlir::isa<memref::AllocaOp, memref::GlobalOp>(op) ? 1
                                                        : kDefaultAlignment);
  const Allocation allocation{kind,
                              view.object,
                              b.mul(cells, b.index(view.element.bytes())),
                              view.element,
                              alignment ? clampAlignment(alignment.getInt())
                                        : natural,
                              nameOf(op, options.text)};
  Item item{view, converted.isDense};
  item.root = view.object;
  return {allocation, item};
}

Item Importer::allocate(mlir::Operation *op, mlir::MemRefType type,
                        mlir::ValueRange dynamicSizes, Allocation::Kind kind) {
  if (launch && isWorkgroupMemory(type))
    return shareInBlock(op, op, type);
  if (launch && !isGlobalSpace(type.getMemorySpace()) &&
      !isPrivateSpace(type.getMemorySpace()))
    unsupported(op, llvm::formatv("an allocation in a launch, in the memory "
                                  "space {0}, which threads may share",
                                  type.getMemorySpace()));
  auto [allocation, item] = describeAllocation(op, type, dynamicSizes, kind);
  b.emitWith(Opcode::Allocate, program.allocations, allocation);
  return item;
}

Reg oracle::firstByteOf(Builder &b, const View &view) {
  return b.add(view.base, b.mul(view.offset, b.index(view.element.bytes())));
}

bool Importer::areDistinct(const Item &x, const Item &y) const {
  if (!x.root || !y.root || x.root == y.root)
    return false;
  auto parameterOf = [&](const Item &item) -> std::optional<unsigned> {
    for (auto [index, parameter] : llvm::enumerate(program.parameters))
      if (parameter.view && parameter.view->object == item.root)
        return index;
    return std::nullopt;
  };
  const std::optional<unsigned> first = parameterOf(x), second = parameterOf(y);
  return !first || !second || !program.signature.mayOverlap(*first, *second);
}

static bool mayBeArgument(Importer &importer, mlir::Value memref) {
  const std::optional<Reg> root = importer.get(memref).root;
  return llvm::any_of(
      importer.program.parameters, [&](const Operand &parameter) {
        return parameter.view &&
               root.value_or(parameter.view->object) == parameter.view->object;
      });
}

void Importer::deallocate(mlir::Value memref) {
  const View view = this->view(memref);
  // It lives as long as its block; see shareInBlock().
  if (llvm::any_of(sharedInBlocks, [&](const auto &entry) {
        return entry.second.root == get(memref).root &&
               !mlir::isa<memref::GlobalOp, memref::AllocaOp>(
                   entry.first.second);
      }))
    return;
  program.mayFreeArguments |= mayBeArgument(*this, memref);
  b.emit(Opcode::Free, {}, view.object, {},
         mlir::isa<mlir::TensorType>(memref.getType()));
}

void Importer::copy(const View &from, const View &to, Copy::Role role) {
  for (auto [first, second] : llvm::zip(from.sizes, to.sizes))
    b.noteEqual(first, second);
  b.emitWith(Opcode::Copy, program.copies, Copy{from, to, walk(from), role});
}

static void importRealloc(Importer &importer, memref::ReallocOp op) {
  importer.requireProgramOrder(op);
  const Item result = importer.allocate(
      op, op.getType(), op->getOperands().drop_front(), Allocation::Kind::Heap);
  importer.set(op, result);
  View from = importer.view(op.getSource()), to = importer.view(op);
  // Only the caller could tell whether its buffer has moved.
  if (mayBeArgument(importer, op.getSource())) {
    Builder &b = importer.b;
    Reg isArgument = b.truth(false);
    for (const Operand &parameter : importer.program.parameters)
      if (parameter.view)
        isArgument =
            b.either(isArgument, b.equal(from.object, parameter.view->object));
    b.ambiguousIf(b.butNot(isArgument, b.less(from.sizes[0], to.sizes[0])),
                  Ambiguity::ReallocInPlace);
  }
  from.sizes[0] = to.sizes[0] = importer.b.min(from.sizes[0], to.sizes[0]);
  importer.copy(from, to);
  importer.deallocate(op.getSource());
}

CellRef Importer::cellOf(mlir::Operation *op, mlir::Value memref,
                         mlir::ValueRange indices) {
  if (mlir::isa<mlir::BaseMemRefType>(memref.getType()))
    requireProgramOrder(op);
  CellRef result = cell(memref, scalars(indices), b.truth(true));
  if (auto alignment = op->getAttrOfType<mlir::IntegerAttr>("alignment"))
    result.alignment =
        std::max(result.alignment, clampAlignment(alignment.getInt()));
  return result;
}

template <typename OpT>
static CellRef cellOf(Importer &importer, OpT op) {
  return importer.cellOf(op, op.getMemref(), op.getIndices());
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
  for (mlir::Operation &inner : op.getAtomicBody().getOps())
    if (inner.getNumRegions() != 0 ||
        !llvm::none_of(inner.getOperandTypes(),
                       llvm::IsaPred<mlir::ShapedType>) ||
        !mlir::isMemoryEffectFree(&inner))
      return importer.unsupported(&inner,
                                  "anything but arithmetic inside an atomic");
  Atomic atomic;
  atomic.kind = Atomic::Kind::Custom;
  atomic.isBlind = op.getCurrentValue().use_empty();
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
    importer.deallocate(op.getMemref());
  });
  table.add<memref::ReallocOp>(importRealloc);

  table.add<memref::LoadOp>([](Importer &importer, memref::LoadOp op) {
    importer.set(op, importer.load(cellOf(importer, op), op.getType()));
  });
  table.add<memref::StoreOp>([](Importer &importer, memref::StoreOp op) {
    importer.store(cellOf(importer, op), op.getValue());
  });
  table.add<memref::CopyOp>([](Importer &importer, memref::CopyOp op) {
    importer.requireProgramOrder(op);
    importer.copy(importer.view(op.getSource()), importer.view(op.getTarget()));
  });
  // A hint, which may point anywhere.
  table.add<memref::PrefetchOp>([](Importer &, memref::PrefetchOp) {});

  table.add<memref::AtomicRMWOp>(importAtomicRMW);
  table.add<memref::GenericAtomicRMWOp>(importGenericAtomic);
  table.addTerminators<memref::AtomicYieldOp>();
}
