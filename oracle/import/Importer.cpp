#include "oracle/import/Importer.h"

#include "ir/tile/TileOps.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable all;
    for (auto add : {addAddressOps, addAffineOps, addBranchOps, addControlOps,
                     addFloatOps, addFunctionOps, addGpuOps, addIntegerOps,
                     addMemoryOps, addParallelOps, addTileOps, addViewOps})
      add(all);
    return all;
  }();
  return table;
}

void Importer::unsupported(mlir::Operation *op, const llvm::Twine &reason) {
  if (!failure)
    failure = {convertLocation(op->getLoc(), op->getName().getStringRef()),
               reason.str()};
}

Item Importer::get(mlir::Value value) {
  const auto found = items.find(value);
  if (found != items.end())
    return found->second;
  if (!failure)
    llvm::reportFatalInternalError("a value is used before its definition");
  return fresh(value.getType());
}

Items Importer::get(mlir::ValueRange values) {
  return llvm::map_to_vector<2>(values, [&](mlir::Value v) { return get(v); });
}

Regs Importer::scalars(mlir::ValueRange values) {
  return llvm::map_to_vector<4>(values,
                                [&](mlir::Value v) { return scalar(v); });
}

Reg Importer::scalar(mlir::OpFoldResult value) {
  if (auto attr = mlir::dyn_cast<mlir::Attribute>(value))
    return b.index(mlir::cast<mlir::IntegerAttr>(attr).getInt());
  return scalar(mlir::cast<mlir::Value>(value));
}

Regs Importer::scalars(llvm::ArrayRef<mlir::OpFoldResult> values) {
  return llvm::map_to_vector<4>(
      values, [&](mlir::OpFoldResult v) { return scalar(v); });
}

View Importer::view(mlir::Value value) {
  return get(value).view.value_or(View{});
}

void Importer::set(mlir::ValueRange values, const Items &from) {
  for (auto [value, item] : llvm::zip(values, from))
    set(value, item);
}

Item Importer::fresh(mlir::Type type) {
  const ValueType converted = convertType(type).value_or(ValueType{});
  if (!converted.isMemRef()) {
    Regs lanes(converted.lanes());
    for (Reg &lane : lanes)
      lane = b.newReg();
    return lanes;
  }
  auto open = [&](Extent extent) {
    return extent ? b.index(*extent) : b.newReg();
  };
  return {View{b.newReg(), b.newReg(), open(converted.offset),
               llvm::map_to_vector<4>(converted.sizes, open),
               llvm::map_to_vector<4>(converted.strides, open),
               converted.element, !program.hasUnboundedViews,
               isWorkgroupMemory(mlir::cast<mlir::MemRefType>(type))},
          /*isInjective=*/false};
}

Items Importer::fresh(mlir::TypeRange types) {
  return llvm::map_to_vector<2>(types, [&](mlir::Type t) { return fresh(t); });
}

Item Importer::poison(mlir::Type type) {
  Item item = fresh(type);
  const Reg value = b.poison(item.view ? kIndexWidth : elementOf(type).width);
  for (const Reg slot : slots(item, type))
    b.emit(Opcode::Move, slot, value);
  return item;
}

Items Importer::poison(mlir::TypeRange types) {
  return llvm::map_to_vector<2>(types, [&](mlir::Type t) { return poison(t); });
}

Regs Importer::slots(const Item &item, mlir::Type type) {
  const std::optional<ValueType> converted = convertType(type);
  if (!item.view || !converted)
    return item.scalars;
  const View &view = *item.view;
  Regs regs{view.object, view.base};
  auto addOpen = [&](Extent extent, Reg reg) {
    if (!extent)
      regs.push_back(reg);
  };
  addOpen(converted->offset, view.offset);
  for (auto [size, reg] : llvm::zip(converted->sizes, view.sizes))
    addOpen(size, reg);
  for (auto [stride, reg] : llvm::zip(converted->strides, view.strides))
    addOpen(stride, reg);
  return regs;
}

Regs Importer::slots(const Items &items, mlir::TypeRange types) {
  Regs regs;
  for (auto [item, type] : llvm::zip(items, types))
    regs.append(slots(item, type));
  return regs;
}

llvm::SmallVector<LoopId, 2> Importer::walk(const View &view) {
  return llvm::map_to_vector<2>(
      view.sizes, [&](Reg size) { return b.addRepetition(b.known(size)); });
}

Operand oracle::describe(const Item &item, mlir::Type type) {
  Operand result{
      convertType(type).value_or(ValueType{}), item.scalars, item.view, {}};
  llvm::raw_string_ostream(result.type.spelling) << type;
  return result;
}

Operand Importer::operand(const Item &item, mlir::Type type) {
  Operand result = describe(item, type);
  if (item.view)
    result.loops = walk(*item.view);
  return result;
}

bool Importer::checkTypes(mlir::Operation *op) {
  auto check = [&](mlir::TypeRange types) {
    for (const mlir::Type type : types)
      if (!mlir::isa<tile::TokenType>(type) && !convertType(type))
        unsupported(op, llvm::formatv("the type {0}", type));
  };
  // Operands were checked where they were defined.
  check(op->getResultTypes());
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      check(block.getArgumentTypes());
  return !failure;
}

void Importer::importOp(mlir::Operation *op) {
  constexpr size_t kMostInstructions = size_t{1} << 22;
  const llvm::StringRef name = op->getName().getStringRef();
  const auto &handlers = OpTable::get().handlers;
  const auto handler = handlers.find(name);
  if (handler == handlers.end())
    return unsupported(op, "the op '" + name + "'");
  if (program.code.size() > kMostInstructions)
    return unsupported(op, "a kernel of more than " +
                               llvm::Twine(kMostInstructions) +
                               " instructions, counting each lane of a tile "
                               "and each inlined call");
  if (!checkTypes(op))
    return;

  program.locations.push_back(convertLocation(op->getLoc(), name));
  const llvm::SaveAndRestore here(b.location,
                                  LocationId(program.locations.size() - 1));
  if (const auto due = awaits.find(op); due != awaits.end()) {
    for (const uint32_t atomic : due->second)
      b.emit(Opcode::Await, {}, {}, {}, atomic);
    awaits.erase(due);
  }
  if (!op->hasTrait<mlir::OpTrait::ConstantLike>())
    b.countOp();
  handler->second(*this, op);
}

void Importer::awaitBeforeUse(mlir::Value value, uint32_t atomic) {
  mlir::Block *block = value.getParentBlock();
  mlir::Operation *first = &block->back();
  for (mlir::Operation *user : value.getUsers())
    if (mlir::Operation *inBlock = block->findAncestorOpInBlock(*user);
        inBlock && inBlock->isBeforeInBlock(first))
      first = inBlock;
  awaits[first].push_back(atomic);
}

mlir::Operation *Importer::importOps(mlir::Block &block) {
  for (mlir::Operation &op : block)
    if (!failure)
      importOp(&op);
  return &block.back();
}

static bool allocatesOnStack(mlir::Region &region) {
  return region
      .walk(
          [](mlir::memref::AllocaOp) { return mlir::WalkResult::interrupt(); })
      .wasInterrupted();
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
  if (region.hasOneBlock()) {
    set(region.getArguments(), arguments);
    mlir::Operation *terminator = importOps(region.front());
    results = terminator->getNumOperands() < resultTypes.size()
                  ? poison(resultTypes) // It is unreachable.
                  : get(terminator->getOperands());
  } else {
    results = importBlocks(region, arguments, resultTypes);
  }
  if (isScope)
    b.emit(Opcode::LeaveScope);
  return results;
}

void oracle::importElementwise(
    Importer &importer, mlir::Operation *op,
    llvm::function_ref<Regs(llvm::ArrayRef<Reg>)> function) {
  const Items operands = importer.get(op->getOperands());
  Items results(op->getNumResults());
  const size_t lanes = operands.back().scalars.size();
  for (size_t lane = 0; lane < lanes; ++lane) {
    const Regs inputs = llvm::map_to_vector<4>(operands, [&](const Item &item) {
      // A select's condition may be a scalar.
      return item.scalars[item.scalars.size() == lanes ? lane : 0];
    });
    for (auto [result, reg] : llvm::zip_equal(results, function(inputs)))
      result.scalars.push_back(reg);
  }
  importer.set(op->getResults(), results);
}
