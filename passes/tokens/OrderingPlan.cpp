#include "passes/tokens/OrderingPlan.h"

#include "passes/tokens/BoxTree.h"

#include "llvm/ADT/BitVector.h"

using namespace mlir;
using namespace memproof;

using Group = uint32_t;

static constexpr Slot kAcquires{0};
static constexpr Group kEverything = 1;

static Slot writesOf(Group group) { return Slot{2 * group}; }
static Slot accessesOf(Group group) { return Slot{(2 * group) + 1}; }

namespace {

struct TileAccess {
  tile::AccessOpInterface op;
  RootSet roots;
  Box box;
  bool writes;
};

/// The groups of one root: one per node of its tree.
struct Memory {
  BoxTree tree;
  Group firstGroup;
  /// The other roots that it meets and that are accessed, the universe too.
  RootSet neighbours = {};
};

class OrderingPlanner {
public:
  OrderingPlanner(FunctionOpInterface function, const Footprints &footprints,
                  Remarks remarks);

  OrderingPlan run() &&;

private:
  void groupAccesses();
  SmallVector<Group> conflictingGroups(const TileAccess &access) const;
  Ordering orderingOf(const TileAccess &access) const;
  void dropUnawaitedSlots();
  DenseSet<Root> findParallelRoots(scf::ForOp loop,
                                   ArrayRef<const TileAccess *> inside);
  void planRegions(Operation *op, ArrayRef<const TileAccess *> inside);

  Operation *function;
  const Footprints &footprints;
  Remarks remarks;
  std::vector<TileAccess> accesses;
  llvm::MapVector<Root, Memory> memories;
  /// By group.
  SmallVector<Root> owners{kUniverse, kUniverse};
  OrderingPlan plan;
};

} // namespace

OrderingPlanner::OrderingPlanner(FunctionOpInterface function,
                                 const Footprints &footprints, Remarks remarks)
    : function(function), footprints(footprints), remarks(remarks) {
  function.walk([&](tile::AccessOpInterface op) {
    TileAccess access{
        op, footprints.getAliases().rootsOf(op.getBase()), footprints.boxOf(op),
        hasEffect<MemoryEffects::Write>(op) && !isa<tile::AtomicLoadOp>(op)};
    if (llvm::is_contained(access.roots, kUniverse))
      access.roots = {kUniverse};
    accesses.push_back(std::move(access));
  });
}

void OrderingPlanner::groupAccesses() {
  llvm::MapVector<Root, SmallVector<Box, 1>> boxes;
  for (const TileAccess &access : accesses)
    for (const Root root : access.roots)
      boxes[root].push_back(access.box);
  for (auto &[root, own] : boxes) {
    Memory memory{BoxTree(std::move(own)), static_cast<Group>(owners.size())};
    owners.append(memory.tree.size(), root);
    RootSet meeting = footprints.getAliases().rootsMeeting(root);
    meeting.push_back(kUniverse);
    for (const Root other : meeting)
      if (other != root && boxes.contains(other))
        memory.neighbours.push_back(other);
    memories.try_emplace(root, std::move(memory));
  }
  plan.slotCount = 2 * owners.size();
}

/// Groups that hold the accesses whose bytes may be those of `access`.
SmallVector<Group>
OrderingPlanner::conflictingGroups(const TileAccess &access) const {
  if (llvm::is_contained(access.roots, kUniverse))
    return {kEverything};
  SmallVector<Group> groups;
  for (const Root root : access.roots) {
    const Memory &memory = memories.find(root)->second;
    memory.tree.forEachMeeting(access.box, [&](unsigned node) {
      groups.push_back(memory.firstGroup + node);
    });
    for (const Root other : memory.neighbours)
      groups.push_back(memories.find(other)->second.firstGroup);
  }
  return groups;
}

Ordering OrderingPlanner::orderingOf(const TileAccess &access) const {
  tile::AccessOpInterface op = access.op;
  const SmallVector<Group> awaited = tile::releases(op.getMemoryOrdering())
                                         ? SmallVector<Group>{kEverything}
                                         : conflictingGroups(access);
  Ordering ordering;
  ordering.awaited.push_back(kAcquires);
  for (const Group group : awaited)
    ordering.awaited.push_back(access.writes ? accessesOf(group)
                                             : writesOf(group));

  auto enter = [&](Group group) {
    if (!access.writes)
      return ordering.extended.push_back(accessesOf(group));
    (llvm::is_contained(awaited, group) ? ordering.replaced : ordering.extended)
        .append({writesOf(group), accessesOf(group)});
  };
  enter(kEverything);
  for (const Root root : access.roots) {
    const Memory &memory = memories.find(root)->second;
    memory.tree.forEachHolding(
        access.box, [&](unsigned node) { enter(memory.firstGroup + node); });
  }
  if (tile::acquires(op.getMemoryOrdering()))
    ordering.replaced.push_back(kAcquires);
  return ordering;
}

void OrderingPlanner::dropUnawaitedSlots() {
  llvm::BitVector isAwaited(plan.slotCount);
  for (const Ordering &ordering : llvm::make_second_range(plan.orderings))
    for (const Slot slot : ordering.awaited)
      isAwaited.set(llvm::to_underlying(slot));
  auto isIdle = [&](Slot slot) {
    return !isAwaited.test(llvm::to_underlying(slot));
  };
  for (Ordering &ordering : llvm::make_second_range(plan.orderings)) {
    llvm::erase_if(ordering.replaced, isIdle);
    llvm::erase_if(ordering.extended, isIdle);
  }
}

/// The roots that `loop` writes, and where no iteration meets another.
DenseSet<Root>
OrderingPlanner::findParallelRoots(scf::ForOp loop,
                                   ArrayRef<const TileAccess *> inside) {
  DenseMap<Root, SmallVector<tile::AccessOpInterface, 2>> touching;
  for (const TileAccess *access : inside)
    for (const Root root : access->roots)
      touching[root].push_back(access->op);

  auto findOverlap = [&](Root root) -> std::optional<Obstacle> {
    if (auto found = touching.find(kUniverse); found != touching.end())
      return Obstacle{found->second.front(), "may touch any memory"};
    SmallVector<tile::AccessOpInterface> meeting(ArrayRef(touching.at(root)));
    for (const Root other : memories.find(root)->second.neighbours)
      if (auto found = touching.find(other); found != touching.end())
        llvm::append_range(meeting, found->second);
    return footprints.findCarriedOverlap(loop, meeting);
  };

  DenseMap<Root, std::optional<Obstacle>> overlaps;
  DenseSet<Root> parallel;
  for (const TileAccess *access : inside) {
    if (!access->writes)
      continue;
    std::optional<Obstacle> obstacle;
    for (const Root root : access->roots) {
      auto [known, isNew] = overlaps.try_emplace(root);
      if (isNew)
        known->second = findOverlap(root);
      if (known->second)
        obstacle = known->second;
      else
        parallel.insert(root);
    }
    tile::AccessOpInterface op = access->op;
    if (op->getParentOfType<scf::ForOp>() != loop ||
        op.getMemoryOrdering() != tile::Ordering::Relaxed)
      continue;
    if (obstacle)
      remarks.leftAlone(op, "ordered across iterations", *obstacle);
    else
      ++plan.parallelStores;
  }
  return parallel;
}

void OrderingPlanner::planRegions(Operation *op,
                                  ArrayRef<const TileAccess *> inside) {
  SmallVector<Slot> changed;
  for (const TileAccess *access : inside) {
    const Ordering &ordering = plan.orderings.at(access->op);
    llvm::append_range(changed, ordering.replaced);
    llvm::append_range(changed, ordering.extended);
  }
  llvm::sort(changed);
  changed.erase(llvm::unique(changed), changed.end());

  DenseSet<Root> parallel;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    parallel = findParallelRoots(loop, inside);
  SmallVector<CarriedSlot> &carried = plan.carried[op];
  for (const Slot slot : changed)
    carried.push_back(
        {slot, parallel.contains(owners[llvm::to_underlying(slot) / 2])});
}

OrderingPlan OrderingPlanner::run() && {
  groupAccesses();
  llvm::MapVector<Operation *, SmallVector<const TileAccess *>> nested;
  for (const TileAccess &access : accesses) {
    plan.orderings[access.op] = orderingOf(access);
    for (Operation *around = access.op->getParentOp(); around != function;
         around = around->getParentOp())
      nested[around].push_back(&access);
  }
  dropUnawaitedSlots();
  for (const auto &[op, inside] : nested)
    planRegions(op, inside);
  return std::move(plan);
}

OrderingPlan memproof::planOrdering(FunctionOpInterface function,
                                    const Footprints &footprints,
                                    Remarks remarks) {
  return OrderingPlanner(function, footprints, remarks).run();
}
