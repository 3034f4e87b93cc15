#include "oracle/import/TensorUses.h"

#include "oracle/import/Importer.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace memproof;
using namespace memproof::oracle;
namespace bufferization = mlir::bufferization;

bool oracle::onlyReads(mlir::OpOperand &use) {
  if (auto writer =
          mlir::dyn_cast<mlir::DestinationStyleOpInterface>(use.getOwner()))
    return !writer.isDpsInit(&use);
  return llvm::is_contained(
      {"func.return", "tensor.dim", "tensor.extract", "vector.transfer_read"},
      use.getOwner()->getName().getStringRef());
}

static bool isNamed(mlir::Operation *op,
                    std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

/// The operand in whose buffer `result` may be computed, or null.
static mlir::OpOperand *destinationOf(mlir::OpResult result) {
  mlir::Operation *op = result.getOwner();
  if (auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(result);
  // As a linalg op, an elementwise one takes its first operand of that type.
  if (mlir::isa<mlir::TensorType>(result.getType()) && !passesOn(op) &&
      (op->hasTrait<mlir::OpTrait::Elementwise>() ||
       isNamed(op, {"vector.scatter"})))
    for (mlir::OpOperand &use : op->getOpOperands())
      if (use.get().getType() == result.getType())
        return &use;
  return nullptr;
}

llvm::SmallVector<mlir::Value, 1> oracle::updatesOf(mlir::OpOperand &use) {
  llvm::SmallVector<mlir::Value, 1> updates;
  for (const mlir::OpResult result : use.getOwner()->getOpResults())
    if (destinationOf(result) == &use)
      updates.push_back(result);
  return updates;
}

mlir::Value oracle::sourceOf(mlir::Value tensor) {
  auto result = mlir::dyn_cast<mlir::OpResult>(tensor);
  if (!result)
    return {};
  if (const mlir::OpOperand *destination = destinationOf(result))
    return destination->get();
  mlir::Operation *op = result.getOwner();
  return isTensorView(op) ? op->getOperand(0) : nullptr;
}

static mlir::FunctionOpInterface externalCalleeOf(mlir::Operation *op) {
  auto call = mlir::dyn_cast<mlir::CallOpInterface>(op);
  auto callee = mlir::dyn_cast_if_present<mlir::FunctionOpInterface>(
      call ? call.resolveCallable() : nullptr);
  return callee && callee.isExternal() ? callee : nullptr;
}

bool oracle::passesOn(mlir::Operation *user) {
  if (auto select = mlir::dyn_cast<mlir::arith::SelectOp>(user))
    return !mlir::isa<mlir::ShapedType>(select.getCondition().getType());
  return user->hasTrait<mlir::OpTrait::IsTerminator>() ||
         (mlir::isa<mlir::LoopLikeOpInterface, mlir::CallOpInterface>(user) &&
          !mlir::isa<mlir::DestinationStyleOpInterface>(user) &&
          !externalCalleeOf(user));
}

static bool mayWriteBuffer(mlir::OpOperand *use) {
  if (auto tensor = mlir::dyn_cast<bufferization::ToTensorOp>(use->getOwner()))
    return tensor.getWritable();
  auto op = mlir::dyn_cast<mlir::MemoryEffectOpInterface>(use->getOwner());
  return !op || op.getEffectOnValue<mlir::MemoryEffects::Write>(use->get());
}

static bool mayOverwrite(mlir::OpOperand &use) {
  mlir::Operation *op = use.getOwner();
  if (auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
    return writer.isDpsInit(&use);
  if (auto buffer = mlir::dyn_cast<bufferization::ToBufferOp>(op))
    return !buffer.getReadOnly() &&
           llvm::any_of(usesOf(buffer, false), mayWriteBuffer);
  if (mlir::FunctionOpInterface callee = externalCalleeOf(op)) {
    const auto access = callee.getArgAttrOfType<mlir::StringAttr>(
        use.getOperandNumber(), "bufferization.access");
    return !access || (access != "read" && access != "none");
  }
  return !updatesOf(use).empty();
}

static bool isIgnored(mlir::OpOperand &use) {
  auto op = mlir::dyn_cast<mlir::linalg::LinalgOp>(use.getOwner());
  const unsigned index = use.getOperandNumber();
  return op && index < op.getBlock()->getNumArguments() &&
         op.getBlock()->getArgument(index).use_empty() &&
         (op.isDpsInput(&use) ||
          op.getMatchingIndexingMap(&use).isPermutation());
}

bool oracle::isReadInPlace(mlir::OpOperand &use) {
  auto op = mlir::dyn_cast<mlir::linalg::LinalgOp>(use.getOwner());
  return op && mlir::isa<mlir::TensorType>(use.get().getType()) &&
         op.isDpsInput(&use) &&
         llvm::any_of(*op.getBlock(), [](mlir::Operation &inner) {
           return mayChangeBuffers(&inner);
         });
}

Access oracle::accessOf(mlir::OpOperand &use) {
  mlir::Operation *op = use.getOwner();
  if (passesOn(op) || mlir::isa<mlir::ShapedDimOpInterface>(op) ||
      isNamed(op, {"tensor.extract_slice", "tensor.cast", "tensor.expand_shape",
                   "tensor.rank", "bufferization.dealloc_tensor"}))
    return {};
  if (isNamed(op, {"tensor.extract", "vector.transfer_read"}))
    return {Access::Part};
  const bool writes = mayOverwrite(use);
  if (writes && isNamed(op, {"tensor.insert", "tensor.insert_slice",
                             "vector.transfer_write"}))
    return {Access::Nothing, Access::Part};
  return {isIgnored(use) ? Access::Nothing : Access::Whole,
          writes ? Access::Whole : Access::Nothing};
}

llvm::SmallVector<mlir::OpOperand *> oracle::usesOf(mlir::Value value,
                                                    bool followsUpdates) {
  llvm::SmallVector<mlir::OpOperand *> uses;
  for (llvm::SmallVector<mlir::Value> work{value}; !work.empty();)
    for (mlir::OpOperand &use : work.pop_back_val().getUses()) {
      mlir::Operation *user = use.getOwner();
      if ((isTensorView(user) || mlir::isa<mlir::ViewLikeOpInterface>(user)) &&
          use.getOperandNumber() == 0) {
        work.push_back(user->getResult(0));
        continue;
      }
      if (followsUpdates)
        work.append(updatesOf(use));
      if (!mlir::isa<mlir::ShapedDimOpInterface>(user))
        uses.push_back(&use);
    }
  return uses;
}

static llvm::SmallVector<mlir::Operation *> readersOf(mlir::Value tensor,
                                                      bool followsUpdates) {
  llvm::SetVector<mlir::Operation *> users;
  for (const mlir::OpOperand *use : usesOf(tensor, followsUpdates))
    users.insert(use->getOwner());
  return llvm::to_vector(users);
}

bool oracle::isPassedOn(mlir::Value tensor) {
  return llvm::any_of(readersOf(tensor, false), [](mlir::Operation *user) {
    return passesOn(user) && !isNamed(user, {"func.return"});
  });
}

bool oracle::mayBeWritten(mlir::Value tensor) {
  return llvm::any_of(usesOf(tensor, false), [](mlir::OpOperand *use) {
    return passesOn(use->getOwner()) ||
           accessOf(*use).writes != Access::Nothing;
  });
}

/// Whether `op` ends before `later` starts, in every run of a block around
/// both.
static bool precedes(mlir::Operation *op, mlir::Operation *later) {
  for (; op->getBlock(); op = op->getParentOp())
    if (mlir::Operation *inBlock =
            op->getBlock()->findAncestorOpInBlock(*later))
      return op->isBeforeInBlock(inBlock);
  return false;
}

/// Whether `use` is updated with too few values to replace all of its cells.
static bool keepsSomeCells(mlir::OpOperand &use) {
  auto countCells = [](mlir::Type type) -> std::optional<int64_t> {
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    if (shaped && !shaped.hasStaticShape())
      return std::nullopt;
    return shaped ? shaped.getNumElements() : 1;
  };
  const auto written = countCells(use.getOwner()->getOperand(0).getType()),
             all = countCells(use.get().getType());
  return accessOf(use).writes == Access::Part && written && all &&
         *written < *all;
}

static bool isOldValueNeeded(mlir::Value tensor, bool updatesSlice);

/// Whether `use` needs the old value of its tensor. A slice of that is updated
/// in place, though it is put back later.
static bool needsOldValue(mlir::OpOperand &use, bool updatesSlice) {
  mlir::Operation *user = use.getOwner();
  // Unused results may go at any time.
  if (user->getNumResults() != 0 && user->use_empty())
    return false;
  if (auto loop = mlir::dyn_cast<mlir::LoopLikeOpInterface>(user)) {
    const mlir::Value carried = loop.getTiedLoopRegionIterArg(&use);
    return carried && isOldValueNeeded(carried, false);
  }
  return user->hasTrait<mlir::OpTrait::IsTerminator>() ||
         accessOf(use).reads != Access::Nothing ||
         (!updatesSlice && keepsSomeCells(use));
}

static bool isOldValueNeeded(mlir::Value tensor, bool updatesSlice) {
  return llvm::any_of(usesOf(tensor, false), [&](mlir::OpOperand *use) {
    return needsOldValue(*use, updatesSlice);
  });
}

/// Whether the op of `use`, if it were computed in the buffer of `tensor`,
/// might overwrite cells of that input before it reads them.
static bool overtakes(mlir::OpOperand &use, mlir::Value tensor) {
  if (mlir::isa<mlir::linalg::SoftmaxOp>(use.getOwner()))
    return onlyReads(use);
  auto op = mlir::dyn_cast<mlir::linalg::LinalgOp>(use.getOwner());
  if (!op || !op.isDpsInput(&use))
    return false;
  return op.getNumReductionLoops() != 0 ||
         !op.getMatchingIndexingMap(&use).isIdentity() ||
         llvm::any_of(op.getDpsInitsMutable(), [&](mlir::OpOperand &init) {
           return init.get() == tensor &&
                  !op.getMatchingIndexingMap(&init).isIdentity();
         });
}

/// The outermost loop that repeats `writer` on one `tensor`, or null.
static mlir::Operation *loopAround(mlir::Operation *writer,
                                   mlir::Value tensor) {
  // What is only passed on may be written after the loop.
  if (passesOn(writer) && !mlir::isa<mlir::LoopLikeOpInterface>(writer))
    return nullptr;
  mlir::Operation *loop = nullptr;
  for (mlir::Operation *op = writer->getParentOp();
       op && !op->isAncestor(tensor.getParentBlock()->getParentOp());
       op = op->getParentOp())
    if (mlir::isa<mlir::LoopLikeOpInterface>(op))
      loop = op;
  return loop;
}

bool oracle::isSurelyReadAfter(mlir::Value tensor, mlir::Operation *writer) {
  llvm::SmallVector<mlir::Value> viewed{tensor};
  while (viewed.back().getDefiningOp() &&
         isTensorView(viewed.back().getDefiningOp()))
    viewed.push_back(sourceOf(viewed.back()));
  mlir::Operation *loop = loopAround(writer, viewed.back());

  bool updatesSlice = false;
  auto conflicts = [&](mlir::OpOperand &use) {
    mlir::Operation *user = use.getOwner();
    const bool isLate = precedes(writer, user) ||
                        writer->isProperAncestor(user) ||
                        (loop && loop->isProperAncestor(user)) ||
                        (user == writer && overtakes(use, tensor));
    if (!isTensorView(user) || use.getOperandNumber() != 0)
      return isLate && needsOldValue(use, updatesSlice);
    // Another view counts where it is made, since it may be copied there.
    return isLate && !llvm::is_contained(viewed, user->getResult(0)) &&
           isOldValueNeeded(user->getResult(0), updatesSlice);
  };
  for (const mlir::Value value : viewed) {
    if (llvm::any_of(value.getUses(), conflicts))
      return true;
    updatesSlice |= value.getDefiningOp() &&
                    isNamed(value.getDefiningOp(), {"tensor.extract_slice"});
  }
  return false;
}

bool oracle::carriesHeldTensors(mlir::Operation *entry, bool isAnyHeld,
                                mlir::SymbolTableCollection &symbols) {
  bool isCarried = false;
  llvm::SetVector<mlir::Operation *> functions;
  functions.insert(entry);
  for (size_t next = 0; next < functions.size(); ++next)
    functions[next]->walk([&](mlir::Operation *op) {
      if (auto call = mlir::dyn_cast<mlir::CallOpInterface>(op))
        if (mlir::Operation *callee = call.resolveCallableInTable(&symbols))
          functions.insert(callee);
      auto carries = [&](mlir::Operation *user) {
        return passesOn(user) || !op->getBlock()->findAncestorOpInBlock(*user);
      };
      if (auto made = mlir::dyn_cast<bufferization::ToTensorOp>(op))
        isCarried |= (isAnyHeld || made.getRestrict()) &&
                     llvm::any_of(readersOf(made, made.getWritable()), carries);
    });
  return isCarried;
}

bool oracle::writesBack(mlir::Operation *module) {
  bool isFound = false;
  module->walk([&](bufferization::ToTensorOp op) {
    isFound |=
        op.getWritable() &&
        llvm::any_of(op.getBuffer().getUsers(),
                     llvm::IsaPred<bufferization::MaterializeInDestinationOp>);
  });
  return isFound;
}

std::optional<bool>
oracle::mayBeReadAfter(mlir::Value tensor, bool followsUpdates,
                       llvm::ArrayRef<mlir::Operation *> openOps) {
  mlir::Block *home = tensor.getParentBlock();
  openOps = openOps.drop_until([&](mlir::Operation *op) {
    return op->getParentRegion() == home->getParent();
  });
  if (openOps.empty())
    return false;
  const auto readers = readersOf(tensor, followsUpdates);
  const bool leavesBlock = llvm::any_of(readers, [&](mlir::Operation *reader) {
    return !home->findAncestorOpInBlock(*reader);
  });
  if (openOps.front()->getBlock() != home)
    return leavesBlock ? std::nullopt : std::optional(false);
  if (mlir::Operation *made = tensor.getDefiningOp();
      made && !made->isBeforeInBlock(openOps.front()))
    return false;
  return leavesBlock || llvm::any_of(readers, [&](mlir::Operation *reader) {
           for (mlir::Operation *open : openOps) {
             mlir::Operation *inBlock =
                 open->getBlock()->findAncestorOpInBlock(*reader);
             if (inBlock != open)
               return inBlock && open->isBeforeInBlock(inBlock);
             if (mlir::isa<mlir::LoopLikeOpInterface>(open))
               return reader != open;
           }
           return false;
         });
}

bool oracle::isFirstOfItsBuffer(mlir::Operation *op) {
  mlir::Operation *next = op->getOperand(0).getDefiningOp();
  if (!mlir::isa_and_present<mlir::memref::AllocOp, mlir::memref::AllocaOp>(
          next) ||
      next->getBlock() != op->getBlock())
    return false;
  auto visit = [](mlir::Operation *inner) {
    return mlir::isa<bufferization::ToTensorOp, mlir::CallOpInterface>(inner)
               ? mlir::WalkResult::interrupt()
               : mlir::WalkResult::advance();
  };
  while (!next->walk(visit).wasInterrupted())
    next = next->getNextNode();
  return next == op;
}

static bool mayItselfChangeBuffers(mlir::Operation *op) {
  if (auto tensor = mlir::dyn_cast<bufferization::ToTensorOp>(op))
    return tensor.getWritable();
  return mlir::isa<mlir::CallOpInterface>(op) ||
         (!mlir::isa<mlir::ViewLikeOpInterface, mlir::ShapedDimOpInterface,
                     mlir::memref::LoadOp>(op) &&
          llvm::any_of(op->getOperandTypes(),
                       llvm::IsaPred<mlir::BaseMemRefType>));
}

bool oracle::mayChangeBuffers(mlir::Operation *op) {
  auto visit = [](mlir::Operation *inner) {
    return mayItselfChangeBuffers(inner) ? mlir::WalkResult::interrupt()
                                         : mlir::WalkResult::advance();
  };
  return op->walk(visit).wasInterrupted();
}

llvm::SmallVector<mlir::Operation *>
oracle::lateReadersOf(mlir::Value tensor, mlir::Operation *op,
                      bool followsUpdates) {
  mlir::Operation *change = op->getNextNode();
  while (change && !mayChangeBuffers(change))
    change = change->getNextNode();
  return llvm::filter_to_vector(
      readersOf(tensor, followsUpdates), [&](mlir::Operation *user) {
        return change &&
               (precedes(change, user) || change->isProperAncestor(user));
      });
}

static llvm::SmallVector<mlir::Operation *> writablesIn(mlir::Operation *root) {
  llvm::SmallVector<mlir::Operation *> all;
  root->walk([&](bufferization::ToTensorOp op) {
    if (op.getWritable() && op.getRestrict())
      all.push_back(op);
  });
  return all;
}

bool oracle::staysUnwritten(mlir::Operation *op, mlir::Operation *other) {
  if (mayBeWritten(op->getResult(0)))
    return false;
  if (!other)
    return true;
  mlir::Operation *root = op;
  while (root->getParentOp())
    root = root->getParentOp();
  const auto ours = writablesIn(root), theirs = writablesIn(other);
  return ours.size() == theirs.size() &&
         !mayBeWritten(
             theirs[llvm::find(ours, op) - ours.begin()]->getResult(0));
}
