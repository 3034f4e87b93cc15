// Each alias set has two slots: its last store, and all its accesses since. One
// more slot holds the last acquire. An access waits for some slots and updates
// others; a branch or a loop carries the slots that are updated inside it.

#include "passes/tokens/ThreadTokens.h"

#include "ir/tile/TileOps.h"
#include "passes/support/Results.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <map>
#include <set>

using namespace mlir;
using namespace memproof;

static bool carriesTokens(Operation *op) {
  return isa<scf::IfOp, scf::ForOp, scf::WhileOp>(op);
}

/// Some ops claim to be pure whatever their regions hold.
static bool holdsAccess(Operation *op) {
  return op
      ->walk([](tile::AccessOpInterface) { return WalkResult::interrupt(); })
      .wasInterrupted();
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
    if (isMemoryEffectFree(op) && !holdsAccess(op))
      return WalkResult::skip();
    obstacle = Obstacle{op, "may access memory, and takes no token"};
    return WalkResult::interrupt();
  });
  return obstacle;
}

namespace {

enum class SetId : uint32_t {};
enum class Slot : uint32_t {};

using Tokens = SmallVector<Value, 2>;

/// What an access does to the slots.
struct Ordering {
  SmallVector<Slot> awaited;
  /// Its token descends from all that these hold, and takes their place.
  SmallVector<Slot, 3> replaced;
  /// Its token joins those in here.
  std::optional<Slot> extended;
};

/// All that the rewrite needs from the alias sets, gathered before any op is
/// replaced.
class OrderingPlan {
public:
  OrderingPlan(FunctionOpInterface function, const AliasSets &aliases);

  bool empty() const { return setOf.empty(); }
  Ordering orderingOf(tile::AccessOpInterface access) const;

  /// The slots that are updated inside the branch or loop `op`.
  SmallVector<Slot> carriedBy(Operation *op) const {
    auto found = updatedIn.find(op);
    return found == updatedIn.end() ? SmallVector<Slot>()
                                    : llvm::to_vector(found->second);
  }

private:
  DenseMap<Operation *, SetId> setOf;
  /// For each set, those that it meets, itself included.
  std::map<SetId, SmallVector<SetId>> neighbours;
  DenseMap<Operation *, std::set<Slot>> updatedIn;
};

class Threader {
public:
  Threader(FunctionOpInterface function, const OrderingPlan &plan)
      : plan(plan), builder(function.getFunctionBody()),
        root(tile::MakeTokenOp::create(builder, function.getLoc())) {}

  void thread(Block &block);
  TokenCounts getCounts() const { return counts; }

private:
  void threadAccess(tile::AccessOpInterface access);
  void threadRegions(Operation *op, ArrayRef<Slot> carried);
  void passOn(Operation *op, ArrayRef<Slot> carried);
  void receive(ArrayRef<Slot> carried, ValueRange values);
  Value join(ArrayRef<Slot> joined, Operation *user);

  const OrderingPlan &plan;
  OpBuilder builder;
  Value root;
  std::map<Slot, Tokens> slots;
  /// For a token, some that it is known to descend from.
  DenseMap<Value, Tokens> ancestors;
  TokenCounts counts;
};

} // namespace

static constexpr Slot kLastAcquire{0};

static Slot lastStore(SetId set) {
  return Slot{(2 * static_cast<uint32_t>(set)) + 1};
}

static Slot accesses(SetId set) {
  return Slot{(2 * static_cast<uint32_t>(set)) + 2};
}

OrderingPlan::OrderingPlan(FunctionOpInterface function,
                           const AliasSets &aliases) {
  std::map<RootSet, SetId> ids;
  SmallVector<tile::AccessOpInterface> all;
  function.walk([&](tile::AccessOpInterface access) {
    const auto fresh = static_cast<SetId>(ids.size());
    setOf[access] =
        ids.try_emplace(aliases.rootsOf(access.getBase()), fresh).first->second;
    all.push_back(access);
  });
  for (const auto &[roots, id] : ids)
    for (const auto &[otherRoots, other] : ids)
      if (id == other || aliases.setsMeet(roots, otherRoots))
        neighbours[id].push_back(other);

  for (const tile::AccessOpInterface access : all) {
    const Ordering ordering = orderingOf(access);
    for (Operation *around = access->getParentOp(); around != function;
         around = around->getParentOp()) {
      std::set<Slot> &updated = updatedIn[around];
      updated.insert(ordering.replaced.begin(), ordering.replaced.end());
      if (ordering.extended)
        updated.insert(*ordering.extended);
    }
  }
}

Ordering OrderingPlan::orderingOf(tile::AccessOpInterface access) const {
  const SetId own = setOf.at(access);
  const bool writes = hasEffect<MemoryEffects::Write>(access);
  Ordering ordering;
  ordering.awaited.push_back(kLastAcquire);
  if (tile::releases(access.getMemoryOrdering())) {
    for (const SetId set : llvm::make_first_range(neighbours))
      ordering.awaited.push_back(accesses(set));
  } else {
    for (const SetId set : neighbours.at(own))
      ordering.awaited.push_back(writes ? accesses(set) : lastStore(set));
  }

  if (writes)
    ordering.replaced = {lastStore(own), accesses(own)};
  else
    ordering.extended = accesses(own);
  if (tile::acquires(access.getMemoryOrdering()))
    ordering.replaced.push_back(kLastAcquire);
  return ordering;
}

/// One token, made before `user`, that descends from all in the slots.
Value Threader::join(ArrayRef<Slot> joined, Operation *user) {
  llvm::SmallSetVector<Value, 4> tokens;
  for (const Slot slot : joined)
    tokens.insert_range(slots[slot]);
  DenseSet<Value> implied;
  for (const Value token : tokens)
    implied.insert_range(ancestors.lookup(token));
  tokens.remove_if([&](Value token) { return implied.contains(token); });

  if (tokens.size() <= 1)
    return tokens.empty() ? root : tokens.front();
  ++counts.joins;
  builder.setInsertionPoint(user);
  return tile::JoinTokensOp::create(builder, user->getLoc(), root.getType(),
                                    tokens.getArrayRef())
      .getToken();
}

void Threader::threadAccess(tile::AccessOpInterface access) {
  const Ordering ordering = plan.orderingOf(access);
  access.getAfterMutable().assign(join(ordering.awaited, access));
  const Value done = appendResults(access, root.getType())->getResults().back();
  ++counts.accesses;

  for (const Slot slot : ordering.awaited)
    llvm::append_range(ancestors[done], slots[slot]);
  for (const Slot slot : ordering.replaced)
    slots[slot] = {done};
  if (ordering.extended)
    slots[*ordering.extended].push_back(done);
}

/// Appends one token per carried slot to the operands of `op`.
void Threader::passOn(Operation *op, ArrayRef<Slot> carried) {
  for (const Slot slot : carried)
    op->insertOperands(op->getNumOperands(), join(slot, op));
}

/// Fills the carried slots from the last of `values`.
void Threader::receive(ArrayRef<Slot> carried, ValueRange values) {
  for (auto [slot, token] :
       llvm::zip_equal(carried, values.take_back(carried.size())))
    slots[slot] = {token};
}

void Threader::threadRegions(Operation *op, ArrayRef<Slot> carried) {
  const bool isLoop = !isa<scf::IfOp>(op);
  if (isLoop) {
    passOn(op, carried);
  } else if (Region &otherwise = op->getRegion(1); otherwise.empty()) {
    builder.createBlock(&otherwise);
    scf::YieldOp::create(builder, op->getLoc());
  }
  const SmallVector<Type> types(carried.size(), root.getType());
  op = appendResults(op, types);
  counts.carried += carried.size();

  const SmallVector<Tokens> before =
      llvm::map_to_vector(carried, [&](Slot slot) { return slots[slot]; });
  for (Region &region : op->getRegions()) {
    Block &block = region.front();
    if (isLoop) {
      block.addArguments(types,
                         SmallVector<Location>(types.size(), op->getLoc()));
      receive(carried, block.getArguments());
    } else {
      for (auto [slot, tokens] : llvm::zip_equal(carried, before))
        slots[slot] = tokens;
    }
    thread(block);
    passOn(block.getTerminator(), carried);
  }
  receive(carried, op->getResults());
}

void Threader::thread(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto access = dyn_cast<tile::AccessOpInterface>(op)) {
      threadAccess(access);
    } else if (carriesTokens(&op)) {
      const SmallVector<Slot> carried = plan.carriedBy(&op);
      if (!carried.empty())
        threadRegions(&op, carried);
    }
  }
}

TokenCounts memproof::threadTokens(FunctionOpInterface function,
                                   const AliasSets &aliases, Remarks remarks) {
  const OrderingPlan plan(function, aliases);
  if (plan.empty())
    return {};
  if (const std::optional<Obstacle> obstacle = findObstacle(function)) {
    remarks.leftAlone(function, "no tokens threaded", *obstacle);
    return {};
  }
  Threader threader(function, plan);
  threader.thread(function.front());
  return threader.getCounts();
}
