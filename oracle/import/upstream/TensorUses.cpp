#include "oracle/import/upstream/TensorUses.h"

#include "oracle/import/core/Registry.h"
#include "oracle/import/core/Walks.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace memproof;
using namespace memproof::oracle;
namespace bufferization = mlir::bufferization;

bool oracle::onlyReads(mlir::OpOperand &use) {
  if (auto writer =
          mlir::dyn_cast<mlir::DestinationStyleOpInterface>(use.getOwner()))
    return !writer.isDpsInit(&use);
  return has(use.getOwner(), Trait::OnlyReadsTensors) ||
         (mlir::isa<bufferization::ToBufferOp>(use.getOwner()) &&
          use.getOwner()->use_empty());
}

/// The operand in whose buffer `result` may be computed, or null.
static mlir::OpOperand *destinationOf(mlir::OpResult result) {
  mlir::Operation *op = result.getOwner();
  if (auto writer = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op))
    return writer.getTiedOpOperand(result);
  // As a linalg op, an elementwise one takes its first operand of that type.
  const bool isElementwise =
      op->hasTrait<mlir::OpTrait::Elementwise>() &&
      mlir::isa<mlir::ShapedType>(op->getOperand(0).getType());
  if (mlir::isa<mlir::TensorType>(result.getType()) &&
      (isElementwise || mlir::isa<mlir::vector::ScatterOp>(op)))
    for (mlir::OpOperand &use : op->getOpOperands())
      if (use.get().getType() == result.getType())
        return &use;
  return nullptr;
}

static llvm::SmallVector<mlir::Value, 1> updatesOf(mlir::OpOperand &use) {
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
  return has(op, Trait::ViewsTensor) ? op->getOperand(0) : nullptr;
}

llvm::SmallVector<mlir::OpOperand *> oracle::usesOf(mlir::Value value,
                                                    bool followsUpdates) {
  llvm::SmallVector<mlir::OpOperand *> uses;
  for (llvm::SmallVector<mlir::Value> work{value}; !work.empty();)
    for (mlir::OpOperand &use : work.pop_back_val().getUses()) {
      mlir::Operation *user = use.getOwner();
      if ((has(user, Trait::ViewsTensor) ||
           mlir::isa<mlir::ViewLikeOpInterface>(user)) &&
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

/// Whether `op` ends before `later` starts, in every run of a block around
/// both.
static bool precedes(mlir::Operation *op, mlir::Operation *later) {
  for (; op->getBlock(); op = op->getParentOp())
    if (mlir::Operation *inBlock =
            op->getBlock()->findAncestorOpInBlock(*later))
      return op->isBeforeInBlock(inBlock);
  return false;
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

static bool mayChangeBuffers(mlir::Operation *op) {
  return hasOp(*op, mayItselfChangeBuffers);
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
