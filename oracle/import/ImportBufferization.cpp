// The `bufferization` dialect: where tensors and buffers meet.
//
// A to_tensor or a to_buffer is imported as a copy, but folds away to an alias.
// Where the two readings would differ, a `restrict` tensor is undefined, and so
// is any other in a target whose source is right in both.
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

bool oracle::copiesFutureBuffers(mlir::ModuleOp module) {
  bool mayCopy = false;
  module.walk([&](ToTensorOp op) {
    mayCopy |=
        !op.getRestrict() && !lateReadersOf(op, op, op.getWritable()).empty();
  });
  module.walk([&](ToBufferOp op) {
    mayCopy |= !op.getReadOnly() &&
               (isReadOnly(op.getTensor()) || findTwin(op) ||
                !lateReadersOf(op.getTensor(), op, false).empty());
  });
  return mayCopy;
}

/// Writes poison to all of `view`.
static void clobber(Importer &importer, const View &view) {
  importer.copy(
      importer.newTensor(view.element, view.sizes).view.value_or(view), view);
}

static Reg hasChanged(Builder &b, Reg then, Reg now, unsigned width) {
  return b.choose(b.isPoison(then), b.negate(b.isPoison(now)),
                  b.differ(now, then, width));
}

/// Bufferization reads a `restrict` tensor from its buffer where it is used. So
/// the buffer must by then still hold `kept`, or poison if that is not given.
static void requireUnchanged(Importer &importer, const View &buffer,
                             const std::optional<View> &kept) {
  Builder &b = importer.b;
  importer.emitLoops(buffer.sizes, [&](const Regs &point) {
    const Reg now = importer.load(importer.cell(buffer, point));
    const Reg then = kept ? importer.load(importer.cell(*kept, point))
                          : b.poison(buffer.element.width);
    b.faultIf(hasChanged(b, then, now, buffer.element.width),
              FaultKind::BrokenRestrict);
  });
}

/// Two writable tensors in one buffer leave it all poison, and so pass
/// requireUnchanged(). This finds them.
static void requireApart(Importer &importer, View ours, ToTensorOp other) {
  View theirs = importer.view(other.getBuffer());
  const Regs objects{ours.object, theirs.object, importer.b.newReg(),
                     importer.b.newReg()};
  importer.b.emitWith(Opcode::Distinguish, importer.program.operandLists,
                      objects);
  ours.object = objects[2];
  theirs.object = objects[3];
  // A write that changes nothing, and a read.
  importer.copy(importer.copyOf(ours).view.value_or(ours), ours);
  importer.copyOf(theirs);
}

/// The late readers of `op` that need its buffer to be left alone. Those of a
/// tensor that is written back to it need that tensor to be there instead.
static llvm::SmallVector<mlir::Operation *>
separateWriteBacks(Importer &importer, ToTensorOp op) {
  auto readers = lateReadersOf(op, op, op.getWritable());
  for (mlir::Operation *reader : readersOf(op, op, op.getWritable())) {
    auto back = mlir::dyn_cast<MaterializeOp>(reader);
    if (!back || back.getDest() != op.getBuffer())
      continue;
    const mlir::Value tensor = back.getSource();
    for (mlir::Operation *later : readersOf(tensor, back, op.getWritable()))
      llvm::erase(readers, later);
    for (mlir::Operation *later : lateReadersOf(tensor, back, false))
      importer.doBefore(later, [&importer, tensor, buffer = op.getBuffer()] {
        requireUnchanged(importer, importer.view(buffer),
                         importer.view(tensor));
      });
  }
  return readers;
}

/// Lets bufferization compute in `buffer`, which `tensor` was made of. What has
/// changed there since is not what an op finds in the tensor.
static void takeOver(Importer &importer, const View &buffer, const View &tensor,
                     bool mayHaveChanged) {
  Builder &b = importer.b;
  const unsigned width = buffer.element.width;
  if (mayHaveChanged)
    importer.emitLoops(buffer.sizes, [&](const Regs &point) {
      const Reg now = importer.load(importer.cell(buffer, point));
      const Reg then = importer.load(importer.cell(tensor, point));
      importer.store(importer.cell(tensor, point),
                     b.poisonIf(then, hasChanged(b, then, now, width)));
    });
  clobber(importer, buffer);
}

/// Up to the op that this gives, a writable tensor is like any other. If no op
/// may write it, a pass may still add one, so nothing may rely on the buffer.
static mlir::Operation *scheduleTakeOver(Importer &importer, ToTensorOp op) {
  mlir::Operation *change = findNextChange(op), *writer = findFirstWriter(op);
  if (!writer)
    writer = change ? change : &op->getBlock()->back();
  importer.doBefore(writer,
                    [&importer, buffer = importer.view(op.getBuffer()),
                     tensor = importer.view(op),
                     isLate = change && change->isBeforeInBlock(writer)] {
                      takeOver(importer, buffer, tensor, isLate);
                    });
  return writer;
}

static void holdToRestrict(Importer &importer, ToTensorOp op) {
  const Item buffer = importer.get(op.getBuffer());
  const View view = importer.view(op.getBuffer());
  mlir::Operation *writer = op.getWritable() && op.getRestrict()
                                ? scheduleTakeOver(importer, op)
                                : op;
  mlir::Operation *last = writer;
  for (mlir::Operation *user : separateWriteBacks(importer, op)) {
    mlir::Operation *inBlock = op->getBlock()->findAncestorOpInBlock(*user);
    if (last->isBeforeInBlock(inBlock))
      last = inBlock;
    const std::optional<View> kept =
        !op.getWritable() || inBlock->isBeforeInBlock(writer)
            ? importer.get(op).view
            : std::nullopt;
    importer.doBefore(user, [&importer, view, kept] {
      requireUnchanged(importer, view, kept);
    });
  }
  if (!op.getWritable())
    return;
  for (mlir::Operation *next = op; next != last; next = next->getNextNode())
    if (auto other = mlir::dyn_cast<ToTensorOp>(next);
        other && other != op &&
        (other.getRestrict() || other->isBeforeInBlock(writer)))
      importer.doBefore(other, [&importer, buffer, view, other]() mutable {
        if (!importer.areDistinct(buffer, importer.get(other.getBuffer())))
          requireApart(importer, view, other);
      });
}

static void importToTensor(Importer &importer, ToTensorOp op) {
  importer.requireProgramOrder(op);
  const View buffer = importer.view(op.getBuffer());
  Item tensor = importer.copyOf(buffer);
  const bool isShared = op.getRestrict() || importer.sharesFutureBuffers;
  // What the buffer is compared with must stay as it is.
  tensor.isOwner = !isShared || op.getWritable();
  importer.set(op, std::move(tensor));
  // Bufferization may compute in it. Only `restrict` says from where on.
  if (op.getWritable() && !op.getRestrict())
    clobber(importer, buffer);
  if (isShared)
    holdToRestrict(importer, op);
}

/// A new buffer of `type` with the contents of `source`.
static Item cloneOf(Importer &importer, mlir::Operation *op, const View &source,
                    mlir::MemRefType type, Allocation::Kind kind) {
  Builder &b = importer.b;
  const ValueType layout = convertType(type).value_or(ValueType{});
  Item item = importer.newBuffer(source.element, source.sizes, kind);
  View view = item.view.value_or(View{});
  for (auto [fixed, stride] : llvm::zip(layout.strides, view.strides))
    if (fixed && !layout.isDense && b.known(stride) != *fixed)
      importer.unsupported(op, "a new buffer whose layout has gaps");
  if (layout.offset.value_or(0) != 0)
    importer.unsupported(op, "a new buffer whose layout has an offset");
  importer.copy(source, view);
  view.isShared = isWorkgroupMemory(type);
  item.view = view;
  item.isOwner = false;
  return item;
}

static void importToBuffer(Importer &importer, ToBufferOp op) {
  auto type = mlir::cast<mlir::MemRefType>(op.getType());
  const bool isShared = importer.sharesFutureBuffers;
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
  if (isShared && !op.getReadOnly())
    for (mlir::Operation *user : lateReadersOf(tensor, op, false))
      importer.doBefore(user, [&importer, view, kept = importer.view(tensor)] {
        requireUnchanged(importer, view, kept);
      });
  const std::string omission = "layouts of to_buffer but the row-major one";
  if (importer.observesLayouts && !type.getLayout().isIdentity() &&
      !llvm::is_contained(importer.program.omissions, omission))
    importer.program.omissions.push_back(omission);
}

static void importClone(Importer &importer, bufferization::CloneOp op) {
  importer.requireProgramOrder(op);
  const View source = importer.view(op.getInput());
  importer.set(op, cloneOf(importer, op, source,
                           mlir::cast<mlir::MemRefType>(op.getType()),
                           Allocation::Kind::Heap));
  for (const Reg object : {source.object, importer.view(op).object})
    importer.b.emit(Opcode::Seal, {}, object);
}

/// `restrict` on `op` promises that no tensor so far is made of `buffer`.
static void requireApartFromTensors(Importer &importer, mlir::Operation *op,
                                    mlir::Value buffer) {
  const Item ours = importer.get(buffer);
  for (; !mlir::isa<mlir::FunctionOpInterface>(op); op = op->getParentOp())
    for (ToTensorOp other : op->getBlock()->getOps<ToTensorOp>()) {
      if (!other->isBeforeInBlock(op))
        break;
      // Only arguments can still be read for sure.
      const Item theirs = importer.get(other.getBuffer());
      if (ours.root && theirs.root && ours.root != theirs.root &&
          !importer.areDistinct(ours, theirs))
        requireApart(importer, importer.view(buffer), other);
    }
}

/// Whether `tensor` may lie in a buffer that outlives the kernel.
static bool mayLieOutside(mlir::Value tensor) {
  while (auto result = mlir::dyn_cast<mlir::OpResult>(tensor)) {
    mlir::Operation *op = result.getOwner();
    if (auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
      tensor = writer.getTiedOpOperand(result)->get();
    else if (isTensorView(op))
      tensor = op->getOperand(0);
    else if (auto made = mlir::dyn_cast<ToTensorOp>(op))
      return made.getWritable();
    else
      return op->getNumRegions() != 0 || mlir::isa<mlir::CallOpInterface>(op);
  }
  return true;
}

static void importMaterialize(Importer &importer, MaterializeOp op) {
  const View destination = importer.view(op.getDest());
  if (op->getNumResults() == 0) {
    importer.requireProgramOrder(op);
    if (op.getRestrict())
      requireApartFromTensors(importer, op, op.getDest());
    return importer.copy(importer.view(op.getSource()), destination);
  }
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
  else if (!old.isObserved && op->use_empty() && mayLieOutside(op.getDest()))
    importer.program.unobserved = importer.b.location;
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
  table.add<bufferization::DeallocTensorOp>([](Importer &, auto) {});
  table.add<ToTensorOp>(importToTensor);
  table.add<ToBufferOp>(importToBuffer);
  table.add<MaterializeOp>(importMaterialize);
  table.add<bufferization::CloneOp>(importClone);
  table.add<bufferization::DeallocOp>(importDealloc);
}
