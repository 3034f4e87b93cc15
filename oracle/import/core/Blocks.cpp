#include "oracle/import/core/Blocks.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::Block;

Items Blocks::import(mlir::Region &region) {
  const llvm::ReversePostOrderTraversal<Block *> order(&region.front());
  const List blocks(order.begin(), order.end());
  for (const mlir::Type type : resultTypes)
    declare(type, importer.poison(type));
  for (Block *block : blocks)
    declareVariablesOf(*block);
  jump(&region.front(), {});
  emitBlocks(blocks, nullptr);
  Items results;
  for (size_t index = 0; index < resultTypes.size(); ++index)
    results.push_back(variables[index].now);
  return results;
}

size_t Blocks::declare(mlir::Type type, Item initial) {
  variables.push_back({type, std::move(initial)});
  return variables.size() - 1;
}

void Blocks::declareVariablesOf(Block &block) {
  flags[&block] =
      declare(mlir::IntegerType::get(block.getParent()->getContext(), 1),
              b.truth(false));
  auto add = [&](mlir::Value value) {
    outliving[value] =
        declare(value.getType(), importer.poison(value.getType()));
    if (mlir::isa<mlir::TensorType>(value.getType()) && value.getDefiningOp())
      witnesses[value] =
          declare(mlir::IndexType::get(value.getContext()), b.index(0));
  };
  // Nothing branches to the entry block.
  if (!block.isEntryBlock())
    llvm::for_each(block.getArguments(), add);
  for (mlir::Operation &op : block)
    for (const mlir::Value result : op.getResults())
      if (llvm::any_of(result.getUsers(), [&](mlir::Operation *user) {
            return !block.findAncestorOpInBlock(*user);
          }))
        add(result);
}

Item Blocks::fresh(mlir::Type type) {
  const Item item = importer.fresh(type);
  if (Kernel &kernel = importer.kernel; kernel.isTile(item.value))
    kernel.tiles[kernel.infoOf(item.value).tile].isVariable = true;
  return item;
}

void Blocks::assign(size_t variable, Item item) {
  Item &now = variables[variable].now;
  if (changes)
    changes->try_emplace(variable, now);
  now = std::move(item);
}

void Blocks::jump(Block *to, mlir::ValueRange values) {
  for (auto [argument, item] :
       llvm::zip(to->getArguments(), importer.passOn(values)))
    assign(outliving.at(argument), item);
  assign(flags.at(to), b.truth(true));
}

void Blocks::branch(Reg condition, Arm then, Arm otherwise, bool isInText) {
  // Afterwards each has what its arm has assigned, and the variables are back.
  Changes first, second;
  auto build = [&](Arm arm, Changes &made) {
    return b.region({}, [&] {
      const llvm::SaveAndRestore inside(changes, &made);
      arm();
      for (auto &[variable, item] : made)
        std::swap(item, variables[variable].now);
      return Regs{};
    });
  };
  ops::If op{
      {}, condition, build(then, first), build(otherwise, second), isInText};
  for (const size_t variable : second.keys())
    first.try_emplace(variable, variables[variable].now);
  for (const auto &[variable, item] : first) {
    const auto [type, before] = variables[variable];
    op.then.yields.append(importer.slots(item, type));
    op.otherwise.yields.append(importer.slots(
        second.try_emplace(variable, before).first->second, type));
    assign(variable, fresh(type));
    op.results.append(importer.slots(variables[variable].now, type));
  }
  b.append(std::move(op));
}

void Blocks::emitBody(Block &block) {
  llvm::SetVector<mlir::Value> incoming;
  block.walk([&](mlir::Operation *op) {
    for (mlir::Value value : op->getOperands())
      if (outliving.contains(value) &&
          (value.getParentBlock() != &block || !value.getDefiningOp()))
        incoming.insert(value);
  });
  // Most of the ways in which a variable may have got its value lead elsewhere.
  for (const mlir::Value value : incoming) {
    const auto &[type, now] = variables[outliving.at(value)];
    Item refined = importer.fresh(type);
    for (auto [result, slot] :
         llvm::zip(importer.slots(refined, type), importer.slots(now, type)))
      b.define(result, slot, Opcode::Refine);
    if (witnesses.contains(value))
      refined.witness = variables[witnesses.at(value)].now.value;
    importer.set(value, refined);
  }
  mlir::Operation *terminator = importer.importOps(block);
  if (importer.hasFailed())
    return;
  for (mlir::Operation &op : block)
    for (const mlir::Value result : op.getResults()) {
      if (outliving.contains(result))
        assign(outliving.at(result), importer.passOn(result).front());
      if (witnesses.contains(result))
        assign(
            witnesses.at(result),
            b.poisonIf(b.index(0), b.isPoison(importer.get(result).witness)));
    }
  if (const OpRule *rule = Registry::get().find(terminator); rule->branch)
    return rule->branch(*this, terminator);
  for (auto [index, item] :
       llvm::enumerate(importer.passOn(terminator->getOperands())))
    if (index < resultTypes.size())
      assign(index, item);
}

/// Those of `blocks` that lie on a cycle through `start`, all of whose blocks
/// are `waiting`. That is empty at once if no branch leads back to `start`.
static llvm::SmallVector<Block *>
cycleThrough(Block *start, llvm::ArrayRef<Block *> blocks,
             const llvm::DenseSet<Block *> &waiting) {
  auto reach = [&](const llvm::DenseSet<Block *> &within, auto neighbours) {
    llvm::DenseSet<Block *> reached;
    for (llvm::SmallVector<Block *> work{start}; !work.empty();)
      for (Block *next : neighbours(work.pop_back_val()))
        if (within.contains(next) && reached.insert(next).second)
          work.push_back(next);
    return reached;
  };
  if (!waiting.contains(start))
    return {};
  const auto before =
      reach(waiting, [](Block *at) { return at->getPredecessors(); });
  if (!before.contains(start))
    return {};
  const auto cycle =
      reach(before, [](Block *at) { return at->getSuccessors(); });
  return llvm::filter_to_vector(
      blocks, [&](Block *block) { return cycle.contains(block); });
}

Regs Blocks::allSlots() {
  Regs slots;
  for (const auto &[type, now] : variables)
    slots.append(importer.slots(now, type));
  return slots;
}

Regs Blocks::renewAll() {
  for (auto [index, variable] : llvm::enumerate(variables))
    assign(index, fresh(variable.type));
  return allSlots();
}

void Blocks::emitCycle(const List &cycle) {
  ops::While op{{}, allSlots(), {}, {}};
  op.test = b.region(renewAll(), [&] {
    Regs yields{b.truth(false)};
    for (Block *block : cycle)
      yields[0] = b.either(yields[0], variables[flags.at(block)].now.value);
    yields.append(allSlots());
    return yields;
  });
  op.body = b.region(renewAll(), [&] {
    emitBlocks(cycle, cycle.front());
    return allSlots();
  });
  op.results = renewAll();
  b.append(std::move(op));
  // The loop has ended because none of them is due.
  for (Block *block : cycle)
    assign(flags.at(block), b.truth(false));
}

/// `blocks` is in reverse post-order, in which the first block of each cycle
/// comes after everything that leads to the cycle.
void Blocks::emitBlocks(const List &blocks, Block *header) {
  llvm::DenseSet<Block *> waiting(llvm::from_range, blocks);
  waiting.erase(header);
  for (Block *block : blocks) {
    if (block != header && !waiting.contains(block))
      continue;
    if (const List cycle = cycleThrough(block, blocks, waiting);
        !cycle.empty()) {
      for (Block *member : cycle)
        waiting.erase(member);
      emitCycle(cycle);
      continue;
    }
    waiting.erase(block);
    const Reg isDue = variables[flags.at(block)].now.value;
    assign(flags.at(block), b.truth(false));
    branch(isDue, [&] { emitBody(*block); }, [] {}, /*isInText=*/false);
  }
}
