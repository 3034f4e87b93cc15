// The `bufferization` dialect: where tensors and buffers meet.
//
// A to_tensor or a to_buffer is imported as a copy, but folds away to an alias.
// A `restrict` tensor has to be right in both readings (kernel/Homes.h), and so
// has any other in a target whose source is.
#include "oracle/import/upstream/Bufferization.h"
#include "oracle/import/core/Functions.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/entry/Pairing.h"
#include "oracle/import/upstream/Memory.h"
#include "oracle/import/upstream/TensorUses.h"
#include "oracle/import/upstream/Upstream.h"
#include "oracle/kernel/Home.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace memproof;
using namespace memproof::oracle;
namespace bufferization = mlir::bufferization;
using bufferization::ToBufferOp;
using bufferization::ToTensorOp;
using MaterializeOp = bufferization::MaterializeInDestinationOp;

static bool isReadOnly(mlir::Value tensor) {
  while (tensor.getDefiningOp() &&
         has(tensor.getDefiningOp(), Trait::ViewsTensor))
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

bool oracle::isRestrictDestination(mlir::Operation *op) {
  auto materialize = mlir::dyn_cast<MaterializeOp>(op);
  return materialize && materialize.getRestrict();
}

bool oracle::writesBack(mlir::ModuleOp module) {
  bool isFound = false;
  module.walk([&](ToTensorOp op) {
    isFound |= op.getWritable() && llvm::any_of(op.getBuffer().getUsers(),
                                                llvm::IsaPred<MaterializeOp>);
  });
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
  requireProgramOrder(importer, op);
  const Conventions &conventions = importer.conventions;
  const View buffer = importer.view(op.getBuffer());
  importer.kernel.hasFutureBuffers |= !op.getRestrict();
  std::optional<ops::Lease> lease;
  if (op.getRestrict() || conventions.sharesFutureBuffers)
    lease = {op.getRestrict(), op.getWritable(),
             importer.get(op.getBuffer()).root};
  importer.set(op, importer.b.read(buffer,
                                   conventions.hasRestrictDestination
                                       ? Copy::Role::LendsSource
                                       : Copy::Role::Plain,
                                   lease));
  if (!lease && op.getWritable())
    importer.b.clobber(buffer);
}

/// A new buffer of `type` with the contents of `source`.
static Item cloneOf(Importer &importer, mlir::Operation *op, const View &source,
                    mlir::MemRefType type, Allocation::Kind kind,
                    Copy::Role role = Copy::Role::Plain) {
  Builder &b = importer.b;
  const ValueType layout = convertType(type).value_or(ValueType{});
  View view = b.allocate(source.element, source.sizes, kind);
  for (auto [fixed, stride] : llvm::zip(layout.strides, view.strides))
    if (fixed && !layout.isDense && b.known(stride) != *fixed)
      importer.unsupported(op, "a new buffer whose layout has gaps");
  if (layout.offset.value_or(0) != 0)
    importer.unsupported(op, "a new buffer whose layout has an offset");
  importer.b.copy(source, view, role);
  view.isShared = isWorkgroupMemory(type);
  return {view, /*isInjective=*/true, view.object};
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

static bool mayWriteBuffer(mlir::OpOperand *use) {
  if (auto tensor = mlir::dyn_cast<ToTensorOp>(use->getOwner()))
    return tensor.getWritable();
  auto op = mlir::dyn_cast<mlir::MemoryEffectOpInterface>(use->getOwner());
  return !op || op.getEffectOnValue<mlir::MemoryEffects::Write>(use->get());
}

/// The result of `op` may be the buffer that its tensor was made of, and the
/// tensor may lie in the result. So neither may change while the other is still
/// to be read.
static void requireBothUnchanged(Importer &importer, ToBufferOp op) {
  Builder &b = importer.b;
  const mlir::Value tensor = op.getTensor();
  std::optional<Reg> seen;
  auto checkBeforeReadersOf = [&](mlir::Value used, const auto &check) {
    auto made = used.getDefiningOp<ToTensorOp>();
    mlir::Block *block = op->getBlock();
    for (mlir::Operation *reader : lateReadersOf(
             used, op, used != tensor && made && made.getWritable())) {
      if (!seen)
        seen = copyOf(importer, tensor);
      // Where the block ends, so does what was seen.
      importer.doBefore(block->findAncestorOpInBlock(*reader) ? reader
                                                              : &block->back(),
                        [check, cells = *seen] { check(cells); });
    }
  };
  if (importer.conventions.hasLeases)
    for (const mlir::Value alias : aliasesOf(op))
      checkBeforeReadersOf(alias,
                           [&b, tile = importer.scalar(tensor)](Reg cells) {
                             b.append(ops::RequireUnchanged{tile, cells});
                           });
  const Reg never = b.truth(false);
  const Home result{importer.view(op), b.truth(true), never, never};
  if (importer.conventions.sharesFutureBuffers && !op.getReadOnly())
    checkBeforeReadersOf(tensor, [&b, result](Reg cells) {
      HomeBuilder(b, /*faultsOnChange=*/true).requireUnchanged(result, cells);
    });
}

static void importToBuffer(Importer &importer, ToBufferOp op) {
  auto type = mlir::cast<mlir::MemRefType>(op.getType());
  const bool isShared = importer.conventions.sharesFutureBuffers;
  const mlir::Value tensor = op.getTensor();
  importer.kernel.hasFutureBuffers = true;
  if (const ToBufferOp twin = findTwin(op);
      twin && isShared && twin->getResultTypes() == op->getResultTypes() &&
      twin->getAttrs() == op->getAttrs()) {
    importer.set(op, importer.get(twin->getResult(0)));
  } else {
    importer.set(op, cloneOf(importer, op, importer.view(tensor), type,
                             Allocation::Kind::Value));
    importer.b.emit(Opcode::Seal, importer.view(op).object,
                    op.getReadOnly() || (isShared && isReadOnly(tensor)));
    requireBothUnchanged(importer, op);
  }
  if (!op.getReadOnly() && llvm::any_of(usesOf(op, false), mayWriteBuffer))
    overwrite(importer, tensor);
  const bool isSource =
      importer.options.counterpart && !importer.options.isTarget;
  if (importer.conventions.observesLayouts && !type.getLayout().isIdentity() &&
      !isSource)
    importer.kernel.obstacle = {
        importer.b.site.location,
        "this to_buffer may give any layout, which other ops could tell apart; "
        "only the row-major one was checked"};
}

static void importClone(Importer &importer, bufferization::CloneOp op) {
  requireProgramOrder(importer, op);
  noteClone(importer);
  const View source = importer.view(op.getInput());
  importer.set(op, cloneOf(importer, op, source,
                           mlir::cast<mlir::MemRefType>(op.getType()),
                           Allocation::Kind::Heap,
                           importer.conventions.toleratesClones
                               ? Copy::Role::Clones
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
  requireProgramOrder(importer, op);
  const View destination = importer.view(op.getDest());
  // `restrict` promises that no tensor so far is made of these cells.
  importer.b.write(
      {importer.tile(op.getSource()), destination, std::nullopt,
       op.getRestrict() ? Copy::Role::ClaimsTarget : Copy::Role::Plain,
       ops::Lease{false, false, importer.get(op.getDest()).root}});
  if (!op.getRestrict())
    return;
  // It also lets a pass make one.
  importer.kernel.hasHomes = true;
  if (importer.options.reading.distrustsBuffers && !importer.options.isTarget)
    importer.b.read(destination, Copy::Role::LendsSource);
}

static void importMaterialize(Importer &importer, MaterializeOp op) {
  if (op->getNumResults() == 0)
    return materializeInBuffer(importer, op);
  Builder &b = importer.b;
  const Item old = importer.get(op.getDest());
  const bool isObserved = old.place && !old.isShared;
  const Reg source = importer.tile(op.getSource());
  Item result =
      b.update(old.value, Builder::Extent::AllBlindly, [&](const View &buffer) {
        b.write(
            {source, buffer, std::nullopt, Copy::Role::Plain, ops::Lease{}});
      });
  if (isObserved) {
    result.place = old.place;
    b.write(result.value, *old.place);
  }
  importer.set(op.getResult(), result);
  if (auto made = op.getDest().getDefiningOp<ToTensorOp>();
      made && made.getWritable() && receivesResult(made))
    b.write(result.value, importer.view(made.getBuffer()));
  else if (!isObserved && op->use_empty() && mayLieOutside(op.getDest()) &&
           importer.options.counterpart && !importer.options.isTarget)
    importer.kernel.obstacle = {
        importer.b.site.location,
        "what this op materializes could not be compared, as other ops may "
        "write that buffer too"};
}

static void importDealloc(Importer &importer, bufferization::DeallocOp op) {
  Builder &b = importer.b;
  importer.kernel.comparesAddresses = true;
  auto identify = [&](mlir::ValueRange buffers) {
    return llvm::map_to_vector<4>(buffers, [&](mlir::Value buffer) {
      return b.emitValue(Opcode::Identify, kIndexWidth,
                         importer.view(buffer).object);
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
    b.when(b.choose(conditions[index], b.negate(stays), b.truth(false)),
           [&] { deallocate(importer, buffer); });
  }
  for (auto [result, address] : llvm::zip(op.getResults(), retained))
    importer.set(result, isOwned(address, freed.size()));
}

void oracle::addBufferizationOps(Registry &registry) {
  registry.add<bufferization::AllocTensorOp>([](Importer &importer, auto op) {
    if (op.getCopy())
      return importer.set(op, copyOf(importer, op.getCopy()));
    const Regs sizes = sizesOf(importer, op.getType(), op.getDynamicSizes());
    importer.b.countCells(sizes);
    importer.set(op, importer.b.poisonTile(elementOf(op.getType()), sizes));
  });
  registry.add<bufferization::DeallocTensorOp>([](Importer &importer, auto op) {
    if (rootOf(op.getTensor()).template getDefiningOp<ToTensorOp>())
      return importer.unsupported(op,
                                  "freeing a tensor that is made of a buffer");
    importer.kernel.mayFreeArguments |= llvm::any_of(
        importer.kernel.signature.parameters, std::mem_fn(&Parameter::isValue));
    importer.kernel.hasDiscards = true;
    importer.b.append(ops::Discard{importer.get(op.getTensor()).value});
  });
  registry.add<ToTensorOp>(importToTensor);
  registry.add<ToBufferOp>(importToBuffer);
  registry.add<MaterializeOp>(importMaterialize);
  registry.add<bufferization::CloneOp>(importClone);
  registry.add<bufferization::DeallocOp>(importDealloc);
}
