// Which roots meet.
//
// Arguments meet as their attributes allow, in private functions too. A global
// counts as an argument that meets no other global, and an allocation meets no
// other root. Memory spaces keep nothing apart, since a caller can pass a
// buffer beside its `memory_space_cast`. A `reinterpret_cast` of an argument
// can leave the argument's cells, so it may alias anything.
#include "passes/analysis/AliasSets.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Effects.h"
#include "passes/analysis/Sharing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

static SmallVector<Value, 2> yieldedTo(Operation *parent, unsigned index) {
  if (isa<scf::IfOp>(parent))
    return {parent->getResult(index)};
  if (auto loop = dyn_cast<scf::ForOp>(parent))
    return {loop.getRegionIterArg(index), loop.getResult(index)};
  if (auto loop = dyn_cast<scf::WhileOp>(parent))
    return {loop.getBeforeArguments()[index]};
  return {};
}

SmallVector<Value, 2> memproof::forwardedTo(OpOperand &use) {
  Operation *user = use.getOwner();
  const unsigned index = use.getOperandNumber();
  if (!isMemRef(use.get()))
    return {};
  if (auto view = dyn_cast<ViewLikeOpInterface>(user)) {
    if (view.getViewSource() == use.get() && isMemRef(view.getViewDest()))
      return {view.getViewDest()};
    return {};
  }
  if (isa<arith::SelectOp, memref::TransposeOp>(user))
    return {user->getResult(0)};
  if (isa<memref::DistinctObjectsOp>(user))
    return {user->getResult(index)};
  // A loop's initial values go where the yielded ones do.
  if (auto loop = dyn_cast<scf::ForOp>(user))
    return yieldedTo(loop, index - loop.getNumControlOperands());
  if (isa<scf::WhileOp>(user))
    return yieldedTo(user, index);
  if (isa<scf::YieldOp>(user))
    return yieldedTo(user->getParentOp(), index);
  if (auto condition = dyn_cast<scf::ConditionOp>(user)) {
    scf::WhileOp loop = condition.getParentOp();
    return {loop.getAfterArguments()[index - 1], loop.getResult(index - 1)};
  }
  return {};
}

SmallVector<Value> memproof::derivedFrom(Value memref) {
  llvm::SmallSetVector<Value, 8> derived;
  derived.insert(memref);
  for (size_t next = 0; next < derived.size(); ++next)
    for (OpOperand &use : derived[next].getUses())
      derived.insert_range(forwardedTo(use));
  return {derived.begin(), derived.end()};
}

bool memproof::exposesAllocation(Operation *op) {
  return isa<memref::ReinterpretCastOp, memref::ExtractStridedMetadataOp>(op);
}

AliasSets::AliasSets(FunctionOpInterface function) {
  addRoot({}); // kUniverse

  SmallVector<Value> memrefs;
  DenseSet<Value> forwarded;
  SmallVector<Operation *> exposing;
  function->walk([&](Block *block) {
    llvm::copy_if(block->getArguments(), std::back_inserter(memrefs), isMemRef);
    for (Operation &op : *block) {
      llvm::copy_if(op.getResults(), std::back_inserter(memrefs), isMemRef);
      for (OpOperand &use : op.getOpOperands())
        forwarded.insert_range(forwardedTo(use));
      if (exposesAllocation(&op))
        exposing.push_back(&op);
    }
  });
  for (const Value memref : memrefs)
    if (!forwarded.contains(memref))
      spread(rootFor(memref, function), memref);

  // The contract speaks of an argument's cells, and not of the rest of the
  // allocation that they lie in. An unranked one is a pointer: all that can be
  // reached from it is its own. So is an array of a tile kernel.
  if (function->hasAttr(tile::kKernelAttr))
    return;
  auto isArgument = [&](Root root) {
    return originOf(root).contract && !originOf(root).isGlobal &&
           isa<MemRefType>(valueOf(root).getType());
  };
  for (Operation *op : exposing)
    if (llvm::any_of(sets.lookup(op->getOperand(0)), isArgument))
      spread(kUniverse, op->getResult(0));
}

Root AliasSets::addRoot(Origin origin) {
  // A space keeps nothing apart: one memory has several names, and a caller can
  // pass a buffer beside its cast.
  if (origin.contract)
    origin.contract->memorySpace = {};
  origins.push_back(std::move(origin));
  return static_cast<Root>(origins.size() - 1);
}

Root AliasSets::rootFor(Value memref, FunctionOpInterface function) {
  if (auto argument = dyn_cast<BlockArgument>(memref)) {
    if (isAttribution(argument))
      return addRoot({memref});
    if (argument.getOwner() != &function.front() ||
        argument.getArgNumber() >= function.getArgumentTypes().size())
      return kUniverse;
    const Root root = addRoot(
        {memref, ArgumentContract::of(function, argument.getArgNumber())});
    if (!originOf(root).contract->noAlias)
      sharedArguments.push_back(root);
    return root;
  }
  Operation *op = memref.getDefiningOp();
  // It outlives the call, so the next call may be passed it as an argument.
  if (isSharedAllocation(op) && !launchAround(op))
    return addGlobal(memref);
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    return addRoot({memref});
  auto global = dyn_cast<memref::GetGlobalOp>(op);
  if (!global)
    return kUniverse;
  auto [entry, isNew] = globalsByName.try_emplace(global.getNameAttr());
  if (isNew)
    entry->second = addGlobal(memref);
  return entry->second;
}

Root AliasSets::addGlobal(Value memref) {
  return globals.emplace_back(
      addRoot({memref, ArgumentContract(), /*isGlobal=*/true}));
}

void AliasSets::spread(Root root, Value from) {
  for (const Value derived : derivedFrom(from)) {
    RootSet &set = sets[derived];
    auto *place = llvm::lower_bound(set, root);
    if (place == set.end() || *place != root)
      set.insert(place, root);
  }
}

RootSet AliasSets::rootsOf(Value memref) const {
  auto found = sets.find(memref);
  return found == sets.end() ? RootSet{kUniverse} : found->second;
}

bool AliasSets::rootsMeet(Root a, Root b) const {
  if (a == b || a == kUniverse || b == kUniverse)
    return true;
  const Origin &x = originOf(a);
  const Origin &y = originOf(b);
  if (x.isGlobal && y.isGlobal)
    return false;
  return x.contract && y.contract && x.contract->mayOverlap(*y.contract);
}

RootSet AliasSets::rootsMeeting(Root root) const {
  RootSet meeting{root};
  const Origin &origin = originOf(root);
  if (!origin.contract || origin.contract->noAlias)
    return meeting;
  auto meets = [&](Root other) {
    return other != root && rootsMeet(root, other);
  };
  llvm::copy_if(sharedArguments, std::back_inserter(meeting), meets);
  if (!origin.isGlobal)
    llvm::copy_if(globals, std::back_inserter(meeting), meets);
  llvm::sort(meeting);
  return meeting;
}

bool AliasSets::setsMeet(const RootSet &a, const RootSet &b) const {
  return llvm::any_of(a, [&](Root x) {
    return llvm::any_of(b, [&](Root y) { return rootsMeet(x, y); });
  });
}
