#include "oracle/import/llvm/Raiser.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Attributes.h"
#include "oracle/import/llvm/Pointers.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::raising;

static const Rules &rules() {
  static const Rules table = [] {
    Rules all;
    for (auto add :
         {addAccessRules, addAddressRules, addAllocationRules, addCastRules,
          addControlRules, addNumberRules, addValueRules, addVectorRules})
      add(all);
    return all;
  }();
  return table;
}

bool raising::needsRaising(mlir::Operation *op) {
  if (mlir::isa<mlir::UnrealizedConversionCastOp>(op)) {
    // The importer takes a change of sign alone.
    const auto types = llvm::to_vector(llvm::concat<Type>(
        op->getOperands().getTypes(), op->getResults().getTypes()));
    return op->getNumResults() != 0 && llvm::all_of(types, lowered) &&
           !llvm::all_of(types, llvm::IsaPred<mlir::IntegerType>);
  }
  if (!op->isRegistered() || op->getName().getDialectNamespace() != "llvm")
    return false;
  if (mlir::isa<LLVM::UndefOp>(op))
    return fallsApart(op->getResult(0).getType());
  return !mlir::isa<LLVM::AssumeOp>(op) || op->getNumOperands() != 1;
}

Leaves Raiser::get(Value value) const {
  return fallsApart(value.getType()) ? leaves.at(value) : Leaves{value};
}

Leaves Raiser::get(mlir::ValueRange values) const {
  Leaves all;
  for (const Value value : values)
    all.append(get(value));
  return all;
}

void Raiser::set(Value value, Leaves own) {
  if (fallsApart(value.getType()))
    leaves[value] = std::move(own);
  else
    value.replaceAllUsesWith(own.front());
}

void Raiser::refuse(const llvm::Twine &what) {
  b.make(kRefusalOp, {}, {}, {{kUnmodelledAttr, b.getStringAttr(what)}});
}

Pointer Raiser::phantom(const llvm::Twine &what) {
  return {b.make(kRefusalOp, {}, pointerType(b.getContext()),
                 {{kUnmodelledAttr, b.getStringAttr(what)}})
              ->getResult(0),
          b.poison(b.getI64Type())};
}

void Raiser::raise(mlir::Operation *op) {
  b.setInsertionPoint(op);
  const mlir::StringAttr name = op->getName().getIdentifier();
  b.setLoc(mlir::FusedLoc::get(b.getContext(), op->getLoc(), name));
  const bool isOurs = needsRaising(op);
  const auto rule = rules().all.find(name);
  const bool hasRule = isOurs && rule != rules().all.end();
  auto isMissing = [&](Value value) {
    return fallsApart(value.getType()) && !leaves.contains(value);
  };
  auto hasParts = [](Value value) { return fallsApart(value.getType()); };
  if (!isOurs && llvm::none_of(op->getOperands(), hasParts) &&
      llvm::none_of(op->getResults(), hasParts)) {
    for (mlir::Region &region : op->getRegions())
      raise(region);
    return;
  }
  if (!hasRule || llvm::any_of(op->getOperands(), isMissing))
    refuse("the op '" + name.strref() + "'" +
           (isOurs && !hasRule ? "" : ", on these types,"));
  else if (const std::optional<std::string> unknown = findUnknownAttribute(op))
    refuse(*unknown);
  else
    rule->second(*this, op);

  for (const Value result : op->getResults())
    if (hasParts(result) ? isMissing(result) : !result.use_empty())
      set(result,
          llvm::map_to_vector(leavesOf(result.getType()),
                              [&](Type type) { return b.poison(type); }));
  if (op->hasTrait<mlir::OpTrait::IsTerminator>() &&
      !op->getPrevNode()->hasTrait<mlir::OpTrait::IsTerminator>())
    mlir::ub::UnreachableOp::create(b);
  raised.push_back(op);
}

void Raiser::raise(mlir::Region &region) {
  if (region.empty())
    return;
  const llvm::ReversePostOrderTraversal<mlir::Block *> order(&region.front());
  const llvm::SetVector<mlir::Block *> blocks(order.begin(), order.end());
  for (mlir::Block &block : llvm::make_early_inc_range(region))
    if (!blocks.contains(&block)) {
      block.dropAllDefinedValueUses();
      block.erase();
    }
  // Each block keeps its old arguments until all of their users have gone.
  for (mlir::Block *block : llvm::drop_begin(blocks))
    for (const mlir::BlockArgument old :
         llvm::to_vector(block->getArguments())) {
      set(old,
          llvm::map_to_vector(leavesOf(old.getType()), [&](Type type) -> Value {
            return block->addArgument(type, old.getLoc());
          }));
      arguments.push_back(old);
    }
  for (mlir::Block *block : blocks)
    for (mlir::Operation *op :
         llvm::to_vector(llvm::make_pointer_range(*block)))
      raise(op);
}

/// Whether a rule has made `op`, and nothing depends on it. A division may be
/// undefined.
static bool isSpare(mlir::Operation *op) {
  const llvm::StringRef name = op->getName().getStringRef();
  if (op->getNumResults() == 0 || !op->use_empty() ||
      !mlir::isa<mlir::FusedLocWith<mlir::StringAttr>>(op->getLoc()))
    return false;
  if (name.starts_with("arith.div") || name.starts_with("arith.rem"))
    return constantOf(op->getOperand(1)).value_or(0) > 0;
  return has(op, Trait::IsInternal) ||
         (op->getNumRegions() == 0 && mlir::isMemoryEffectFree(op));
}

void Raiser::finish(mlir::ModuleOp module) {
  for (mlir::Operation *op : raised)
    op->dropAllReferences();
  for (mlir::Operation *op : raised) {
    op->dropAllDefinedValueUses();
    op->erase();
  }
  for (const mlir::BlockArgument old : arguments)
    old.getOwner()->eraseArgument(old.getArgNumber());
  cells.settle(module);

  llvm::SetVector<mlir::Operation *> work;
  module.walk([&](mlir::Operation *op) { work.insert(op); });
  while (!work.empty())
    if (mlir::Operation *op = work.pop_back_val(); isSpare(op)) {
      for (const Value operand : op->getOperands())
        if (mlir::Operation *definition = operand.getDefiningOp())
          work.insert(definition);
      op->erase();
    }
}
