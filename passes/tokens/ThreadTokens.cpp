// Threading has three steps. A walk in text order keeps a token in each slot of
// the plan, and builds a graph in which every branch and loop carries all the
// slots that change inside it. The graph is simplified. A second walk writes
// what is left of it into the function.

#include "passes/tokens/ThreadTokens.h"

#include "passes/analysis/Effects.h"
#include "passes/support/Results.h"
#include "passes/tokens/OrderingPlan.h"
#include "passes/tokens/TokenGraph.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace memproof;

static bool carriesTokens(Operation *op) {
  return isa<scf::IfOp, scf::ForOp, scf::WhileOp>(op);
}

/// The first thing that keeps `function` from being put in token form.
static std::optional<Obstacle> findObstacle(FunctionOpInterface function) {
  if (tile::isInTokenForm(function))
    return Obstacle{function, "is already in token form"};
  if (!function.getFunctionBody().hasOneBlock())
    return Obstacle{function, "has unstructured control flow"};
  std::optional<Obstacle> obstacle;
  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (carriesTokens(op) || isa<tile::AccessOpInterface, memref::AllocOp,
                                 memref::AllocaOp, memref::DeallocOp>(op))
      return WalkResult::advance();
    // Memory is no outcome of a run that aborts.
    if (hasNoEffects(op) || op->getName().getStringRef() == "cf.assert")
      return WalkResult::skip();
    obstacle = Obstacle{op, "may access memory, and takes no token"};
    return WalkResult::interrupt();
  });
  return obstacle;
}

namespace {

/// The tokens that a branch or a loop carries.
struct Carried {
  /// What the first region of a loop takes.
  SmallVector<Token> arguments;
  /// For `scf.for` the same; `scf.while` gives them to its second region too.
  SmallVector<Token> results;
};

/// A graph, and where its tokens belong.
struct Threading {
  TokenGraph graph;
  DenseMap<Operation *, Token> accesses;
  DenseMap<Operation *, Carried> carried;
};

class GraphBuilder {
public:
  GraphBuilder(const OrderingPlan &plan, Threading &threading)
      : plan(plan), threading(threading), graph(threading.graph),
        slots(plan.slotCount, kRootToken) {}

  void visit(Block &block);

private:
  void visitAccess(Operation *op);
  Carried visitRegions(Operation *op, ArrayRef<CarriedSlot> changed);
  Token &operator[](Slot slot) { return slots[llvm::to_underlying(slot)]; }

  const OrderingPlan &plan;
  Threading &threading;
  TokenGraph &graph;
  std::vector<Token> slots;
};

class Writer {
public:
  Writer(FunctionOpInterface function, const Threading &threading)
      : threading(threading), graph(threading.graph),
        builder(function.getFunctionBody()), values(graph.size()) {
    root = values.front() =
        tile::MakeTokenOp::create(builder, function.getLoc());
  }

  void write(Block &block);
  TokenCounts getCounts() const { return counts; }

private:
  void writeAccess(tile::AccessOpInterface access);
  void writeRegions(Operation *op, const Carried &carried);
  Value valueOf(Token token, Operation *user);
  void send(Operation *op, ArrayRef<Token> tokens, unsigned sender);
  void receive(Block &block, ArrayRef<Token> tokens);
  void bind(ArrayRef<Token> tokens, ValueRange holders);

  const Threading &threading;
  const TokenGraph &graph;
  OpBuilder builder;
  Value root;
  /// By token. A loop's are its arguments inside it, and its results after.
  std::vector<Value> values;
  TokenCounts counts;
};

} // namespace

void GraphBuilder::visitAccess(Operation *op) {
  const Ordering &ordering = plan.orderings.at(op);
  const SmallVector<Token> awaited = llvm::map_to_vector(
      ordering.awaited, [&](Slot slot) { return (*this)[slot]; });
  const Token done = graph.addAccess(graph.addJoin(awaited, op->getBlock()));
  threading.accesses[op] = done;
  for (const Slot slot : ordering.replaced)
    (*this)[slot] = done;
  for (const Slot slot : ordering.extended)
    (*this)[slot] = graph.addJoin({(*this)[slot], done}, op->getBlock());
}

Carried GraphBuilder::visitRegions(Operation *op,
                                   ArrayRef<CarriedSlot> changed) {
  const SmallVector<Token> before = llvm::map_to_vector(
      changed, [&](CarriedSlot carried) { return (*this)[carried.slot]; });
  auto fill = [&](ArrayRef<Token> tokens) {
    for (auto [carried, token] : llvm::zip_equal(changed, tokens))
      (*this)[carried.slot] = token;
  };
  auto sendTo = [&](ArrayRef<Token> tokens) {
    for (auto [carried, token] : llvm::zip_equal(changed, tokens))
      graph.send((*this)[carried.slot], token);
  };

  Carried carried;
  carried.results = graph.addCarried(before);
  if (isa<scf::IfOp>(op)) {
    for (Region &region : op->getRegions()) {
      fill(before);
      if (!region.empty())
        visit(region.front());
      sendTo(carried.results);
    }
  } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
    carried.arguments = carried.results;
    sendTo(carried.arguments);
    // A parallel slot starts each trip as it was before the loop, and the
    // carried token only collects the trips.
    for (auto [change, token] : llvm::zip_equal(changed, carried.arguments))
      if (!change.isParallel)
        (*this)[change.slot] = token;
    visit(*loop.getBody());
    for (auto [change, token] : llvm::zip_equal(changed, carried.arguments))
      if (Token &slot = (*this)[change.slot]; change.isParallel)
        slot = graph.addJoin({token, slot}, loop.getBody());
    sendTo(carried.arguments);
  } else {
    carried.arguments =
        std::exchange(carried.results, graph.addCarried(before));
    sendTo(carried.arguments);
    fill(carried.arguments);
    visit(op->getRegion(0).front());
    sendTo(carried.results);
    fill(carried.results);
    visit(op->getRegion(1).front());
    sendTo(carried.arguments);
  }
  fill(carried.results);
  return carried;
}

void GraphBuilder::visit(Block &block) {
  for (Operation &op : block) {
    if (isa<tile::AccessOpInterface>(op)) {
      visitAccess(&op);
    } else if (auto found = plan.carried.find(&op);
               found != plan.carried.end()) {
      Carried carried = visitRegions(&op, found->second);
      threading.carried[&op] = std::move(carried);
    }
  }
}

/// A join is made in its own block, just before the first op that needs it.
Value Writer::valueOf(Token token, Operation *user) {
  auto valueAt = [&](Token known) -> Value & {
    return values[llvm::to_underlying(known)];
  };
  SmallVector<Token> pending{token};
  while (!pending.empty()) {
    const Token next = pending.back();
    if (valueAt(next)) {
      pending.pop_back();
      continue;
    }
    const TokenGraph::Node &join = graph[next];
    llvm::copy_if(join.inputs, std::back_inserter(pending),
                  [&](Token input) { return !valueAt(input); });
    if (pending.back() != next)
      continue;
    builder.setInsertionPoint(join.block->findAncestorOpInBlock(*user));
    valueAt(next) = tile::JoinTokensOp::create(
        builder, user->getLoc(), root.getType(),
        llvm::map_to_vector(join.inputs,
                            [&](Token input) { return valueAt(input); }));
    ++counts.joins;
  }
  return valueAt(token);
}

/// Appends to `op` the input of each token that sender number `sender` gives.
void Writer::send(Operation *op, ArrayRef<Token> tokens, unsigned sender) {
  const SmallVector<Value> sent = llvm::map_to_vector(tokens, [&](Token token) {
    return valueOf(graph[token].inputs[sender], op);
  });
  op->insertOperands(op->getNumOperands(), sent);
}

/// The last of `holders` stand for `tokens` from here on.
void Writer::bind(ArrayRef<Token> tokens, ValueRange holders) {
  for (auto [token, value] :
       llvm::zip_equal(tokens, holders.take_back(tokens.size())))
    values[llvm::to_underlying(token)] = value;
}

void Writer::receive(Block &block, ArrayRef<Token> tokens) {
  for (size_t count = tokens.size(); count > 0; --count)
    block.addArgument(root.getType(), block.getParentOp()->getLoc());
  bind(tokens, block.getArguments());
  write(block);
}

void Writer::writeAccess(tile::AccessOpInterface access) {
  const Token done = threading.accesses.at(access);
  access.getAfterMutable().assign(valueOf(graph[done].inputs.front(), access));
  bind(done, appendResults(access, root.getType())->getResults());
  ++counts.accesses;
}

void Writer::writeRegions(Operation *op, const Carried &carried) {
  auto isLive = [&](Token token) { return graph[token].isLive; };
  const auto arguments = llvm::filter_to_vector(carried.arguments, isLive);
  const auto results = llvm::filter_to_vector(carried.results, isLive);
  counts.carried += std::max(arguments.size(), results.size());
  send(op, arguments, 0);
  if (!results.empty())
    op = appendResults(op, SmallVector<Type>(results.size(), root.getType()));

  Block &first = op->getRegion(0).front();
  receive(first, arguments);
  if (isa<scf::ForOp>(op)) {
    send(first.getTerminator(), arguments, 1);
    return bind(results, op->getResults());
  }
  send(first.getTerminator(), results, 0);

  Region &second = op->getRegion(1);
  if (second.empty()) {
    if (results.empty())
      return;
    builder.createBlock(&second);
    scf::YieldOp::create(builder, op->getLoc());
  }
  const bool isBranch = isa<scf::IfOp>(op);
  receive(second.front(), isBranch ? ArrayRef<Token>() : results);
  send(second.front().getTerminator(), isBranch ? results : arguments, 1);
  bind(results, op->getResults());
}

void Writer::write(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto access = dyn_cast<tile::AccessOpInterface>(op))
      writeAccess(access);
    else if (carriesTokens(&op) && threading.carried.contains(&op))
      writeRegions(&op, threading.carried.at(&op));
  }
}

TokenCounts memproof::threadTokens(FunctionOpInterface function,
                                   const Footprints &footprints,
                                   Remarks remarks) {
  if (!findOp(function, llvm::IsaPred<tile::AccessOpInterface>))
    return {};
  if (const std::optional<Obstacle> obstacle = findObstacle(function)) {
    remarks.leftAlone(function, "no tokens threaded", *obstacle);
    return {};
  }
  const OrderingPlan plan = planOrdering(function, footprints, remarks);
  Threading threading;
  GraphBuilder(plan, threading).visit(function.front());
  threading.graph.simplify();

  Writer writer(function, threading);
  writer.write(function.front());
  TokenCounts counts = writer.getCounts();
  counts.parallelStores = plan.parallelStores;
  return counts;
}
