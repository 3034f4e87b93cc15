#include "oracle/kernel/Placement.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using Values = llvm::ArrayRef<Reg>;

namespace {

/// What needs memory if what else does. Its nodes are the tiles, then the Maps.
class Needs {
public:
  explicit Needs(const Kernel &kernel)
      : kernel(kernel), isFixed(kernel.values.size()) {
    visit(kernel.body);
    for (const Operand &result : kernel.results)
      if (result.type.isMemRef())
        seed(result.scalars);
  }

  struct MapInfo {
    const ops::Map *op;
    LocationId location;
    /// With those of the Maps inside, and the statements at all points.
    uint64_t points = 0, cost = 0;
  };

  const Kernel &kernel;
  std::vector<MapInfo> maps;
  std::vector<uint32_t> seeds;
  std::vector<std::pair<uint32_t, uint32_t>> edges;

private:
  uint32_t nodeOf(Reg tile) const { return kernel.infoOf(tile).tile; }
  uint32_t nodeOfMap(size_t index) const { return kernel.tiles.size() + index; }

  void seed(Values values) {
    for (const Reg value : values)
      if (kernel.isTile(value))
        seeds.push_back(nodeOf(value));
  }
  void link(uint32_t x, uint32_t y) {
    edges.emplace_back(x, y);
    edges.emplace_back(y, x);
  }
  void link(Values from, Values to) {
    for (auto [x, y] : llvm::zip(from, to))
      if (kernel.isTile(x))
        link(nodeOf(x), nodeOf(y));
  }

  /// Whether they are constants once the Maps around are unrolled.
  bool areFixed(Values values) const {
    return llvm::all_of(values, [&](Reg value) {
      return kernel.known(value) || isFixed[static_cast<uint32_t>(value)];
    });
  }
  void fix(Reg value) { isFixed.set(static_cast<uint32_t>(value)); }

  void visit(const Region &region) {
    for (const Statement &statement : region.statements) {
      location = statement.site.location;
      // The branches and loops in a region of the source must stay one each.
      if (!open.empty() && maps[open.back()].location != location)
        seeds.push_back(nodeOfMap(open.back()));
      statement.visit([&](const auto &op) { visit(op); });
    }
    cost = llvm::SaturatingAdd<uint64_t>(cost, region.statements.size());
  }

  void visit(const ops::Simple &op) {
    if (op.code == Opcode::Refine)
      link(op.a, op.result);
    else if (!open.empty() &&
             (op.code == Opcode::Compute || op.code == Opcode::Select) &&
             areFixed({op.a, op.b, op.c}))
      fix(op.result);
  }

  void visit(const ops::Map &op) {
    const size_t index = maps.size();
    maps.push_back({&op, location});
    for (const Reg tile : op.tiles)
      link(nodeOfMap(index), nodeOf(tile));
    for (const Reg value :
         Values(op.body.arguments).take_front(op.sizes.size()))
      fix(value);
    const uint64_t outerCost = std::exchange(cost, 0),
                   outerPoints = std::exchange(innerPoints, 1);
    open.push_back(index);
    visit(op.body);
    open.pop_back();
    const uint64_t own = kernel.pointsIn(op.sizes).value_or(UINT64_MAX);
    MapInfo &info = maps[index];
    info.points = llvm::SaturatingMultiply(own, innerPoints);
    info.cost = llvm::SaturatingMultiply(own, cost);
    cost = llvm::SaturatingAdd(outerCost, info.cost);
    innerPoints = std::max(outerPoints, info.points);
  }

  void visit(const ops::Extract &op) {
    // Past this, a chain of selects costs more than a load.
    constexpr uint64_t kMostChoices = 64;
    for (const size_t index : open)
      if (const Values arguments = maps[index].op->body.arguments;
          !arguments.empty() && op.tile < arguments.front())
        edges.emplace_back(nodeOfMap(index), nodeOf(op.tile));
    if (areFixed(op.indices)) {
      if (areFixed(op.tile))
        fix(op.result);
    } else if (innermostLoop == location ||
               kernel.pointsIn(kernel.typeOf(op.tile).sizes) > kMostChoices) {
      seed(op.tile);
    }
  }

  void visit(const ops::Constant &op) {
    if (!op.cells.empty())
      fix(op.result);
  }
  void visit(const ops::Reshape &op) { link(op.tile, op.result); }
  void visit(const ops::Slice &op) { seed({op.tile, op.result}); }
  void visit(const ops::Read &op) { seed(op.result); }
  void visit(const ops::Adopt &op) { seed(op.result); }
  void visit(const ops::Write &op) { seed(op.tile); }
  void visit(const ops::Discard &op) { seed(op.tile); }
  void visit(const ops::Update &op) {
    for (const ops::Update::Target &target : op.targets)
      seed({target.tile, target.result});
    visit(op.body);
  }

  template <typename OpT>
  void visit(const OpT &op) {
    const llvm::SaveAndRestore outer(innermostLoop);
    if constexpr (llvm::is_one_of<OpT, ops::For, ops::Fork>::value)
      innermostLoop = location;
    forEachRegion(op, [&](const Region &region) { visit(region); });
    forEachFlow(op, [&](Values from, Values to) { link(from, to); });
  }

  llvm::BitVector isFixed;
  llvm::SmallVector<size_t> open;
  LocationId location{};
  /// An op that loops over a tile itself, as a linalg op does, reads it often.
  std::optional<LocationId> innermostLoop;
  /// Of the body of the innermost Map, so far.
  uint64_t cost = 0, innerPoints = 1;
};

} // namespace

/// The largest limit up to `most` that keeps the unrolled code small.
static uint64_t limitFor(const Needs &needs, uint64_t most) {
  constexpr uint64_t kMostCost = kMostInstructions / 2, kLeast = 16;
  auto costAt = [&](uint64_t limit) {
    uint64_t cost = 0;
    for (const Needs::MapInfo &map : needs.maps)
      cost += map.points <= limit ? map.cost : 0;
    return cost;
  };
  while (most > kLeast && costAt(most) > kMostCost)
    most /= 4;
  return most;
}

Placement::Placement(const Kernel &kernel, uint64_t mostUnrolled)
    : hasBuffer(kernel.tiles.size()) {
  Needs needs(kernel);
  const uint64_t limit = limitFor(needs, mostUnrolled);
  std::vector<uint32_t> &work = needs.seeds;
  for (auto [index, type] : llvm::enumerate(kernel.tiles))
    if (kernel.pointsIn(type.sizes).value_or(UINT64_MAX) > limit)
      work.push_back(index);
  const size_t tiles = kernel.tiles.size();
  for (auto [index, map] : llvm::enumerate(needs.maps))
    if (map.points > limit)
      work.push_back(tiles + index);
  if (work.empty())
    return;

  llvm::sort(needs.edges);
  hasBuffer.resize(tiles + needs.maps.size());
  while (!work.empty()) {
    const uint32_t node = work.back();
    work.pop_back();
    if (hasBuffer[node])
      continue;
    hasBuffer.set(node);
    if (node >= tiles)
      loops.insert(needs.maps[node - tiles].op);
    for (auto edge = llvm::lower_bound(needs.edges, std::pair(node, 0U));
         edge != needs.edges.end() && edge->first == node; ++edge)
      work.push_back(edge->second);
  }
  hasBuffer.resize(tiles);
}
