#include "oracle/kernel/TileUses.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using Values = llvm::ArrayRef<Reg>;

class TileUses::Collector {
public:
  explicit Collector(TileUses &uses) : all(uses), kernel(uses.kernel) {}

  void run() {
    all.scopes.emplace_back();
    statements(kernel.body);
    here = all.places[&kernel.body] = {++position, position, 0, true};
    isUnused = false;
    for (const Operand &result : kernel.results)
      add(result.scalars, Kind::Result);
    all.scopes.front().end = all.scopes.front().opEnd = position;
  }

private:
  using Kind = Use::Kind;

  Info &infoOf(Reg tile) { return all.infos[all.indexOf(tile)]; }

  void define(Values values) {
    for (const Reg value : values)
      if (kernel.isTile(value))
        infoOf(value).defined = {position, position, scope};
  }

  void add(Reg tile, Use use) {
    if (!kernel.isTile(tile))
      return;
    use.place = here;
    use.isUnused = isUnused;
    infoOf(tile).uses.push_back(use);
    // Freeing a tensor frees whichever buffer it lies in by then.
    if (use.kind == Kind::Discard)
      return;
    Info &host = infoOf(infoOf(tile).host.value_or(tile));
    host.usesAtLast = host.lastUse == here.begin ? host.usesAtLast + 1 : 1;
    host.lastUse = here.begin;
  }
  void add(Values values, Kind kind) {
    for (const Reg value : values)
      add(value, {kind, {}});
  }

  void relate(Reg x, Reg y) {
    all.families.join(all.indexOf(x), all.indexOf(y));
  }

  void alias(Reg tile, Reg result, Kind kind) {
    add(tile, {kind, {}, false, result});
    define(result);
    relate(tile, result);
    Info &info = infoOf(result);
    info.host = infoOf(tile).host.value_or(tile);
    info.isOwner = false;
    if (kind == Kind::View)
      info.whole = tile;
  }

  void statements(const Region &region) {
    for (const Statement &statement : region.statements)
      statement.visit([&](const auto &op) { visit(op, statement.site); });
  }

  void visit(const ops::Simple &op, Site site) {
    here = {++position, position, scope};
    isUnused = site.isUnused;
    if (kernel.isTile(op.result))
      alias(op.a, op.result, Kind::Rename);
  }

  template <typename OpT>
  void visit(const OpT &op, Site site) {
    Place own = here = {++position, position, scope};
    isUnused = site.isUnused;
    if constexpr (std::is_same_v<OpT, ops::Discard>)
      all.discards.emplace_back(op.tile, here, site.location);
    operands(op);
    llvm::SmallVector<uint32_t, 2> inner;
    forEachRegion(op, [&](const Region &region) {
      constexpr bool isLoop =
          !std::is_same_v<OpT, ops::If> && !std::is_same_v<OpT, ops::Update>;
      inner.push_back(all.scopes.size());
      all.scopes.push_back({scope, 0, own.begin, 0, isLoop});
      const llvm::SaveAndRestore inside(scope, inner.back());
      define(region.arguments);
      statements(region);
      here = {++position, position, scope, true};
      isUnused = false;
      all.places[&region] = here;
      if constexpr (std::is_same_v<OpT, ops::If>)
        pass(region.yields, op.results, Kind::Yield);
      else
        add(region.yields, Kind::Yield);
      all.scopes[scope].end = position;
    });
    own.end = position;
    for (const uint32_t each : inner)
      all.scopes[each].opEnd = position;
    all.places[&op] = own;

    forEachFlow(op, [&](Values from, Values to) {
      for (auto [x, y] : llvm::zip(from, to))
        if (kernel.isTile(x)) {
          all.webs.join(all.indexOf(x), all.indexOf(y));
          relate(x, y);
        }
    });
    if constexpr (requires { op.results; })
      define(op.results);
    else if constexpr (requires { op.result; })
      define(op.result);
    else if constexpr (requires { op.tiles; })
      define(op.tiles);
  }

  void pass(Values values, Values names, Kind kind) {
    for (auto [value, to] : llvm::zip(values, names))
      add(value, {kind, {}, false, to});
  }

  void operands(const ops::For &op) {
    pass(op.initial, op.body.arguments, Kind::Start);
  }
  void operands(const ops::While &op) {
    pass(op.initial, op.test.arguments, Kind::Start);
  }
  void operands(const ops::Fork &op) { add(op.initial, Kind::Yield); }
  void operands(const ops::Call &op) {
    for (const Operand &argument : op.call.arguments)
      add(argument.scalars, Kind::Read);
    for (const Operand &result : op.call.results)
      define(result.scalars);
  }
  void operands(const ops::Atomic &op) {
    add(op.lane.cell.indices, Kind::Read);
    add({op.lane.cell.mask, op.lane.operand, op.lane.expected}, Kind::Read);
  }
  void operands(const ops::Constant &op) {
    infoOf(op.result).isOwner = op.cells.empty();
  }
  void operands(const ops::Adopt &op) {
    infoOf(op.result).isOwner = op.mayBeOverwritten;
  }
  void operands(const ops::Extract &op) {
    add(op.tile, op.isInStep ? Kind::ReadInStep : Kind::Read);
  }
  void operands(const ops::Slice &op) {
    alias(op.tile, op.result, Kind::View);
    infoOf(op.result).isPart = !op.window.offsets.empty();
  }
  void operands(const ops::Reshape &op) {
    alias(op.tile, op.result, Kind::View);
  }
  void operands(const ops::Write &op) {
    add(op.tile, op.window ? Kind::Read : Kind::ReadInStep);
  }
  void operands(const ops::Update &op) {
    for (const ops::Update::Target &target : op.targets) {
      add(target.tile, {Kind::Update, {}, false, target.result, target.extent});
      define(target.result);
      relate(target.tile, target.result);
    }
  }
  void operands(const ops::Discard &op) { add(op.tile, Kind::Discard); }
  void operands(const ops::Overwrite &op) {
    add(op.old, {Kind::Update, {}, false, op.result});
    if (op.value)
      relate(op.old, op.result);
  }
  void operands(const ops::RequireUnchanged &op) {
    add({op.tile, op.seen}, Kind::Check);
  }
  template <typename OpT>
  void operands(const OpT &) {}

  TileUses &all;
  const Kernel &kernel;
  uint32_t position = 0, scope = 0;
  /// Of the uses to come.
  Place here;
  bool isUnused = false;
};

TileUses::TileUses(const Kernel &kernel)
    : kernel(kernel), infos(kernel.tiles.size()), webs(kernel.tiles.size()),
      families(kernel.tiles.size()) {
  Collector(*this).run();
  webs.compress();
  families.compress();
  isWebTaken.resize(webs.getNumClasses());
  for (auto [index, info] : llvm::enumerate(infos))
    for (const Use &use : info.uses)
      if (use.kind == Use::Kind::Update || use.kind == Use::Kind::Discard ||
          use.kind == Use::Kind::Result)
        isWebTaken[webs[index]] = true;
  // What is made of a tile comes after it, or else counts as needed.
  for (Info &info : llvm::reverse(infos))
    for (const bool updatesPart : {false, true})
      info.isNeeded[updatesPart] = llvm::any_of(info.uses, [&](const Use &use) {
        return needsCells(use, updatesPart);
      });
}

bool TileUses::anyUse(Reg tile,
                      llvm::function_ref<bool(const Use &)> holds) const {
  for (Regs work{tile}; !work.empty();)
    for (const Use &use : infoOf(work.pop_back_val()).uses)
      if (use.kind == Use::Kind::View)
        work.push_back(use.to);
      else if (use.kind != Use::Kind::Check && holds(use))
        return true;
  return false;
}

bool TileUses::isUsed(Reg tile) const {
  return anyUse(tile, [](const Use &) { return true; });
}

bool TileUses::mayBeWritten(Reg tile) const {
  return anyUse(tile,
                [](const Use &use) { return use.kind >= Use::Kind::Rename; });
}

bool TileUses::isPassedOn(Reg tile) const {
  return anyUse(tile, [](const Use &use) {
    return use.kind == Use::Kind::Start || use.kind == Use::Kind::Yield;
  });
}

bool TileUses::follows(const Place &first, const Place &second) const {
  if (second.begin <= first.end)
    return false;
  // The other regions of an op around `first` are alternatives to its own.
  for (uint32_t at = first.scope; second.begin > scopes[at].end;
       at = scopes[at].parent)
    if (second.begin <= scopes[at].opEnd)
      return false;
  return true;
}

bool TileUses::sharesLoop(const Info &tile, const Place &first,
                          const Place &second) const {
  const uint32_t home = tile.defined.scope;
  for (uint32_t at = first.scope; at != home && at != 0; at = scopes[at].parent)
    if (scopes[at].isLoop && second.begin > scopes[at].opBegin &&
        second.begin <= scopes[at].opEnd)
      return true;
  return false;
}

bool TileUses::isLiveAt(Reg tile, const Place &place,
                        bool followsUpdates) const {
  for (Regs work{tile}; !work.empty();)
    if (anyUse(work.pop_back_val(), [&](const Use &use) {
          if (followsUpdates && use.kind == Use::Kind::Update &&
              use.to != Reg{})
            work.push_back(use.to);
          return follows(place, use.place) ||
                 sharesLoop(infoOf(tile), place, use.place);
        }))
      return true;
  return false;
}

/// A part that is updated and put back later keeps no cell of the whole.
bool TileUses::needsCells(const Use &use, bool updatesPart) const {
  if (use.isUnused)
    return false;
  switch (use.kind) {
  case Use::Kind::Check:
  case Use::Kind::Discard:
    return false;
  case Use::Kind::Update:
    return use.extent == ops::Update::Extent::All ||
           (use.extent == ops::Update::Extent::Some && !updatesPart);
  default:
    return use.to == Reg{} ||
           infoOf(use.to).isNeeded[updatesPart && use.kind == Use::Kind::View];
  }
}

bool TileUses::isCaptured(Reg tile, const Place &place) const {
  return positionOf(tile) < place.begin &&
         llvm::any_of(
             infoOf(tile).uses,
             [&](const Use &use) {
               return use.place.begin > place.begin &&
                      use.place.begin <= place.end;
             });
}

bool TileUses::isReadAfter(Reg tile, const Place &writer) const {
  Regs viewed{tile};
  while (const std::optional<Reg> whole = infoOf(viewed.back()).whole)
    viewed.push_back(*whole);

  bool updatesPart = false;
  auto conflicts = [&](const Use &use) {
    const bool isInside = use.place.begin > writer.begin &&
                          use.place.begin <= writer.end &&
                          use.kind != Use::Kind::ReadInStep;
    // What is only yielded may be written after the loop.
    if (!isInside && !follows(writer, use.place) &&
        (writer.isYield ||
         !sharesLoop(infoOf(viewed.back()), writer, use.place)))
      return false;
    return (use.kind != Use::Kind::View ||
            !llvm::is_contained(viewed, use.to)) &&
           needsCells(use, updatesPart);
  };
  for (const Reg each : viewed) {
    if (llvm::any_of(infoOf(each).uses, conflicts))
      return true;
    updatesPart |= infoOf(each).isPart;
  }
  return false;
}

std::optional<LocationId> TileUses::findOpenDiscard() const {
  std::vector<llvm::SmallVector<uint32_t, 2>> members(families.getNumClasses());
  for (uint32_t index = 0; index < infos.size(); ++index)
    members[families[index]].push_back(index);
  for (const auto &[tile, place, location] : discards) {
    const uint32_t own = indexOf(infoOf(tile).host.value_or(tile));
    for (const uint32_t index : members[familyOf(tile)]) {
      const Info &other = infos[index];
      // These surely die with it.
      if ((other.host ? indexOf(*other.host) : index) == own)
        continue;
      for (const Use &use : other.uses)
        if (follows(place, use.place) || sharesLoop(other, place, use.place))
          return location;
    }
  }
  return std::nullopt;
}

bool TileUses::mayTakeOver(Reg tile, const Place &user) const {
  const Info &info = infoOf(tile);
  return info.isOwner && info.defined.scope == user.scope &&
         info.lastUse == user.begin && info.usesAtLast == 1;
}

bool TileUses::mayBeShared(Reg tile) const {
  return !infoOf(tile).host && !kernel.typeOf(tile).hasGaps &&
         !isWebTaken[webs[indexOf(tile)]];
}
