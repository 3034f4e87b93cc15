#include "oracle/import/TensorUses.h"

#include "oracle/import/Importer.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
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

mlir::Value oracle::sourceOf(mlir::Value tensor) {
  auto result = mlir::dyn_cast<mlir::OpResult>(tensor);
  if (!result)
    return {};
  mlir::Operation *op = result.getOwner();
  if (auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(result)->get();
  return isTensorView(op) ? op->getOperand(0) : nullptr;
}

bool oracle::passesOn(mlir::Operation *user) {
  return user->hasTrait<mlir::OpTrait::IsTerminator>() ||
         mlir::isa<mlir::LoopLikeOpInterface, mlir::CallOpInterface,
                   mlir::arith::SelectOp>(user);
}

/// The ops that read `tensor`, or a view or an update of it that bufferization
/// may leave in the same buffer.
static llvm::SmallVector<mlir::Operation *> readersOf(mlir::Value tensor,
                                                      bool isWritable) {
  llvm::SetVector<mlir::Operation *> users;
  for (llvm::SmallVector<mlir::Value> work{tensor}; !work.empty();)
    for (mlir::OpOperand &use : work.pop_back_val().getUses()) {
      mlir::Operation *user = use.getOwner();
      if (isTensorView(user) && use.getOperandNumber() == 0) {
        work.push_back(user->getResult(0));
        continue;
      }
      auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(user);
      if (isWritable && writer && writer.isDpsInit(&use) &&
          user->getNumResults() != 0)
        work.push_back(writer.getTiedOpResult(&use));
      if (!mlir::isa<mlir::ShapedDimOpInterface>(user))
        users.insert(user);
    }
  return llvm::to_vector(users);
}

llvm::SmallVector<mlir::Operation *>
oracle::findCarried(mlir::Operation *entry,
                    mlir::SymbolTableCollection &symbols) {
  llvm::SmallVector<mlir::Operation *> carried;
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
      if (auto made = mlir::dyn_cast<bufferization::ToTensorOp>(op);
          made && made.getRestrict() &&
          llvm::any_of(readersOf(made, made.getWritable()), carries))
        carried.push_back(op);
    });
  return carried;
}

std::optional<bool>
oracle::mayBeReadAfter(mlir::Value tensor, bool isWritable,
                       llvm::ArrayRef<mlir::Operation *> openOps) {
  mlir::Block *home = tensor.getParentBlock();
  openOps = openOps.drop_until([&](mlir::Operation *op) {
    return op->getParentRegion() == home->getParent();
  });
  if (openOps.empty())
    return false;
  const auto readers = readersOf(tensor, isWritable);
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

/// Whether `op` itself could change or free a buffer.
static bool mayChangeBuffers(mlir::Operation *op) {
  if (auto tensor = mlir::dyn_cast<bufferization::ToTensorOp>(op))
    return tensor.getWritable();
  return mlir::isa<mlir::CallOpInterface>(op) ||
         (!mlir::isa<mlir::ViewLikeOpInterface, mlir::ShapedDimOpInterface,
                     mlir::memref::LoadOp>(op) &&
          llvm::any_of(op->getOperandTypes(),
                       llvm::IsaPred<mlir::BaseMemRefType>));
}

static mlir::Operation *findChangeFrom(mlir::Operation *next) {
  auto visit = [](mlir::Operation *inner) {
    return mayChangeBuffers(inner) ? mlir::WalkResult::interrupt()
                                   : mlir::WalkResult::advance();
  };
  while (next && !next->walk(visit).wasInterrupted())
    next = next->getNextNode();
  return next;
}

mlir::Operation *oracle::findNextChange(mlir::Value value) {
  mlir::Operation *op = value.getDefiningOp();
  return findChangeFrom(op ? op->getNextNode()
                           : &value.getParentBlock()->front());
}

bool oracle::isLate(mlir::Operation *user, mlir::Operation *change) {
  if (!change)
    return false;
  mlir::Operation *inBlock = change->getBlock()->findAncestorOpInBlock(*user);
  return inBlock && (change->isBeforeInBlock(inBlock) ||
                     (change == inBlock && user != inBlock));
}

llvm::SmallVector<mlir::Operation *> oracle::lateReadersOf(mlir::Value tensor,
                                                           mlir::Operation *op,
                                                           bool isWritable) {
  mlir::Operation *change = findChangeFrom(op->getNextNode());
  return llvm::filter_to_vector(
      readersOf(tensor, isWritable),
      [&](mlir::Operation *user) { return isLate(user, change); });
}

mlir::Operation *oracle::findFirstWriter(mlir::Operation *op) {
  mlir::Block *block = op->getBlock();
  mlir::Operation *first = nullptr;
  bool isWritten = false;
  llvm::SmallVector<mlir::Value> work(op->getResults());
  while (!work.empty())
    for (mlir::OpOperand &use : work.pop_back_val().getUses()) {
      mlir::Operation *user = use.getOwner();
      // Other reshapes may be copies.
      if (llvm::is_contained(
              {"tensor.extract_slice", "tensor.cast", "tensor.expand_shape"},
              user->getName().getStringRef())) {
        work.push_back(user->getResult(0));
        continue;
      }
      // A caller may write the tensor, and a write-back has to last.
      if (!onlyReads(use) || user->hasTrait<mlir::OpTrait::IsTerminator>())
        isWritten = true;
      else if (!mlir::isa<bufferization::MaterializeInDestinationOp>(user))
        continue;
      mlir::Operation *inBlock = block->findAncestorOpInBlock(*user);
      inBlock = inBlock ? inBlock : &block->back();
      if (!first || inBlock->isBeforeInBlock(first))
        first = inBlock;
    }
  return isWritten ? first : nullptr;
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
  if (findFirstWriter(op))
    return false;
  if (!other)
    return true;
  mlir::Operation *root = op;
  while (root->getParentOp())
    root = root->getParentOp();
  const auto ours = writablesIn(root), theirs = writablesIn(other);
  return ours.size() == theirs.size() &&
         !findFirstWriter(theirs[llvm::find(ours, op) - ours.begin()]);
}
