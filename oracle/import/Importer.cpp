#include "oracle/import/Importer.h"
#include "oracle/import/Attributes.h"
#include "oracle/import/Models.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable all;
    for (auto add : {addAddressOps, addAffineOps, addBranchOps,
                     addBufferizationOps, addConstantOps, addControlOps,
                     addFloatOps, addFunctionOps, addGpuOps, addIntegerOps,
                     addLinalgOps, addMemoryOps, addParallelOps, addTensorOps,
                     addTileOps, addVectorMemoryOps, addVectorOps, addViewOps})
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

View Importer::view(mlir::Value value) {
  return get(value).view.value_or(View{});
}

void Importer::set(mlir::ValueRange values, const Items &from) {
  for (auto [value, item] : llvm::zip(values, from))
    set(value, item);
}

Item Importer::fresh(mlir::Type type) {
  const ValueType converted =
      convertType(type, keepsTensorsInMemory).value_or(ValueType{});
  if (!converted.isMemRef()) {
    Regs lanes(converted.lanes());
    for (Reg &lane : lanes)
      lane = b.newReg();
    return lanes;
  }
  auto open = [&](Extent extent) {
    return extent ? b.index(*extent) : b.newReg();
  };
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  const bool isTensor = isInMemory(type);
  Item item{View{b.newReg(), b.newReg(), open(converted.offset),
                 llvm::map_to_vector<4>(converted.sizes, open),
                 llvm::map_to_vector<4>(converted.strides, open),
                 converted.element, isTensor || !program.hasUnboundedViews,
                 memref && isWorkgroupMemory(memref)},
            /*isInjective=*/isTensor};
  item.isOwner = isTensor;
  if (isTensor)
    item.backing = backings.fresh(item.view.value_or(View{}));
  return item;
}

Items Importer::fresh(mlir::TypeRange types) {
  return llvm::map_to_vector<2>(types, [&](mlir::Type t) { return fresh(t); });
}

Item Importer::poison(mlir::Type type) {
  Item item = fresh(type);
  const Reg value = b.poison(item.view ? kIndexWidth : elementOf(type).width);
  for (const Reg slot : slots(item, type))
    b.emit(Opcode::Move, slot, value);
  if (item.backing)
    for (const Reg flag : {item.backing->isThere, item.backing->isWritable,
                           item.backing->updatesInPlace})
      b.emit(Opcode::Move, flag, b.truth(false));
  return item;
}

Items Importer::poison(mlir::TypeRange types) {
  return llvm::map_to_vector<2>(types, [&](mlir::Type t) { return poison(t); });
}

Regs Importer::slots(const Item &item, mlir::Type type) {
  const std::optional<ValueType> converted = convertType(type, true);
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
  if (isInMemory(type))
    regs.append(backings.slots(item));
  return regs;
}

Regs Importer::slots(const Items &items, mlir::TypeRange types) {
  Regs regs;
  for (auto [item, type] : llvm::zip(items, types))
    regs.append(slots(item, type));
  return regs;
}

llvm::SmallVector<LoopId, 2> Importer::walk(const View &view) {
  return llvm::map_to_vector<2>(view.sizes, [&](Reg size) {
    return b.addRepetition(Repetition::Kind::Walk, b.known(size), size);
  });
}

Operand oracle::describe(const Item &item, mlir::Type type) {
  Operand result{convertType(type, item.view.has_value()).value_or(ValueType{}),
                 item.scalars,
                 item.view,
                 {}};
  // What a cast has made unranked keeps its rank.
  if (item.view && item.view->sizes.size() != result.type.sizes.size())
    result.type.sizes.assign(item.view->sizes.size(), std::nullopt);
  llvm::raw_string_ostream(result.type.spelling) << type;
  result.isTensor = mlir::isa<mlir::TensorType>(type);
  return result;
}

Operand Importer::operand(const Item &item, mlir::Type type) {
  Operand result = describe(item, type);
  if (item.view)
    result.loops = walk(*item.view);
  return result;
}

/// Whether `op` makes a tensor unranked just to pass it to the outside.
static bool isCastForCalls(mlir::Operation *op) {
  return op->getName().getStringRef() == "tensor.cast" &&
         llvm::all_of(op->getUsers(), llvm::IsaPred<mlir::func::CallOp>);
}

bool Importer::isUnderstood(mlir::Operation *op) {
  auto check = [&](mlir::TypeRange types) {
    for (const mlir::Type type : types) {
      if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
          shaped && shaped.hasRank())
        for (const int64_t size : shaped.getShape())
          b.addLandmark(size);
      if (!mlir::isa<tile::TokenType>(type) &&
          (!convertType(type, keepsTensorsInMemory) ||
           (mlir::isa<mlir::UnrankedMemRefType>(type) &&
            !mlir::isa<mlir::FunctionOpInterface, mlir::CallOpInterface,
                       mlir::memref::CastOp>(op)) ||
           (mlir::isa<mlir::UnrankedTensorType>(type) && !isCastForCalls(op))))
        unsupported(op, llvm::formatv("the type {0}", type));
    }
  };
  if (const std::optional<std::string> attribute = findUnknownAttribute(op))
    unsupported(op, *attribute);
  // Operands were checked where they were defined.
  check(op->getResultTypes());
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      check(block.getArgumentTypes());
  return !failure;
}

/// Whether `op` is right for a memref whose View does not simply mirror its
/// type: one that is unranked, of vectors, or without strides.
static bool understands(mlir::Operation *op, mlir::BaseMemRefType type) {
  const llvm::StringRef name = op->getName().getStringRef();
  auto isAny = [&](std::initializer_list<llvm::StringRef> names) {
    return llvm::is_contained(names, name);
  };
  if (!type.hasRank())
    return isAny({"memref.cast", "memref.reinterpret_cast", "func.call",
                  "func.return", "gpu.launch_func"});
  const bool hasVectors = mlir::isa<mlir::VectorType>(type.getElementType());
  if (!hasVectors && !irregularLayoutOf(type))
    return true;
  return mlir::isa<mlir::RegionBranchOpInterface>(op) ||
         op->hasTrait<mlir::OpTrait::IsTerminator>() ||
         isAny({"memref.alloc", "memref.alloca", "memref.dealloc",
                "memref.load", "memref.store", "affine.load", "affine.store",
                "memref.dim", "func.call", "arith.select"}) ||
         (hasVectors
              ? isAny({"vector.type_cast", "vector.load", "vector.store"})
              : isAny({"memref.atomic_rmw", "memref.generic_atomic_rmw",
                       "memref.prefetch", "affine.prefetch"}));
}

static bool isPackedAccess(mlir::Operation *op) {
  auto isNarrow = [](mlir::Type type) {
    auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
    return memref && memref.getElementType().isInteger() &&
           memref.getElementTypeBitWidth() < 8;
  };
  const llvm::StringRef name = op->getName().getStringRef();
  return name.contains("vector") && name != "vector.gather" &&
         name != "vector.scatter" &&
         llvm::any_of(op->getOperandTypes(), isNarrow);
}

void Importer::checkOperands(mlir::Operation *op) {
  for (const mlir::Value value :
       llvm::concat<mlir::Value>(op->getOperands(), op->getResults()))
    if (auto type = mlir::dyn_cast<mlir::BaseMemRefType>(value.getType());
        type && !understands(op, type))
      unsupported(op, llvm::formatv("'{0}' on {1}", op->getName(), type));
  if (isPackedAccess(op))
    unsupported(op, "a vector access to elements of less than a byte, which "
                    "lowerings pack where memrefs do not");
  // Their lowerings measure the view, even where they touch no cell of it.
  if (op->getName().getDialectNamespace() == "linalg" ||
      op->getName().getStringRef().starts_with("vector.transfer_"))
    for (const mlir::Value value : op->getOperands())
      if (mlir::isa<mlir::MemRefType>(value.getType()) &&
          get(value).root != view(value).object)
        b.faultIf(b.isPoison(view(value).object), FaultKind::PoisonAddress);
  // Slices may be speculated, so a wrong one is poison until it is used.
  if (!keepsTensorsInMemory || isTensorView(op) ||
      mlir::isa<mlir::ShapedDimOpInterface>(op))
    return;
  for (const mlir::Value value : op->getOperands())
    if (const auto found = items.find(value);
        found != items.end() && found->second.mayBePoison)
      b.faultIf(b.isPoison(view(value).object), FaultKind::PoisonTensor);
}

/// A large cap on an index, as on the size of a grid, is a branch in all but
/// name: a `bounded` verdict has to have seen it bite.
static void coverCap(Importer &importer, mlir::Operation *op) {
  constexpr uint64_t kLeastCap = 64;
  static constexpr std::array<llvm::StringLiteral, 4> kMinima{
      "arith.minsi", "arith.minui", "index.mins", "index.minu"};
  if (!llvm::is_contained(kMinima, op->getName().getStringRef()) ||
      !op->getResult(0).getType().isIndex() ||
      op->getParentOfType<mlir::memref::GenericAtomicRMWOp>())
    return;
  Builder &b = importer.b;
  Reg value = importer.scalar(op->getOperand(0)),
      cap = importer.scalar(op->getOperand(1));
  if (b.known(value))
    std::swap(value, cap);
  if (const uint64_t limit = b.known(cap).value_or(0);
      b.known(value) || limit < kLeastCap ||
      limit > static_cast<uint64_t>(kHuge))
    return;
  auto nothing = [] { return Items(); };
  importer.emitBranch(
      b.choose(b.isPoison(value), b.truth(false), b.less(cap, value)), {},
      nothing, nothing);
}

void Importer::importOp(mlir::Operation *op) {
  constexpr size_t kMostInstructions = size_t{1} << 22;
  const llvm::StringRef name = op->getName().getStringRef();
  const auto &handlers = OpTable::get().handlers;
  const auto handler = handlers.find(name);
  if (auto why = mlir::dyn_cast_or_null<mlir::StringAttr>(
          op->getDiscardableAttr(kUnmodelledAttr)))
    return unsupported(op, why.strref());
  if (handler == handlers.end())
    return unsupported(op, "the op '" + name + "'");
  if (auto model = mlir::dyn_cast_or_null<mlir::StringAttr>(
          op->getDiscardableAttr(kModelAttr));
      model && !llvm::is_contained(program.assumes, model.strref()))
    program.assumes.push_back(model.str());
  if (program.code.size() > kMostInstructions)
    return unsupported(op, "a kernel of more than " +
                               llvm::Twine(kMostInstructions) +
                               " instructions, counting each lane of a tile "
                               "and each inlined call");
  if (!isUnderstood(op))
    return;

  program.locations.push_back(convertLocation(op->getLoc(), name));
  const llvm::SaveAndRestore here(b.location,
                                  LocationId(program.locations.size() - 1));
  if (const auto first = due.find(op); first != due.end())
    for (const std::function<void()> &emit : std::exchange(first->second, {}))
      emit();
  checkOperands(op);
  if (failure)
    return;
  if (!op->hasTrait<mlir::OpTrait::ConstantLike>())
    b.countOp();
  openOps.push_back(op);
  backings.around(op, [&] { handler->second(*this, op); });
  openOps.pop_back();
  if (!failure)
    coverCap(*this, op);
  if (b.lastPoison == b.location && !failure)
    notePoisonOperands(op);
}

void Importer::notePoisonOperands(mlir::Operation *op) {
  std::vector<OperandGroup> &groups = program.poisonOperands[b.location];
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
  if (op->getNumOperands() == 0)
    return;
  const View source = view(op->getOperand(0));
  add("source sizes", source.sizes);
  if (!slice && mlir::isa<mlir::MemRefType>(op->getOperand(0).getType())) {
    add("source strides", source.strides);
    add("source offset", {source.offset});
  }
}

void Importer::awaitBeforeUse(mlir::Value value, uint32_t atomic) {
  mlir::Block *block = value.getParentBlock();
  mlir::Operation *first = &block->back();
  for (mlir::Operation *user : value.getUsers())
    if (mlir::Operation *inBlock = block->findAncestorOpInBlock(*user);
        inBlock && inBlock->isBeforeInBlock(first))
      first = inBlock;
  doBefore(first,
           [this, atomic] { b.emit(Opcode::Await, {}, {}, {}, atomic); });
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
                  : take(terminator->getOperands(), terminator);
  } else {
    results = importBlocks(region, arguments, resultTypes);
  }
  if (isScope)
    b.emit(Opcode::LeaveScope);
  return results;
}

/// importElementwise() on tensors in memory.
static void
importCellwise(Importer &importer, mlir::Operation *op,
               llvm::function_ref<Regs(llvm::ArrayRef<Reg>)> function) {
  const Items operands = importer.get(op->getOperands());
  const Regs sizes = importer.view(op->getOperands().back()).sizes;
  for (const Item &operand : operands)
    if (operand.view)
      for (auto [size, own] : llvm::zip(sizes, operand.view->sizes))
        importer.b.requireEqual(size, own);
  for (const mlir::Value result : op->getResults())
    importer.set(result,
                 importer.newTensor(elementOf(result.getType()), sizes));
  importer.emitLoops(sizes, [&](const Regs &point) {
    const Regs inputs = llvm::map_to_vector<4>(operands, [&](const Item &item) {
      return item.view ? importer.load(importer.cell(*item.view, point))
                       : item.scalars.front();
    });
    for (auto [result, value] :
         llvm::zip_equal(op->getResults(), function(inputs)))
      importer.store(importer.cell(importer.view(result), point), value);
  });
}

void oracle::importElementwise(
    Importer &importer, mlir::Operation *op,
    llvm::function_ref<Regs(llvm::ArrayRef<Reg>)> function) {
  const Items operands = importer.get(op->getOperands());
  Items results(op->getNumResults());
  if (importer.isInMemory(op->getResult(0).getType()))
    return importCellwise(importer, op, function);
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
