// Regions of several blocks, as structured code. Each block has a flag that
// says it is due, and runs under an `if` on that flag, in topological order. A
// cycle becomes a `while` on the flags of its blocks.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::Block;
namespace cf = mlir::cf;

namespace {

class BlockImporter {
public:
  BlockImporter(Importer &importer, mlir::TypeRange resultTypes)
      : importer(importer), b(importer.b), resultTypes(resultTypes) {}

  Items import(mlir::Region &region, const Items &arguments) {
    const llvm::ReversePostOrderTraversal<Block *> order(&region.front());
    const Blocks blocks(order.begin(), order.end());
    results = importer.poison(resultTypes);
    for (Block *block : blocks)
      makeHomes(*block);
    // Nothing branches to the entry block, so its arguments need no homes.
    importer.set(region.getArguments(), arguments);
    jump(&region.front(), {});
    emitBlocks(blocks, nullptr);
    return results;
  }

private:
  using Blocks = llvm::SmallVector<Block *>;

  /// A value that outlives its block lives in registers of its own, which only
  /// change where the block really runs.
  void makeHomes(Block &block) {
    due[&block] = b.emitValue(Opcode::Move, b.truth(false));
    state.push_back(due[&block]);
    auto add = [&](mlir::Value value) {
      homes[value] = importer.poison(value.getType());
      state.append(importer.slots(homes[value], value.getType()));
    };
    if (!block.isEntryBlock())
      llvm::for_each(block.getArguments(), add);
    for (mlir::Operation &op : block)
      for (const mlir::Value result : op.getResults())
        if (llvm::any_of(result.getUsers(), [&](mlir::Operation *user) {
              return !block.findAncestorOpInBlock(*user);
            }))
          add(result);
  }

  void assign(const Item &home, const Item &value, mlir::Type type) {
    b.emitEach(Opcode::Assign, importer.slots(home, type),
               importer.slots(value, type));
  }

  Items leave(mlir::ValueRange values) { return importer.take(values, exit); }

  Items jump(Block *to, const Items &values) {
    // The values are never homes themselves, so the order is free.
    for (auto [argument, value] : llvm::zip(to->getArguments(), values))
      assign(homes[argument], value, argument.getType());
    b.emit(Opcode::Assign, due[to], b.truth(true));
    return {};
  }

  void branch(Reg condition, Block *to, mlir::ValueRange values,
              Importer::Arm otherwise) {
    importer.emitBranch(
        condition, {}, [&] { return jump(to, leave(values)); }, otherwise);
  }

  Items emitCases(cf::SwitchOp op, unsigned first) {
    const Reg flag = importer.scalar(op.getFlag());
    if (first == op.getCaseDestinations().size()) {
      b.faultIf(b.isPoison(flag), FaultKind::PoisonCondition);
      return jump(op.getDefaultDestination(), leave(op.getDefaultOperands()));
    }
    const llvm::APInt value =
        op.getCaseValuesAttr().getValues<llvm::APInt>()[first];
    const unsigned width = value.getBitWidth();
    branch(b.equal(flag, b.constant(width, value.getZExtValue()), width),
           op.getCaseDestinations()[first], op.getCaseOperands(first),
           [&] { return emitCases(op, first + 1); });
    return {};
  }

  void emitTerminator(mlir::Operation *op) {
    if (auto plain = mlir::dyn_cast<cf::BranchOp>(op))
      jump(plain.getDest(), leave(plain.getDestOperands()));
    else if (auto fork = mlir::dyn_cast<cf::CondBranchOp>(op))
      branch(importer.scalar(fork.getCondition()), fork.getTrueDest(),
             fork.getTrueDestOperands(), [&] {
               return jump(fork.getFalseDest(),
                           leave(fork.getFalseDestOperands()));
             });
    else if (auto cases = mlir::dyn_cast<cf::SwitchOp>(op))
      emitCases(cases, 0);
    else
      for (auto [result, value] : llvm::zip(results, op->getOperands()))
        assign(result, importer.take(value, op), value.getType());
  }

  Items emitBody(Block &block) {
    b.emit(Opcode::Assign, due[&block], b.truth(false));
    llvm::SetVector<mlir::Value> incoming;
    block.walk([&](mlir::Operation *op) {
      for (mlir::Value value : op->getOperands())
        if (homes.contains(value) &&
            (value.getParentBlock() != &block || !value.getDefiningOp()))
          incoming.insert(value);
    });
    for (const mlir::Value value : incoming) {
      const Item copy = importer.fresh(value.getType());
      b.emitEach(Opcode::Refine, importer.slots(copy, value.getType()),
                 importer.slots(homes[value], value.getType()));
      importer.set(value, copy);
    }
    exit = importer.importOps(block);
    if (importer.failure)
      return {};
    for (mlir::Operation &op : block)
      for (const mlir::Value result : op.getResults())
        if (homes.contains(result))
          assign(homes[result], importer.take(result, exit), result.getType());
    emitTerminator(exit);
    return {};
  }

  /// The blocks among `blocks` that lie on a cycle through `start`, ignoring
  /// edges to `header`.
  static Blocks cycleThrough(Block *start, const Blocks &blocks,
                             Block *header) {
    auto reach = [&](auto neighbours) {
      llvm::SetVector<Block *> reached;
      Blocks work{start};
      while (!work.empty())
        for (Block *next : neighbours(work.pop_back_val()))
          if (next != header && llvm::is_contained(blocks, next) &&
              reached.insert(next))
            work.push_back(next);
      return reached;
    };
    const auto after = reach([](Block *at) { return at->getSuccessors(); });
    const auto before = reach([](Block *at) { return at->getPredecessors(); });
    return llvm::filter_to_vector(blocks, [&](Block *block) {
      return start != header && after.contains(block) && before.contains(block);
    });
  }

  void emitCycle(const Blocks &cycle) {
    // The machine sees that a trip has changed nothing by what the loop
    // carries.
    Loop loop;
    for (const Reg reg : state)
      loop.carried.push_back(b.emitValue(Opcode::Move, reg));
    loop.decisive = loop.carried;
    importer.emitWhile(
        std::move(loop),
        [&] {
          Reg any = b.truth(false);
          for (Block *block : cycle)
            any = b.either(any, due[block]);
          return any;
        },
        [&] {
          emitBlocks(cycle, cycle.front());
          return state;
        });
  }

  /// `blocks` is in reverse post-order, in which the first block of each cycle
  /// comes after everything that leads to the cycle.
  void emitBlocks(const Blocks &blocks, Block *header) {
    llvm::DenseSet<Block *> done;
    for (Block *block : blocks) {
      if (done.contains(block))
        continue;
      const Blocks cycle = cycleThrough(block, blocks, header);
      done.insert_range(cycle);
      if (cycle.empty())
        importer.emitIf(due[block], {}, [&] { return emitBody(*block); });
      else
        emitCycle(cycle);
    }
  }

  Importer &importer;
  Builder &b;
  mlir::TypeRange resultTypes;
  Items results;
  /// The terminator of the block being imported.
  mlir::Operation *exit = nullptr;
  llvm::DenseMap<Block *, Reg> due;
  llvm::DenseMap<mlir::Value, Item> homes;
  /// The flags and all homes.
  Regs state;
};

} // namespace

Items Importer::importBlocks(mlir::Region &region, const Items &arguments,
                             mlir::TypeRange resultTypes) {
  return BlockImporter(*this, resultTypes).import(region, arguments);
}

void oracle::addBranchOps(OpTable &table) {
  table.addTerminators<cf::BranchOp, cf::CondBranchOp, cf::SwitchOp>();
  table.add<cf::AssertOp>([](Importer &importer, cf::AssertOp op) {
    importer.b.abortUnless(importer.scalar(op.getArg()));
  });
  table.add<mlir::ub::UnreachableOp>([](Importer &importer, auto) {
    importer.b.faultIf(importer.b.truth(true), FaultKind::Unreachable);
  });
}
