#include "oracle/import/core/Importer.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Blocks.h"
#include "oracle/import/core/Names.h"
#include "oracle/import/core/Screening.h"
#include "oracle/import/core/Walks.h"
#include "oracle/import/models/Models.h"

#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;

void Importer::unsupported(mlir::Operation *op, const llvm::Twine &reason) {
  if (!complaint)
    complaint = {locationOf(op), reason.str()};
}

const Item *Importer::find(mlir::Value value) const {
  const auto found = items.find(value);
  if (found == items.end() && !complaint)
    llvm::reportFatalInternalError("a value is used before its definition");
  return found == items.end() ? nullptr : &found->second;
}

Item Importer::get(mlir::Value value) {
  const Item *item = find(value);
  return item ? *item : fresh(value.getType());
}

Items Importer::get(mlir::ValueRange values) {
  return llvm::map_to_vector<2>(values, [&](mlir::Value v) { return get(v); });
}

void Importer::set(mlir::ValueRange values, const Items &from) {
  for (auto [value, item] : llvm::zip(values, from))
    set(value, item);
}

Reg Importer::scalar(mlir::Value value) {
  const Item *item = find(value);
  return item ? item->value : fresh(value.getType()).value;
}

Regs Importer::scalars(mlir::ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](mlir::Value v) { return scalar(v); });
}

Reg Importer::scalar(mlir::OpFoldResult value) {
  if (auto attr = mlir::dyn_cast<mlir::Attribute>(value)) {
    const int64_t number = mlir::cast<mlir::IntegerAttr>(attr).getInt();
    b.addLandmark(number);
    return b.index(number);
  }
  return scalar(mlir::cast<mlir::Value>(value));
}

Regs Importer::scalars(llvm::ArrayRef<mlir::OpFoldResult> values) {
  return llvm::map_to_vector<4>(
      values, [&](mlir::OpFoldResult v) { return scalar(v); });
}

Reg Importer::tile(mlir::Value value) {
  const Item *item = find(value);
  return item && item->isShared ? b.read(view(value)) : scalar(value);
}

Reg Importer::lane(mlir::Value value, Point point) {
  const Item *item = find(value);
  return item && item->isShared ? b.load(b.cell(view(value), point))
                                : b.lane(scalar(value), point);
}

View Importer::view(mlir::Value value) {
  const Item *item = find(value);
  if (item && item->view)
    return *item->view;
  const Item own = get(value);
  if (own.isShared || !kernel.isTile(own.value))
    return (own.isShared ? own.place : own.view).value_or(View{});
  return b.viewOf(own.value);
}

Items Importer::passOn(mlir::ValueRange values) {
  Items passed = get(values);
  for (Item &item : passed)
    if (!item.view)
      item = item.value;
  return passed;
}

Item Importer::fresh(const ValueType &type, bool isWorkgroupMemory) {
  auto open = [&](Extent extent) {
    return extent ? b.index(*extent) : b.newScalar();
  };
  const Regs sizes = llvm::map_to_vector<4>(type.sizes, open);
  switch (type.kind) {
  case ValueType::Kind::Scalar:
    return b.newScalar(type.element.width);
  case ValueType::Kind::Token:
    return b.newToken();
  case ValueType::Kind::Tile:
    return b.newTile({type.element, sizes});
  case ValueType::Kind::MemRef:
    break;
  }
  return {View{b.newScalar(), b.newScalar(), open(type.offset), sizes,
               llvm::map_to_vector<4>(type.strides, open), type.element,
               !kernel.hasUnboundedViews, isWorkgroupMemory},
          /*isInjective=*/false};
}

Item Importer::fresh(mlir::Type type) {
  const std::optional<ValueType> converted = convertType(type);
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  return converted ? fresh(*converted, memref && isWorkgroupMemory(memref))
                   : b.newScalar();
}

Items Importer::fresh(mlir::TypeRange types) {
  return llvm::map_to_vector<2>(types, [&](mlir::Type t) { return fresh(t); });
}

Item Importer::poison(mlir::Type type) {
  if (const std::optional<ValueType> tile = convertType(type);
      tile && tile->kind == ValueType::Kind::Tile)
    return b.poisonTile(tile->element,
                        llvm::map_to_vector<4>(tile->sizes, [&](Extent size) {
                          return b.index(size.value_or(0));
                        }));
  const Item item = fresh(type);
  for (const Reg slot : slots(item, type))
    b.define(slot, b.poison(b.widthOf(slot)));
  return item;
}

Regs Importer::slots(const Item &item, mlir::Type type) {
  if (!item.view && !kernel.isTile(item.value))
    return {item.value};
  const ValueType converted = convertType(type).value_or(ValueType{});
  Regs values;
  auto addOpen = [&](llvm::ArrayRef<Extent> extents, llvm::ArrayRef<Reg> own) {
    for (auto [extent, value] : llvm::zip(extents, own))
      if (!extent)
        values.push_back(value);
  };
  if (!item.view) {
    addOpen(converted.sizes, b.sizesOf(item.value));
    values.push_back(item.value);
    return values;
  }
  values = {item.view->object, item.view->base};
  addOpen(converted.offset, item.view->offset);
  addOpen(converted.sizes, item.view->sizes);
  addOpen(converted.strides, item.view->strides);
  return values;
}

Regs Importer::slots(const Items &items, mlir::TypeRange types) {
  Regs values;
  for (auto [item, type] : llvm::zip(items, types))
    values.append(slots(item, type));
  return values;
}

void Importer::importOp(mlir::Operation *op) {
  const OpRule *rule = Registry::get().find(op);
  if (auto why = mlir::dyn_cast_or_null<mlir::StringAttr>(
          op->getDiscardableAttr(kUnmodelledAttr)))
    return unsupported(op, why.strref());
  if (!rule || !rule->import)
    return unsupported(op, "the op '" + op->getName().getStringRef() + "'");
  if (auto model = mlir::dyn_cast_or_null<mlir::StringAttr>(
          op->getDiscardableAttr(kModelAttr)))
    assume(model.strref());
  if (b.size() > kMostInstructions)
    return unsupported(op, "a kernel of more than " +
                               llvm::Twine(kMostInstructions) +
                               " instructions, counting each inlined call");
  if (!screenDefinitions(*this, op))
    return;

  kernel.locations.push_back(locationOf(op));
  const llvm::SaveAndRestore here(
      b.site, Site{LocationId(kernel.locations.size() - 1),
                   op->getNumResults() != 0 && op->use_empty()});
  if (const auto first = due.find(op); first != due.end())
    for (const std::function<void()> &emit : std::exchange(first->second, {}))
      emit();
  for (const OpRule::Handler &guard : Registry::get().guards)
    guard(*this, op);
  if (!screenOperands(*this, op, rule->traits))
    return;
  if (!op->hasTrait<mlir::OpTrait::ConstantLike>())
    b.countOp();
  rule->import(*this, op);
  if (b.hasMadePoison() && !complaint)
    notePoisonOperands(op);
}

void Importer::notePoisonOperands(mlir::Operation *op) {
  std::vector<OperandGroup> &groups = kernel.poisonOperands[b.site.location];
  auto add = [&](const char *name, Regs values, uint8_t width = kIndexWidth) {
    if (!values.empty())
      groups.push_back({name, std::move(values), width});
  };
  auto slice = mlir::dyn_cast<mlir::OffsetSizeAndStrideOpInterface>(op);
  if (slice) {
    add("offsets", scalars(slice.getMixedOffsets()));
    add("sizes", scalars(slice.getMixedSizes()));
    add("strides", scalars(slice.getMixedStrides()));
  } else {
    Regs integers;
    uint8_t width = 0;
    for (const mlir::Value operand : op->getOperands())
      if (const mlir::Type type = operand.getType();
          type.isIntOrIndex() &&
          (width == 0 || width == elementOf(type).width)) {
        width = elementOf(type).width;
        integers.push_back(scalar(operand));
      }
    add("operands", std::move(integers), width);
  }
  if (op->getNumOperands() == 0 ||
      !mlir::isa<mlir::TensorType, mlir::MemRefType>(
          op->getOperand(0).getType()))
    return;
  const View source = view(op->getOperand(0));
  add("source sizes", source.sizes);
  if (!slice && mlir::isa<mlir::MemRefType>(op->getOperand(0).getType())) {
    add("source strides", source.strides);
    add("source offset", {source.offset});
  }
}

mlir::Operation *Importer::importOps(mlir::Block &block) {
  for (mlir::Operation &op : block)
    if (!complaint)
      importOp(&op);
  return &block.back();
}

static bool allocatesOnStack(mlir::Region &region) {
  return hasOp(region, [](mlir::Operation *op) {
    return op->getNumResults() != 0 &&
           mlir::isa<mlir::MemRefType>(op->getResult(0).getType()) &&
           has(op, Trait::AllocatesOnStack);
  });
}

Items Importer::importRegion(mlir::Region &region, const Items &arguments,
                             mlir::TypeRange resultTypes) {
  if (region.empty())
    return {};
  const bool isScope =
      region.getParentOp()
          ->hasTrait<mlir::OpTrait::AutomaticAllocationScope>() &&
      allocatesOnStack(region);
  if (isScope)
    b.emit(Opcode::EnterScope);
  Items results;
  set(region.getArguments(), arguments);
  if (!region.hasOneBlock())
    results = Blocks(*this, resultTypes).import(region);
  else if (mlir::Operation *terminator = importOps(region.front());
           terminator->getNumOperands() >= resultTypes.size())
    results = passOn(terminator->getOperands());
  else // It is unreachable.
    for (const mlir::Type type : resultTypes)
      results.push_back(poison(type));
  if (isScope)
    b.emit(Opcode::LeaveScope);
  return results;
}
