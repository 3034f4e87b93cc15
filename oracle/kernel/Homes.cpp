#include "oracle/kernel/Homes.h"

#include "oracle/kernel/Home.h"
#include "oracle/kernel/TileUses.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using Place = TileUses::Place;
using Values = llvm::ArrayRef<Reg>;

static void findLeases(const Region &region, Regs &leased) {
  for (const Statement &statement : region.statements)
    statement.visit([&]<typename OpT>(const OpT &op) {
      if constexpr (std::is_same_v<OpT, ops::Read>)
        if (op.lease)
          leased.push_back(op.result);
      forEachRegion(op, [&](const Region &each) { findLeases(each, leased); });
    });
}

namespace {

class Expander {
public:
  Expander(Builder &b, const HomeRules &rules)
      : b(b), kernel(b.kernel), rules(rules), uses(kernel),
        h(b, rules.distrusts || rules.faultsOnChange) {
    Regs leased;
    findLeases(kernel.body, leased);
    for (const Reg tile : leased)
      families.insert(uses.familyOf(tile));
    kernel.hasHomes |= !leased.empty();
  }

  std::optional<Unsupported> run() {
    rewrite(kernel.body, [&] {
      b.site = {kernel.exit};
      for (Operand &result : kernel.results)
        settle(result.scalars);
    });
    return failure;
  }

private:
  /// Appends the op that is being expanded.
  using Keep = llvm::function_ref<void()>;

  void rewrite(Region &region, llvm::function_ref<void()> atEnd) {
    const llvm::SaveAndRestore site(b.site);
    const Site own = b.site;
    std::vector<Statement> statements = std::move(region.statements);
    auto body = [&] {
      for (Statement &statement : statements) {
        b.site = statement.site;
        statement.visit([&](auto &op) {
          expand(op, [&] { b.append(std::move(statement)); });
        });
      }
      b.site = own;
      atEnd();
      return Regs{};
    };
    region.statements = b.region({}, body).statements;
    // They are out of sight now.
    while (!holders.empty() && holders.back().second == &region)
      holders.pop_back();
  }

  void rewriteInside(Region &region, bool takesHomes,
                     llvm::function_ref<void()> atEnd) {
    const llvm::SaveAndRestore<const Region *> inside(current, &region);
    if (takesHomes)
      receive(region.arguments);
    rewrite(region, atEnd);
  }

  std::optional<Home> homeOf(Reg tile) const {
    const auto found = homes.find(tile);
    return found == homes.end() ? std::nullopt : std::optional(found->second);
  }

  void hold(Reg tile, Home home) {
    homes[tile] = std::move(home);
    holders.emplace_back(tile, current);
  }

  /// Makes tiles read now what they would, and takes their homes away.
  void settle(llvm::MutableArrayRef<Reg> values) {
    for (Reg &value : values)
      if (const std::optional<Home> home = homeOf(value))
        value = h.settle(*home, value, home->isThere);
  }

  bool isInPlace(Reg tile, const Home &home, const Place &writer) {
    return !b.isFalse(home.updatesInPlace) && home.depth == depth &&
           (rules.distrusts || !uses.isReadAfter(tile, writer));
  }

  // Rule 5, and the start of all others.

  void expand(ops::Read &op, Keep keep) {
    keep();
    if (!op.lease)
      return;
    const ops::Lease &lease = *op.lease;
    const bool isUsed = uses.isUsed(op.result),
               hasWriter = uses.mayBeWritten(op.result),
               isSuspect = isUsed && rules.distrusts;
    // Only `restrict` says that the tile's own writers are all there are.
    bool isGivenUp = lease.isWritable && !lease.isRestrict;
    if (lease.isWritable && lease.isRestrict) {
      const size_t rank = kernel.writtenTensors.size();
      isGivenUp = isSuspect &&
                  (rank >= rules.unwritten.size() || !rules.unwritten[rank]);
      kernel.writtenTensors.push_back(hasWriter);
    }
    const bool isWritten = isGivenUp || (lease.isWritable && hasWriter);
    if (lease.isRestrict && isUsed)
      requireApartFromOthers(op, lease.root, isWritten || isSuspect);
    const Home home{
        op.from, b.truth(true), b.truth(isWritten), b.truth(isWritten),
        depth,   op.from,       lease.root};
    hold(op.result, home);
    if (isGivenUp)
      h.clobber(home, std::nullopt);
  }

  /// Two tiles in one buffer would each take the other's poison for their own.
  void requireApartFromOthers(const ops::Read &op, std::optional<Reg> root,
                              bool isWritten) {
    const Place place = uses.placeOf(op);
    for (const Reg holder : llvm::make_first_range(holders)) {
      const Home other = homes.at(holder);
      // Threads would race if each wrote a buffer from outside.
      if (!isWritten && (b.isFalse(other.isWritable) ||
                         !uses.mayBeWritten(holder) || other.depth != depth))
        continue;
      if (b.areDistinct(root, other.root) ||
          (root && allocated.lookup(*root) > uses.positionOf(holder)) ||
          !uses.isLiveAt(holder, place, /*followsUpdates=*/true))
        continue;
      if (kernel.typeOf(holder).isVariable && !failure)
        failure = {kernel[b.site.location],
                   "a writable restrict tensor beside one from another block"};
      const bool isRead = isWritten && uses.isLiveAt(holder, place, false);
      b.when(isRead ? other.isThere : h.onlyIf(other.isThere, other.isWritable),
             [&] {
               if (isWritten)
                 h.requireApart(op.from, other.view);
               else
                 h.requireApart(other.view, op.from);
             });
    }
  }

  void expand(ops::Allocate &op, Keep keep) {
    allocated[op.allocation.object] = uses.placeOf(op).begin;
    keep();
  }

  // Rule 1.

  void expand(ops::Slice &op, Keep keep) {
    keep();
    if (std::optional<Home> home = homeOf(op.tile)) {
      home->view = b.windowOf(home->view, op.window);
      homes[op.result] = *home;
    }
  }

  void expand(ops::Reshape &op, Keep keep) {
    if (std::optional<Home> home = homeOf(op.tile)) {
      View &view = home->view;
      Reg stays = home->isThere;
      for (auto [size, stride, dense] :
           llvm::zip(view.sizes, view.strides, b.rowMajorStrides(view.sizes)))
        if (stride != dense)
          stays = h.onlyIf(stays, b.either(b.equal(stride, dense),
                                           b.equal(size, b.index(1))));
      if (stays != home->isThere)
        op.tile =
            h.settle(*home, op.tile, h.onlyIf(home->isThere, b.negate(stays)));
      home->isThere = stays;
      view.sizes = b.sizesOf(op.result);
      view.strides = b.rowMajorStrides(view.sizes);
      homes[op.result] = *home;
    }
    keep();
  }

  void expand(ops::Simple &op, Keep keep) {
    if (const std::optional<Home> home = homeOf(op.a))
      hold(op.result, *home);
    keep();
  }

  bool carriesHome(Reg value) const {
    return kernel.isTile(value) && families.contains(uses.familyOf(value));
  }

  /// Adds to `values`, which an op or a region defines, the homes that come in.
  void receive(Regs &values) {
    for (const Reg value : Regs(values))
      if (carriesHome(value)) {
        const Home home = h.declare(value, depth);
        values.append(h.slots(home, value));
        hold(value, home);
      }
  }

  /// Adds their homes to `values`, which become the arguments `carried` of a
  /// loop if there are any.
  void send(Regs &values, const Place &place, Values carried = {}) {
    for (size_t index = 0, count = values.size(); index < count; ++index) {
      Reg &tile = values[index];
      if (!carriesHome(tile))
        continue;
      // A loop counts as writing what it starts from, unless a pass removes it.
      const bool updates = !carried.empty() && !rules.distrusts &&
                           !kernel.typeOf(carried[index]).isVariable;
      const std::optional<Home> home = handOver(tile, place, updates);
      values.append(h.slots(home, tile));
    }
  }

  std::optional<Home> handOver(Reg &tile, const Place &place, bool updates) {
    std::optional<Home> home = homeOf(tile);
    if (!home)
      return std::nullopt;
    const bool mayStay = isInPlace(tile, *home, place);
    if (home->depth != depth || (updates && !mayStay)) {
      settle(tile);
      return std::nullopt;
    }
    // Bufferization may copy it here.
    if (rules.distrusts)
      settle(tile);
    if (!mayStay)
      home->updatesInPlace = b.truth(false);
    if (updates) {
      tile = h.settle(*home, tile, isCopied(*home));
      home->isThere = h.mayWrite(*home);
    }
    return home;
  }

  Reg isCopied(const Home &home) {
    return h.onlyIf(home.isThere, b.negate(home.updatesInPlace));
  }

  void rewritePassing(Region &region) {
    rewriteInside(region, /*takesHomes=*/true,
                  [&] { send(region.yields, uses.placeOf(region)); });
  }

  /// An If, a For or a While.
  template <typename OpT>
    requires llvm::is_one_of<OpT, ops::If, ops::For, ops::While>::value
  void expand(OpT &op, Keep keep) {
    if constexpr (std::is_same_v<OpT, ops::For>)
      send(op.initial, uses.placeOf(op), op.body.arguments);
    else if constexpr (std::is_same_v<OpT, ops::While>)
      send(op.initial, uses.placeOf(op), op.test.arguments);
    forEachRegion(op, [&](Region &region) { rewritePassing(region); });
    receive(op.results);
    keep();
  }

  void expand(ops::Fork &op, Keep keep) {
    settle(op.initial);
    const llvm::SaveAndRestore inside(depth, depth + 1);
    forEachRegion(op, [&](Region &region) {
      rewriteInside(region, false, [&] { settle(region.yields); });
    });
    keep();
  }

  // Rule 2.

  /// Makes `result`, which the op loads from `cell`, what that reads as.
  void read(const Home &home, const CellRef &cell, Reg &result, Keep keep) {
    const Reg checked = std::exchange(result, b.newLike(result));
    keep();
    b.define(checked, h.read(home, cell, result));
  }

  void expand(ops::Extract &op, Keep keep) {
    const std::optional<Home> home = homeOf(op.tile);
    if (!home)
      return keep();
    CellRef cell = b.cell(home->view, op.indices);
    cell.mask = op.mask;
    read(*home, cell, op.result, keep);
  }

  void expand(ops::RequireUnchanged &op, Keep) {
    if (const std::optional<Home> home = homeOf(op.tile))
      h.requireUnchanged(*home, op.seen);
  }

  void expand(ops::Call &op, Keep keep) {
    for (Operand &argument : op.call.arguments)
      settle(argument.scalars);
    keep();
  }

  void expand(ops::Write &op, Keep keep) {
    const Reg tile = op.tile;
    const std::optional<Home> home = homeOf(tile);
    settle(op.tile);
    const Home *updated = homeOfBuffer(op.to);
    if (home && op.materialization && !updated) {
      // The copy from its home must not overlap.
      if (home->buffer != op.to &&
          !b.areDistinct(home->root, op.materialization->root))
        b.when(home->isThere, [&] { b.copy(home->view, op.to); });
      if (home->buffer == op.to && !rules.distrusts &&
          (rules.keepsWriteBacks || uses.isPassedOn(tile)))
        homes[tile].updatesInPlace = b.truth(false);
    }
    keep();
    if (!updated)
      return;
    // A materialization promises what it leaves there.
    if (op.materialization && !rules.distrusts)
      b.when(h.mayWrite(*updated), [&] { b.write(op.tile, updated->view); });
    else
      h.clobber(*updated, isWhole(op.to, *updated) ? op.window : std::nullopt);
  }

  // Rules 3 and 4.

  const Home *homeOfBuffer(const View &view) const {
    const auto found = buffers.find(view.object);
    return found == buffers.end() ? nullptr : &found->second;
  }

  /// Whether `view` of the buffer of an update has the indices of the tile.
  bool isWhole(const View &view, const Home &home) const {
    return view.sizes == home.view.sizes && kernel.known(view.offset) == 0;
  }

  void expand(ops::Load &op, Keep keep) {
    const Home *home = homeOfBuffer(op.cell.view);
    if (home && isWhole(op.cell.view, *home))
      read(*home, op.cell, op.result, keep);
    else
      keep();
  }

  void expand(ops::Store &op, Keep keep) {
    keep();
    if (const Home *home = homeOfBuffer(op.cell.view))
      h.clobber(*home, op.cell);
  }

  using Homes = llvm::SmallVector<std::pair<Reg, Home>>;

  /// Bufferization copies the earlier slices of `updated` that its update
  /// reads, so they cannot race with that. They lose their homes, which go to
  /// `copied`.
  void copyCaptured(Reg updated, const Place &update, Homes &copied) {
    const size_t first = copied.size();
    for (const auto &[tile, home] : homes)
      if (tile != updated && uses.familyOf(tile) == uses.familyOf(updated) &&
          uses.isCaptured(tile, update))
        copied.emplace_back(tile, home);
    for (const auto &[tile, home] : llvm::drop_begin(copied, first)) {
      h.requireUnchanged(home, tile);
      homes.erase(tile);
    }
  }

  void expand(ops::Update &op, Keep keep) {
    using Extent = ops::Update::Extent;
    Homes copied;
    for (auto [target, object] : llvm::zip(op.targets, op.body.arguments)) {
      std::optional<Home> home = homeOf(target.tile);
      if (!home)
        continue;
      const Reg old = target.tile;
      const bool staysHome = isInPlace(target.tile, *home, uses.placeOf(op));
      // Its own poison would hide an earlier change.
      if (rules.distrusts || target.extent == Extent::All ||
          (!staysHome && target.extent != Extent::AllBlindly))
        settle(target.tile);
      else if (target.extent != Extent::AllBlindly)
        target.tile = h.settle(*home, target.tile, isCopied(*home));
      if (!staysHome)
        continue;
      home->isThere = h.mayWrite(*home);
      copyCaptured(old, uses.placeOf(op), copied);
      homes[target.result] = buffers[object] = *home;
    }
    rewriteInside(op.body, false, [] {});
    homes.insert_range(copied);
    keep();
  }

  void expand(ops::Overwrite &op, Keep) {
    std::optional<Home> home = homeOf(op.old);
    if (home && rules.distrusts)
      h.requireUnchanged(*home, op.old);
    if (home && isInPlace(op.old, *home, uses.placeOf(op))) {
      h.clobber(*home, std::nullopt);
      home->isThere = h.mayWrite(*home);
      if (op.value)
        homes[op.result] = *home;
    }
    // An update that does nothing takes its buffer over.
    if (op.value)
      b.append(ops::Update{{{op.result, *op.value, ops::Update::Extent::All}},
                           {{b.newScalar()}, {}, {}}});
  }

  template <typename OpT>
  void expand(OpT &op, Keep keep) {
    forEachRegion(op,
                  [&](Region &region) { rewriteInside(region, false, [] {}); });
    keep();
  }

  Builder &b;
  Kernel &kernel;
  const HomeRules &rules;
  const TileUses uses;
  HomeBuilder h;
  /// Those in which some tile has a home.
  llvm::DenseSet<unsigned> families;

  /// By tile, and by the object of the buffer of an update in place.
  llvm::DenseMap<Reg, Home> homes, buffers;
  /// The tiles in sight that have a home and are no view or update of another,
  /// with their regions.
  llvm::SmallVector<std::pair<Reg, const Region *>> holders;
  /// Where each allocation so far was made, by its object.
  llvm::DenseMap<Reg, uint32_t> allocated;
  const Region *current = &kernel.body;
  unsigned depth = 0;
  std::optional<Unsupported> failure;
};

} // namespace

std::optional<Unsupported>
memproof::oracle::expandHomes(Builder &builder, const HomeRules &rules) {
  return Expander(builder, rules).run();
}
