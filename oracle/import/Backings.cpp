#include "oracle/import/Backings.h"

#include "oracle/import/Importer.h"
#include "oracle/import/TensorUses.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace memproof;
using namespace memproof::oracle;
namespace bufferization = mlir::bufferization;

void oracle::clobber(Importer &importer, const View &view) {
  importer.copy(
      importer.newTensor(view.element, view.sizes).view.value_or(view), view,
      Copy::Role::Marks);
}

/// Faults if the two share a byte. It counts as writing `written`.
static void requireApart(Importer &importer, View written, View read) {
  const Regs objects{written.object, read.object, importer.b.newReg(),
                     importer.b.newReg()};
  importer.b.emitWith(Opcode::Distinguish, importer.program.operandLists,
                      objects);
  written.object = objects[2];
  read.object = objects[3];
  importer.copy(importer.copyOf(written).view.value_or(written), written,
                Copy::Role::KeepsMarks);
  importer.copyOf(read);
}

void Backings::emitIf(Reg condition, llvm::function_ref<void()> emit) {
  if (!importer.b.known(condition))
    importer.emitIf(condition, {}, [&] {
      emit();
      return Items{};
    });
  else if (!importer.b.isFalse(condition))
    emit();
}

/// As Builder::both(), but it folds where either is known.
static Reg onlyIf(Builder &b, Reg x, Reg y) {
  return b.known(y) ? b.choose(y, x, b.truth(false))
                    : b.choose(x, y, b.truth(false));
}

static bool isDistrusted(const Importer &importer) {
  return importer.options.reading.distrustsBuffers &&
         !importer.options.isTarget;
}

static Reg mayWrite(Builder &b, const Backing &backing) {
  return onlyIf(b, backing.isThere, backing.updatesInPlace);
}

void Backings::clobber(const Backing &backing, const View &part) {
  emitIf(mayWrite(importer.b, backing),
         [&] { oracle::clobber(importer, part); });
}

/// `value` is what the tensor has in `cell`.
Reg Backings::hasChanged(const Backing &backing, CellRef cell, Reg value) {
  Builder &b = importer.b;
  cell.view = backing.view;
  cell.mask = onlyIf(b, cell.mask, backing.isThere);
  const Reg now = importer.load(cell), never = b.truth(false);
  CellRef mark = cell;
  mark.isMark = true;
  const Reg isUpdated =
      b.isFalse(backing.isWritable)
          ? never
          : onlyIf(b, backing.isWritable, importer.load(mark));
  const Reg differs = b.choose(b.isPoison(now), b.negate(isUpdated),
                               b.differ(now, value, cell.view.element.width));
  return b.choose(cell.mask, b.choose(b.isPoison(value), never, differs),
                  never);
}

Reg Backings::read(const Backing &backing, const CellRef &cell) {
  const Reg value = importer.load(cell);
  const Reg isChanged = hasChanged(backing, cell, value);
  if (isDistrusted(importer) ||
      (importer.options.reading.faultsOnChange && importer.options.isTarget))
    importer.b.faultIf(isChanged, FaultKind::BrokenRestrict);
  return importer.b.poisonIf(value, isChanged);
}

Reg Backings::load(const Item &tensor, const CellRef &cell) {
  return tensor.backing ? read(*tensor.backing, cell) : importer.load(cell);
}

void Backings::store(const Item &tensor, const CellRef &cell, Reg value) {
  Builder &b = importer.b;
  importer.store(cell, value);
  if (!tensor.backing)
    return;
  CellRef twin = cell;
  twin.view = tensor.backing->view;
  twin.mask = onlyIf(b, cell.mask, mayWrite(b, *tensor.backing));
  twin.isMark = true;
  importer.store(twin, b.poison(cell.view.element.width));
}

void Backings::poisonChanges(const Item &tensor, Reg condition) {
  const View view = tensor.view.value_or(View{});
  emitIf(condition, [&] {
    importer.emitLoops(view.sizes, [&](const Regs &point) {
      const CellRef cell = importer.cell(view, point);
      importer.store(cell, load(tensor, cell));
    });
  });
}

void Backings::detach(Item &tensor) {
  if (tensor.backing)
    poisonChanges(tensor, tensor.backing->isThere);
  tensor.backing.reset();
}

void Backings::requireUnchanged(const Item &tensor) {
  if (!tensor.backing || !tensor.view)
    return;
  const Backing &backing = *tensor.backing;
  const View &view = *tensor.view;
  importer.emitLoops(view.sizes, [&](const Regs &point) {
    const CellRef cell = importer.cell(view, point);
    importer.b.faultIf(hasChanged(backing, cell, importer.load(cell)),
                       FaultKind::BrokenRestrict);
  });
}

void Backings::noteHolder(mlir::Value tensor) {
  if (!sourceOf(tensor))
    holders.insert(tensor);
}

/// Two tensors in one buffer would each take the other's poison for their own.
void Backings::requireApartFromLiveTensors(mlir::Operation *op,
                                           bool isWritten) {
  Builder &b = importer.b;
  const mlir::Value buffer = op->getOperand(0);
  for (mlir::Value holder : holders) {
    const Backing other = importer.get(holder).backing.value_or(Backing{});
    // Threads would race if each wrote a buffer from outside.
    if (!isWritten && (b.isFalse(other.isWritable) || !mayBeWritten(holder) ||
                       other.depth != importer.parallelDepth))
      continue;
    if (other.buffer &&
        importer.areDistinct(importer.get(buffer), importer.get(other.buffer)))
      continue;
    const auto isLive = mayBeReadAfter(holder, false, importer.openOps),
               isUpdateLive = mayBeReadAfter(holder, true, importer.openOps);
    if (!isLive || !isUpdateLive)
      return importer.unsupported(
          op, "a writable restrict tensor beside one from another block");
    if (!*isUpdateLive)
      continue;
    emitIf(isWritten && *isLive ? other.isThere
                                : onlyIf(b, other.isThere, other.isWritable),
           [&] {
             if (isWritten)
               requireApart(importer, importer.view(buffer), other.view);
             else
               requireApart(importer, other.view, importer.view(buffer));
           });
  }
}

void Backings::hold(mlir::Operation *op) {
  auto made = mlir::cast<bufferization::ToTensorOp>(op);
  const bool isUsed = !usesOf(made, /*followsUpdates=*/false).empty();
  const bool isSuspect = isUsed && isDistrusted(importer);
  // Only `restrict` says that the tensor's own writers are all there are.
  const bool isGivenUp =
      made.getWritable() &&
      (!made.getRestrict() ||
       (isSuspect && !staysUnwritten(op, importer.options.counterpart)));
  const bool isWritten =
      isGivenUp || (made.getWritable() && mayBeWritten(made));
  if (made.getRestrict() && isUsed && !isFirstOfItsBuffer(op))
    requireApartFromLiveTensors(op, isWritten || isSuspect);
  importer.program.hasBackings = true;

  Item tensor = importer.get(made);
  const Backing backing{importer.view(made.getBuffer()),
                        importer.b.truth(true),
                        importer.b.truth(isWritten),
                        importer.b.truth(isWritten),
                        made.getBuffer(),
                        importer.parallelDepth};
  tensor.backing = backing;
  importer.set(made, std::move(tensor));
  if (isGivenUp)
    clobber(backing, backing.view);
}

bool Backings::mayUpdateInPlace(mlir::Value tensor, mlir::Operation *user) {
  const std::optional<Backing> backing = importer.get(tensor).backing;
  return backing && !importer.b.isFalse(backing->updatesInPlace) &&
         backing->depth == importer.parallelDepth &&
         (isDistrusted(importer) || !isSurelyReadAfter(tensor, user));
}

void Backings::around(mlir::Operation *op,
                      llvm::function_ref<void()> importOp) {
  if (holders.empty())
    return importOp();
  // For the time of the op, these stand as it reads them.
  llvm::MapVector<mlir::Value, Item> originals;
  llvm::SmallVector<std::pair<mlir::OpOperand *, Backing>> overwritten;
  for (mlir::OpOperand &use : op->getOpOperands()) {
    const mlir::Value value = use.get();
    const Item item = importer.get(value);
    if (!item.backing || !item.view)
      continue;
    const Backing &backing = *item.backing;
    const View &view = *item.view;
    Access access = accessOf(use);
    // The poison of the update would hide an earlier change.
    if (isDistrusted(importer) && access.writes == Access::Whole)
      access.reads = Access::Whole;
    if (access.writes == Access::Whole && mayUpdateInPlace(value, op))
      overwritten.emplace_back(&use, backing);
    if (access.reads != Access::Whole || isReadInPlace(use) ||
        !originals.insert({value, item}).second)
      continue;
    Item seen =
        importer.generate(view.element, view.sizes, [&](const Regs &at) {
          return read(backing, importer.cell(view, at));
        });
    seen.backing = backing;
    importer.set(value, std::move(seen));
  }
  for (const auto &[use, backing] : overwritten)
    clobber(backing, backing.view);

  importOp();

  auto back = mlir::dyn_cast<bufferization::MaterializeInDestinationOp>(op);
  for (auto &[value, item] : originals) {
    if (back && item.backing && item.backing->buffer == back.getDest() &&
        (keepsWriteBacks || isPassedOn(value)))
      item.backing->updatesInPlace = importer.b.truth(false);
    importer.set(value, item);
  }
  if (importer.failure)
    return;
  // A body with effects runs between the reads of the cells.
  if (op->getNumRegions() != 0 && !originals.empty() && mayChangeBuffers(op))
    for (const Item &item : llvm::make_second_range(originals))
      requireUnchanged(item);
  for (auto &[use, backing] : overwritten) {
    backing.isThere = mayWrite(importer.b, backing);
    for (const mlir::Value update : updatesOf(*use)) {
      Item result = importer.get(update);
      result.backing = backing;
      importer.set(update, std::move(result));
    }
  }
}

void Backings::requireCopyable(mlir::Value tensor, mlir::Value buffer) {
  const std::optional<Backing> backing = importer.get(tensor).backing;
  if (!backing || backing->buffer == buffer ||
      (backing->buffer && importer.areDistinct(importer.get(backing->buffer),
                                               importer.get(buffer))))
    return;
  emitIf(backing->isThere,
         [&] { importer.copy(backing->view, importer.view(buffer)); });
}

void Backings::handOver(mlir::Value tensor, mlir::Operation *user, Item &item) {
  Builder &b = importer.b;
  item.backing = importer.get(tensor).backing;
  if (!item.backing)
    return;
  Backing &backing = *item.backing;
  // A loop counts as writing what it starts from, unless a pass removes it.
  const bool updates =
      mlir::isa<mlir::DestinationStyleOpInterface>(user) ||
      (mlir::isa<mlir::LoopLikeOpInterface>(user) && !isDistrusted(importer));
  const bool isPartial =
      llvm::any_of(user->getOpOperands(), [&](mlir::OpOperand &use) {
        return use.get() == tensor && accessOf(use).writes == Access::Part;
      });
  if (!isPartial && !passesOn(user))
    // around() has read it.
    return item.backing.reset();
  if ((!isPartial && !areCarried) || backing.depth != importer.parallelDepth ||
      (updates && !mayUpdateInPlace(tensor, user)))
    return detach(item);
  // Bufferization may copy it here.
  if (isDistrusted(importer))
    poisonChanges(item, backing.isThere);
  if (!mayUpdateInPlace(tensor, user))
    backing.updatesInPlace = b.truth(false);
  if (!updates)
    return;
  poisonChanges(item,
                onlyIf(b, backing.isThere, b.negate(backing.updatesInPlace)));
  backing.isThere = mayWrite(b, backing);
}

std::optional<Backing> Backings::fresh(const View &tensor) {
  if (!areCarried)
    return std::nullopt;
  Builder &b = importer.b;
  Regs strides(tensor.sizes.size());
  for (Reg &stride : strides)
    stride = b.newReg();
  return Backing{{b.newReg(), b.newReg(), b.newReg(), tensor.sizes, strides,
                  tensor.element},
                 b.newReg(),
                 b.newReg(),
                 b.newReg(),
                 /*buffer=*/{},
                 importer.parallelDepth};
}

Regs Backings::slots(const Item &tensor) {
  if (!areCarried)
    return {};
  const Reg never = importer.b.truth(false);
  const Backing backing = tensor.backing.value_or(
      Backing{tensor.view.value_or(View{}), never, never, never, {}});
  const View &view = backing.view;
  Regs regs{backing.isThere, backing.isWritable, backing.updatesInPlace,
            view.object,     view.base,          view.offset};
  regs.append(view.strides);
  return regs;
}

std::optional<Backing> Backings::choose(Reg condition, const Item &x,
                                        const Item &y, const View &result) {
  Builder &b = importer.b;
  if (!x.backing && !y.backing)
    return std::nullopt;
  // A poison condition shows in the tensor itself.
  condition = b.choose(b.isPoison(condition), b.truth(true), condition);
  Item chosen;
  chosen.backing = fresh(result);
  for (auto [slot, first, second] :
       llvm::zip_equal(slots(chosen), slots(x), slots(y)))
    b.emit(Opcode::Move, slot, b.choose(condition, first, second));
  return chosen.backing;
}
