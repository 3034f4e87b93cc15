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

llvm::SmallVector<mlir::Operation *>
oracle::readersOf(mlir::Value tensor, mlir::Operation *op, bool isWritable) {
  llvm::SetVector<mlir::Operation *> users;
  llvm::SetVector<mlir::Value> values;
  values.insert(tensor);
  for (size_t next = 0; next < values.size(); ++next)
    for (mlir::OpOperand &use : values[next].getUses()) {
      mlir::Operation *user = use.getOwner();
      auto loop = mlir::dyn_cast<mlir::LoopLikeOpInterface>(user);
      auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(user);
      const bool isDestination = writer && writer.isDpsInit(&use);
      if (isTensorView(user) && use.getOperandNumber() == 0) {
        values.insert(user->getResult(0));
        continue;
      }
      if (isDestination && isWritable)
        values.insert(writer.getTiedOpResult(&use));
      else if (loop && isWritable && loop.getTiedLoopResult(&use))
        values.insert(loop.getTiedLoopResult(&use));
      mlir::Operation *inBlock = op->getBlock()->findAncestorOpInBlock(*user);
      if (!mlir::isa<mlir::ShapedDimOpInterface>(user) && inBlock &&
          op->isBeforeInBlock(inBlock))
        users.insert(user);
    }
  return llvm::to_vector(users);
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

mlir::Operation *oracle::findNextChange(mlir::Operation *op) {
  auto visit = [](mlir::Operation *inner) {
    return mayChangeBuffers(inner) ? mlir::WalkResult::interrupt()
                                   : mlir::WalkResult::advance();
  };
  mlir::Operation *next = op->getNextNode();
  while (next && !next->walk(visit).wasInterrupted())
    next = next->getNextNode();
  return next;
}

llvm::SmallVector<mlir::Operation *> oracle::lateReadersOf(mlir::Value tensor,
                                                           mlir::Operation *op,
                                                           bool isWritable) {
  mlir::Operation *change = findNextChange(op);
  return llvm::filter_to_vector(
      readersOf(tensor, op, isWritable), [&](mlir::Operation *user) {
        mlir::Operation *inBlock = op->getBlock()->findAncestorOpInBlock(*user);
        return change && (change->isBeforeInBlock(inBlock) ||
                          (change == inBlock && user != inBlock));
      });
}

mlir::Operation *oracle::findFirstWriter(mlir::Operation *op) {
  mlir::Block *block = op->getBlock();
  mlir::Operation *first = nullptr;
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
      if (onlyReads(use) && !user->hasTrait<mlir::OpTrait::IsTerminator>() &&
          !mlir::isa<bufferization::MaterializeInDestinationOp>(user))
        continue;
      mlir::Operation *inBlock = block->findAncestorOpInBlock(*user);
      inBlock = inBlock ? inBlock : &block->back();
      if (!first || inBlock->isBeforeInBlock(first))
        first = inBlock;
    }
  return first;
}
