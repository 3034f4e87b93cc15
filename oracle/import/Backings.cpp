#include "oracle/import/Backings.h"

#include "oracle/import/Importer.h"
#include "oracle/import/TensorUses.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::bufferization::ToTensorOp;

static bool isWritable(const Backing &backing) {
  return mlir::cast<ToTensorOp>(backing.origin).getWritable();
}

static View poisonLike(Importer &importer, const View &view) {
  return importer.newTensor(view.element, view.sizes).view.value_or(view);
}

static View snapshotOf(Importer &importer, const View &view) {
  return importer.copyOf(view).view.value_or(view);
}

void oracle::clobber(Importer &importer, const View &view) {
  importer.copy(poisonLike(importer, view), view);
}

static Reg hasChanged(Builder &b, Reg then, Reg now, unsigned width) {
  return b.choose(b.isPoison(then), b.negate(b.isPoison(now)),
                  b.differ(now, then, width));
}

void oracle::requireUnchanged(Importer &importer, const View &buffer,
                              const View &expected) {
  Builder &b = importer.b;
  importer.emitLoops(buffer.sizes, [&](const Regs &point) {
    const Reg now = importer.load(importer.cell(buffer, point));
    const Reg then = importer.load(importer.cell(expected, point));
    b.faultIf(hasChanged(b, then, now, buffer.element.width),
              FaultKind::BrokenRestrict);
  });
}

void oracle::requireApart(Importer &importer, View written, View read) {
  const Regs objects{written.object, read.object, importer.b.newReg(),
                     importer.b.newReg()};
  importer.b.emitWith(Opcode::Distinguish, importer.program.operandLists,
                      objects);
  written.object = objects[2];
  read.object = objects[3];
  importer.copy(snapshotOf(importer, written), written);
  importer.copyOf(read);
}

void Backings::emitIfThere(const Backing &backing,
                           llvm::function_ref<void()> emit) {
  if (importer.b.known(backing.isThere) == 1)
    return emit();
  importer.emitIf(backing.isThere, {}, [&] {
    emit();
    return Items{};
  });
}

mlir::Operation *Backings::findTakeOver(mlir::Operation *op) const {
  auto made = mlir::cast<ToTensorOp>(op);
  if (!made.getWritable())
    return nullptr;
  const ImportOptions &options = importer.options;
  // Only `restrict` says that the tensor's own writers are all there are.
  if (!made.getRestrict() ||
      (options.reading.takesOverAtOnce && !options.isTarget &&
       !staysUnwritten(op, options.counterpart)))
    return op;
  return findFirstWriter(op);
}

void Backings::takeOver(mlir::Operation *op, bool mayHaveChanged) {
  Builder &b = importer.b;
  Item tensor = importer.get(op->getResult(0));
  Backing &backing = tensor.backings.front();
  // What has changed since is not what an op finds in the tensor.
  if (mayHaveChanged)
    importer.emitLoops(backing.buffer.sizes, [&](const Regs &point) {
      const CellRef own = importer.cell(backing.expected, point);
      const Reg now = importer.load(importer.cell(backing.buffer, point));
      const Reg then = importer.load(own);
      importer.store(own, b.poisonIf(then, hasChanged(b, then, now,
                                                      own.view.element.width)));
    });
  backing.expected = poisonLike(importer, backing.buffer);
  importer.copy(backing.expected, backing.buffer);
  importer.set(op->getResult(0), std::move(tensor));
}

/// Two tensors that take one buffer over leave it all poison, and so would pass
/// requireUnchanged().
void Backings::requireApartFromLiveTensors(mlir::Operation *op) {
  const Item buffer = importer.get(op->getOperand(0));
  const View ours = importer.view(op->getOperand(0));
  const bool isWritten = findTakeOver(op) != nullptr;
  for (mlir::Value holder : holders)
    for (const Backing &other : importer.get(holder).backings) {
      // Threads would race if each wrote a buffer from outside.
      const bool writesOther = !isWritten && findTakeOver(other.origin) &&
                               (importer.parallelDepth == 0 ||
                                holder.getParentBlock() == op->getBlock());
      if (!isWritten && !writesOther)
        continue;
      const std::optional<bool> isLive =
          mayBeReadAfter(holder, isWritable(other), importer.openOps);
      if (!isLive)
        return importer.unsupported(
            op, "a writable restrict tensor beside one from another block");
      if (!*isLive || (importer.b.known(other.isThere) == 1 &&
                       holder.getDefiningOp() == other.origin &&
                       importer.areDistinct(
                           buffer, importer.get(other.origin->getOperand(0)))))
        continue;
      emitIfThere(other, [&] {
        if (isWritten)
          requireApart(importer, ours, other.buffer);
        else
          requireApart(importer, other.buffer, ours);
      });
    }
}

void Backings::hold(mlir::Operation *op) {
  if (mlir::cast<ToTensorOp>(op).getRestrict() && !isFirstOfItsBuffer(op))
    requireApartFromLiveTensors(op);
  const mlir::Value result = op->getResult(0);
  Item tensor = importer.get(result);
  tensor.backings = {{op, importer.b.truth(true),
                      importer.view(op->getOperand(0)), importer.view(result)}};
  mlir::Operation *writer = findTakeOver(op);
  // What the buffer is compared with must stay as it is.
  tensor.isOwner = writer != nullptr;
  importer.set(result, std::move(tensor));
  if (writer == op)
    return takeOver(op, /*mayHaveChanged=*/false);
  importer.program.takesOverLate |= mlir::cast<ToTensorOp>(op).getWritable();
  if (writer)
    importer.doBefore(writer, [this, op, writer] {
      takeOver(op, mayHaveChanged(op->getResult(0), writer));
    });
}

Backings::Trace Backings::trace(mlir::Value tensor, mlir::Operation *user) {
  if (holders.empty())
    return {};
  llvm::SmallPtrSet<mlir::Value, 8> chain{tensor};
  bool isUpdated = false;
  while (importer.get(tensor).backings.empty()) {
    const mlir::Value source = sourceOf(tensor);
    if (!source)
      return {};
    isUpdated |= !isTensorView(tensor.getDefiningOp());
    chain.insert(tensor = source);
  }
  BackingList list = importer.get(tensor).backings;
  if (isUpdated)
    llvm::erase_if(list, std::not_fn(isWritable));
  for (const WriteBack &back : writeBacks) {
    mlir::Operation *inBlock =
        back.op->getBlock()->findAncestorOpInBlock(*user);
    if (chain.contains(back.tensor) && inBlock &&
        back.op->isBeforeInBlock(inBlock))
      for (Backing &backing : list)
        if (backing.origin == back.backing.origin)
          backing = back.backing;
  }
  return {tensor, std::move(list)};
}

void Backings::noteWriteBack(mlir::Operation *op, mlir::Value tensor,
                             mlir::Value buffer) {
  for (Backing &backing : trace(tensor, op).list) {
    if (backing.origin->getOperand(0) != buffer)
      continue;
    auto arm = [](const View &view) { return Items{Item(view, true)}; };
    backing.expected =
        importer
            .emitIf(
                backing.isThere, backing.origin->getResultTypes(),
                [&] { return arm(snapshotOf(importer, backing.buffer)); },
                [&] { return arm(backing.expected); })[0]
            .view.value_or(View{});
    writeBacks.push_back({op, tensor, backing});
  }
}

/// A holder is right where it is defined: the op that passed it on has read it.
bool Backings::mayHaveChanged(mlir::Value holder, mlir::Operation *user) {
  const auto [change, isNew] = nextChanges.try_emplace(holder);
  if (isNew)
    change->second = findNextChange(holder);
  return !holder.getParentBlock()->findAncestorOpInBlock(*user) ||
         isLate(user, change->second);
}

void Backings::checkOperands(mlir::Operation *op) {
  if (holders.empty() || mlir::isa<mlir::ShapedDimOpInterface>(op))
    return;
  llvm::SmallPtrSet<mlir::Value, 4> seen;
  for (const mlir::Value operand :
       op->getOperands().drop_front(isTensorView(op) ? 1 : 0)) {
    if (!importer.isInMemory(operand.getType()) || !seen.insert(operand).second)
      continue;
    const Trace found = trace(operand, op);
    if (found.holder && mayHaveChanged(found.holder, op))
      for (const Backing &backing : found.list)
        emitIfThere(backing, [&] {
          requireUnchanged(importer, backing.buffer, backing.expected);
        });
  }
}

BackingList Backings::passOn(mlir::Value tensor, mlir::Operation *user) {
  if (carried.empty() || !passesOn(user))
    return {};
  BackingList list = trace(tensor, user).list;
  // A loop counts as writing what it starts from.
  const bool isWritten = mlir::isa<mlir::LoopLikeOpInterface>(user);
  llvm::erase_if(list, [&](const Backing &backing) {
    return !llvm::is_contained(carried, backing.origin) ||
           (isWritten && !isWritable(backing));
  });
  return list;
}

BackingList Backings::fresh() {
  return llvm::map_to_vector<0>(carried, [&](mlir::Operation *origin) {
    return Backing{origin, importer.b.newReg(),
                   importer.freshView(origin->getOperand(0).getType()),
                   importer.freshView(origin->getResult(0).getType())};
  });
}

static Regs slotsOf(const Backing &backing) {
  Regs regs{backing.isThere};
  regs.append(
      Importer::slots(backing.buffer, backing.origin->getOperand(0).getType()));
  regs.append(Importer::slots(backing.expected,
                              backing.origin->getResult(0).getType()));
  return regs;
}

Regs Backings::slots(const BackingList &list) {
  Builder &b = importer.b;
  Regs regs;
  for (const Backing &blank : fresh()) {
    const auto *own = llvm::find_if(list, [&](const Backing &backing) {
      return backing.origin == blank.origin;
    });
    if (own != list.end()) {
      regs.append(slotsOf(*own));
      continue;
    }
    regs.push_back(b.truth(false));
    regs.append(slotsOf(blank).size() - 1, b.poison(kIndexWidth));
  }
  return regs;
}

BackingList Backings::choose(Reg condition, const BackingList &x,
                             const BackingList &y) {
  Builder &b = importer.b;
  if (x.empty() && y.empty())
    return {};
  // A poison condition shows in the tensor itself.
  condition = b.choose(b.isPoison(condition), b.truth(true), condition);
  BackingList result = fresh();
  for (auto [slot, first, second] :
       llvm::zip_equal(slots(result), slots(x), slots(y)))
    b.emit(Opcode::Move, slot, b.choose(condition, first, second));
  return result;
}
