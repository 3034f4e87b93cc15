// The `bufferization` dialect: where tensors and buffers meet.
//
// A to_tensor or a to_buffer is imported as a copy, but folds away to an alias.
// A `restrict` tensor has to be right in both readings (Backings.h), and so has
// any other in a target whose source is.
#include "oracle/import/Importer.h"
#include "oracle/import/Pairing.h"
#include "oracle/import/TensorUses.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace memproof;
using namespace memproof::oracle;
namespace bufferization = mlir::bufferization;
using bufferization::ToBufferOp;
using bufferization::ToTensorOp;
using MaterializeOp = bufferization::MaterializeInDestinationOp;

static bool isReadOnly(mlir::Value tensor) {
  while (tensor.getDefiningOp() && isTensorView(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  auto argument = mlir::dyn_cast<mlir::BlockArgument>(tensor);
  if (!argument)
    return tensor.getDefiningOp()->hasTrait<mlir::OpTrait::ConstantLike>();
  auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(
      argument.getOwner()->getParentOp());
  return function && argument.getOwner()->isEntryBlock() &&
         Boundary(function).arguments[argument.getArgNumber()].origin ==
             Origin::ReadOnlyTensor;
}

static mlir::Value rootOf(mlir::Value tensor) {
  while (const mlir::Value source = sourceOf(tensor))
    tensor = source;
  return tensor;
}

/// An earlier op that has given the buffer of the same tensor.
static ToBufferOp findTwin(ToBufferOp op) {
  for (mlir::Operation *user : op.getTensor().getUsers()) {
    mlir::Operation *inBlock = user->getBlock()->findAncestorOpInBlock(*op);
    if (auto twin = mlir::dyn_cast<ToBufferOp>(user);
        twin && inBlock && twin->isBeforeInBlock(inBlock))
      return twin;
  }
  return {};
}

bool oracle::hasRestrictDestination(mlir::ModuleOp module) {
  bool isFound = false;
  module.walk([&](MaterializeOp op) { isFound |= op.getRestrict(); });
  return isFound;
}

bool oracle::copiesFutureBuffers(mlir::ModuleOp module) {
  bool mayCopy = false;
  module.walk([&](ToTensorOp op) {
    mayCopy |=
        !op.getRestrict() && !lateReadersOf(op, op, op.getWritable()).empty();
  });
  module.walk([&](ToBufferOp op) {
    auto made = rootOf(op.getTensor()).getDefiningOp<ToTensorOp>();
    mayCopy |=
        made && !made.getRestrict() && !lateReadersOf(op, op, false).empty();
    mayCopy |= !op.getReadOnly() &&
               (isReadOnly(op.getTensor()) || findTwin(op) ||
                !lateReadersOf(op.getTensor(), op, false).empty());
  });
  return mayCopy;
}

static void importToTensor(Importer &importer, ToTensorOp op) {
  importer.requireProgramOrder(op);
  const View buffer = importer.view(op.getBuffer());
  importer.program.hasFutureBuffers |= !op.getRestrict();
  importer.set(op, importer.copyOf(buffer, importer.backings.areRecorded
                                               ? Copy::Role::LendsSource
                                               : Copy::Role::Plain));
  if (op.getRestrict() || importer.sharesFutureBuffers)
    importer.backings.hold(op);
  else if (op.getWritable())
    clobber(importer, buffer);
}

/// A new buffer of `type` with the contents of `source`.
static Item cloneOf(Importer &importer, mlir::Operation *op, const View &source,
                    mlir::MemRefType type, Allocation::Kind kind,
                    Copy::Role role = Copy::Role::Plain) {
  Builder &b = importer.b;
  const ValueType layout = convertType(type).value_or(ValueType{});
  Item item = importer.newBuffer(source.element, source.sizes, kind);
  View view = item.view.value_or(View{});
  for (auto [fixed, stride] : llvm::zip(layout.strides, view.strides))
    if (fixed && !layout.isDense && b.known(stride) != *fixed)
      importer.unsupported(op, "a new buffer whose layout has gaps");
  if (layout.offset.value_or(0) != 0)
    importer.unsupported(op, "a new buffer whose layout has an offset");
  importer.copy(source, view, role);
  view.isShared = isWorkgroupMemory(type);
  item.view = view;
  item.isOwner = false;
  return item;
}

/// `buffer`, the tensors that are made of it, their buffers, and so on.
static llvm::SmallVector<mlir::Value> aliasesOf(mlir::Value buffer) {
  llvm::SmallVector<mlir::Value> aliases{buffer};
  for (size_t next = 0; next < aliases.size(); ++next)
    for (const mlir::OpOperand *use : usesOf(aliases[next], false))
      if (mlir::isa<ToTensorOp, ToBufferOp>(use->getOwner()))
        aliases.push_back(use->getOwner()->getResult(0));
  return aliases;
}

static void importToBuffer(Importer &importer, ToBufferOp op) {
  auto type = mlir::cast<mlir::MemRefType>(op.getType());
  const bool isShared = importer.sharesFutureBuffers;
  importer.program.hasFutureBuffers = true;
  if (const ToBufferOp twin = findTwin(op);
      twin && isShared && twin->getResultTypes() == op->getResultTypes() &&
      twin->getAttrs() == op->getAttrs())
    return importer.set(op, importer.get(twin->getResult(0)));
  const mlir::Value tensor = op.getTensor();
  importer.set(op, cloneOf(importer, op, importer.view(tensor), type,
                           Allocation::Kind::Value));
  const View view = importer.view(op);
  importer.b.emit(Opcode::Seal, {}, view.object, {},
                  op.getReadOnly() || (isShared && isReadOnly(tensor)));
  auto requireBefore = [&](mlir::Value used, const Item &item) {
    auto made = used.getDefiningOp<ToTensorOp>();
    for (mlir::Operation *user :
         lateReadersOf(used, op, used != tensor && made && made.getWritable()))
      importer.doBefore(user, [&importer, item] {
        importer.backings.requireUnchanged(item);
      });
  };
  // The result may be the buffer that the tensor was made of, and the tensor
  // may lie in the result.
  Item kept = importer.get(tensor);
  for (const mlir::Value alias : aliasesOf(op))
    requireBefore(alias, kept);
  const Reg never = importer.b.truth(false);
  kept.backing = {view, importer.b.truth(true), never, never, {}};
  if (isShared && !op.getReadOnly())
    requireBefore(tensor, kept);
  const bool isSource =
      importer.options.counterpart && !importer.options.isTarget;
  if (importer.observesLayouts && !type.getLayout().isIdentity() && !isSource)
    importer.program.obstacle = {
        importer.b.location,
        "this to_buffer may give any layout, which other ops could tell apart; "
        "only the row-major one was checked"};
}

static void importClone(Importer &importer, bufferization::CloneOp op) {
  importer.requireProgramOrder(op);
  const View source = importer.view(op.getInput());
  importer.set(op,
               cloneOf(importer, op, source,
                       mlir::cast<mlir::MemRefType>(op.getType()),
                       Allocation::Kind::Heap,
                       importer.toleratesClones ? Copy::Role::Clones
                                                : Copy::Role::ClonesStrictly));
}

/// Whether `tensor` may lie in a buffer that outlives the kernel.
static bool mayLieOutside(mlir::Value tensor) {
  mlir::Operation *op = rootOf(tensor).getDefiningOp();
  if (auto made = mlir::dyn_cast_or_null<ToTensorOp>(op))
    return made.getWritable();
  return !op || op->getNumRegions() != 0 ||
         mlir::isa<mlir::CallOpInterface>(op);
}

static void materializeInBuffer(Importer &importer, MaterializeOp op) {
  importer.requireProgramOrder(op);
  const View destination = importer.view(op.getDest());
  importer.backings.requireCopyable(op.getSource(), op.getDest());
  // `restrict` promises that no tensor so far is made of these cells.
  importer.copy(importer.view(op.getSource()), destination,
                op.getRestrict() ? Copy::Role::ClaimsTarget
                                 : Copy::Role::Plain);
  if (!op.getRestrict())
    return;
  // It also lets a pass make one.
  importer.program.hasBackings = true;
  if (importer.options.reading.distrustsBuffers && !importer.options.isTarget)
    importer.copyOf(destination, Copy::Role::LendsSource);
}

static void importMaterialize(Importer &importer, MaterializeOp op) {
  if (op->getNumResults() == 0)
    return materializeInBuffer(importer, op);
  const View destination = importer.view(op.getDest());
  const Item old = importer.get(op.getDest());
  // The source may lie in the same buffer.
  const View source =
      old.isObserved
          ? importer.copyOf(importer.view(op.getSource())).view.value_or(View{})
          : importer.view(op.getSource());
  importer.set(op.getResult(), old.isObserved
                                   ? old
                                   : importer.newTensor(destination.element,
                                                        destination.sizes));
  importer.copy(source, importer.view(op.getResult()));
  if (auto made = op.getDest().getDefiningOp<ToTensorOp>();
      made && made.getWritable() && receivesResult(made))
    importer.copy(source, importer.view(made.getBuffer()));
  else if (!old.isObserved && op->use_empty() && mayLieOutside(op.getDest()) &&
           importer.options.counterpart && !importer.options.isTarget)
    importer.program.obstacle = {
        importer.b.location,
        "what this op materializes could not be compared, as other ops may "
        "write that buffer too"};
}

static void importDealloc(Importer &importer, bufferization::DeallocOp op) {
  Builder &b = importer.b;
  importer.program.comparesAddresses = true;
  auto identify = [&](mlir::ValueRange buffers) {
    return llvm::map_to_vector<4>(buffers, [&](mlir::Value buffer) {
      return b.emitValue(Opcode::Identify, importer.view(buffer).object);
    });
  };
  const Regs freed = identify(op.getMemrefs()),
             retained = identify(op.getRetained());
  const Regs conditions = importer.scalars(op.getConditions());
  // Whether `address` is that of one of the first `count` that are owned.
  auto isOwned = [&](Reg address, size_t count) {
    Reg any = b.truth(false);
    for (size_t i = 0; i < count; ++i)
      any = b.either(any, b.choose(conditions[i], b.equal(freed[i], address),
                                   b.truth(false)));
    return any;
  };
  for (auto [index, buffer] : llvm::enumerate(op.getMemrefs())) {
    Reg stays = isOwned(freed[index], index);
    for (const Reg address : retained)
      stays = b.either(stays, b.equal(freed[index], address));
    importer.emitIf(
        b.choose(conditions[index], b.negate(stays), b.truth(false)), {}, [&] {
          importer.deallocate(buffer);
          return Items{};
        });
  }
  for (auto [result, address] : llvm::zip(op.getResults(), retained))
    importer.set(result, isOwned(address, freed.size()));
}

void oracle::addBufferizationOps(OpTable &table) {
  table.add<bufferization::AllocTensorOp>([](Importer &importer, auto op) {
    importer.set(
        op, op.getCopy()
                ? importer.take(op.getCopy(), op)
                : importer.newTensor(
                      elementOf(op.getType()),
                      importer.sizesOf(op.getType(), op.getDynamicSizes())));
  });
  table.add<bufferization::DeallocTensorOp>([](Importer &importer, auto op) {
    if (rootOf(op.getTensor()).template getDefiningOp<ToTensorOp>())
      return importer.unsupported(op,
                                  "freeing a tensor that is made of a buffer");
    importer.deallocate(op.getTensor());
  });
  table.add<ToTensorOp>(importToTensor);
  table.add<ToBufferOp>(importToBuffer);
  table.add<MaterializeOp>(importMaterialize);
  table.add<bufferization::CloneOp>(importClone);
  table.add<bufferization::DeallocOp>(importDealloc);
}
