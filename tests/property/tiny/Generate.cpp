#include "tests/property/tiny/Kernel.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof;
using namespace memproof::tiny;

namespace {

/// What is visible at a point of a kernel.
struct Scope {
  std::vector<Id> values{kScalar}, buffers{kFrontOfA, kBackOfA, kB},
      tokens{kRootToken};
  std::optional<Kind> threads;
  unsigned depth = 0, loops = 0;

  Scope inside(const Statement &parent) const {
    Scope inner = *this;
    ++inner.depth;
    if (parent.kind != Kind::If)
      inner.values.push_back(parent.id + 1);
    if (parent.kind == Kind::For) {
      inner.values.push_back(parent.id + 2);
      ++inner.loops;
    } else if (parent.kind != Kind::If) {
      inner.threads = parent.kind;
    }
    return inner;
  }

  void add(const Statement &statement) {
    if (statement.kind <= Kind::For)
      values.push_back(statement.id);
    else if (statement.kind <= Kind::Pick)
      buffers.push_back(statement.id);
    if (statement.kind == Kind::Load || statement.kind == Kind::Store)
      tokens.push_back(statement.id);
  }
};

unsigned regionsOf(Kind kind) {
  if (kind == Kind::If)
    return 2;
  return kind == Kind::For || kind == Kind::Parallel || kind == Kind::Launch;
}

bool touchesMemory(Kind kind) {
  return llvm::is_contained(
      {Kind::Load, Kind::Atomic, Kind::Store, Kind::Copy, Kind::Free}, kind);
}

/// Makes any tree a valid kernel whose schedules are few enough to try: drops
/// what cannot stand where it does, and redirects operands that are not
/// visible.
class Repair {
public:
  explicit Repair(Kernel &kernel) : dialect(kernel.dialect) {
    const Scope scope = block(kernel.body, {});
    keepVisible(kernel.result, scope.values);
  }

private:
  static void keepVisible(Id &id, llvm::ArrayRef<Id> visible) {
    if (!llvm::is_contained(visible, id))
      id = visible.back();
  }

  bool admits(Kind kind, const Scope &scope) {
    if (dialect != Dialect::MemRef)
      return regionsOf(kind) == 0 &&
             !llvm::is_contained(
                 {Kind::Atomic, Kind::Copy, Kind::Free, Kind::Barrier}, kind);
    if (kind == Kind::Barrier)
      return scope.threads == Kind::Launch;
    if (kind == Kind::Parallel || kind == Kind::Launch)
      return scope.loops == 0 && !std::exchange(hasThreads, true);
    if (scope.threads && touchesMemory(kind))
      return (threadSteps += 1 + scope.loops) <= 4;
    return kind != Kind::For || scope.loops < (scope.threads ? 1 : 2);
  }

  Scope block(Block &statements, Scope scope) {
    Block kept;
    for (Statement &statement : statements) {
      if (!admits(statement.kind, scope))
        continue;
      for (Id &id : statement.buffers)
        keepVisible(id, scope.buffers);
      for (Id &id : statement.tokens)
        keepVisible(id, scope.tokens);
      // Region i yields value i + 1.
      const unsigned regions = regionsOf(statement.kind);
      for (auto [i, id] : llvm::enumerate(statement.values))
        keepVisible(id, i == 0 || i > regions ? scope.values
                                              : block(statement.regions[i - 1],
                                                      scope.inside(statement))
                                                    .values);
      scope.add(statement);
      kept.push_back(std::move(statement));
    }
    statements = std::move(kept);
    return scope;
  }

  Dialect dialect;
  bool hasThreads = false;
  unsigned threadSteps = 0;
};

class Generator {
public:
  explicit Generator(fuzz::Choices &choices) : choices(choices) {}

  Pair pair() {
    Kernel kernel;
    kernel.contract = {choices.oneIn(6), choices.oneIn(3), false};
    kernel.contract.overlapsItself =
        kernel.contract.isStrided && choices.oneIn(3);
    kernel.dialect = choices.oneIn(5) ? Dialect::Tokens : Dialect::MemRef;
    wantsThreads = kernel.dialect == Dialect::MemRef && choices.oneIn(3);
    kernel.result = recent(fill(kernel.body, {}, choices.between(2, 7)).values);
    Repair{kernel};

    Kernel mutant = kernel;
    for (unsigned count = 1 + choices.oneIn(3); count != 0; --count) {
      mutate(mutant);
      Repair{mutant};
    }
    if (kernel.dialect == Dialect::Tokens && choices.oneIn(2))
      kernel.dialect = Dialect::Tiles;
    return choices.oneIn(3) ? Pair{mutant, kernel} : Pair{kernel, mutant};
  }

private:
  Id recent(llvm::ArrayRef<Id> ids) {
    return choices.oneIn(2) ? choices.among(ids) : ids.back();
  }

  Kind anyKind(const Scope &scope) {
    using enum Kind;
    if (scope.depth == 0 && wantsThreads && choices.oneIn(2)) {
      wantsThreads = false;
      return choices.among({Parallel, Launch, Launch});
    }
    if (scope.threads && !choices.oneIn(3))
      return choices.among({Load, Store, Atomic, Atomic, Barrier});
    if (scope.depth < 2 && choices.oneIn(7))
      return choices.among({If, If, For});
    if (choices.oneIn(4))
      return choices.oneIn(12) ? choices.among({Poison, Free})
                               : choices.among({Constant, Select, Atomic, Alloc,
                                                Slice, Reverse, Pick, Copy});
    return choices.among({Load, Load, Store, Store, Arithmetic});
  }

  void chooseDetail(Statement &statement) {
    unsigned count = 4;
    if (statement.kind == Kind::Arithmetic)
      count = static_cast<unsigned>(Arithmetic::kCount);
    else if (statement.kind == Kind::Atomic)
      count = static_cast<unsigned>(Atomic::kCount);
    statement.detail = choices.below(count);
  }

  Index anyIndex() {
    using enum Index;
    return choices.among(
        {Zero, One, LowBit, Zero, One, LowBit, Zero, One, LowBit, Whole});
  }

  std::optional<Id> newId() {
    if (nextId + kIdsPerStatement > kMostIds)
      return std::nullopt;
    return std::exchange(nextId, nextId + kIdsPerStatement);
  }

  Scope fill(Block &block, Scope scope, unsigned count) {
    for (std::optional<Id> id; count != 0 && (id = newId()); --count) {
      Statement statement;
      statement.kind = anyKind(scope);
      statement.id = *id;
      chooseDetail(statement);
      statement.index = anyIndex();
      for (Id &value : statement.values)
        value = recent(scope.values);
      for (Id &buffer : statement.buffers)
        buffer = recent(scope.buffers);
      statement.tokens = {scope.tokens.back(), choices.among(scope.tokens)};
      for (unsigned i = 0; i < regionsOf(statement.kind); ++i) {
        const Scope inner = scope.inside(statement);
        const unsigned most = inner.threads == scope.threads ? 2 : 4;
        statement.values[i + 1] = recent(
            fill(statement.regions[i], inner, choices.between(i == 0, most))
                .values);
      }
      scope.add(statement);
      block.push_back(std::move(statement));
    }
    return scope;
  }

  struct Place {
    Block *block;
    size_t position;
    Scope scope;
  };

  static void collect(Block &block, Scope scope, std::vector<Place> &places) {
    for (auto [position, statement] : llvm::enumerate(block)) {
      places.push_back({&block, position, scope});
      for (unsigned i = 0; i < regionsOf(statement.kind); ++i)
        collect(statement.regions[i], scope.inside(statement), places);
      scope.add(statement);
    }
  }

  static Kind relativeOf(Kind kind) {
    using enum Kind;
    for (const auto &[from, to] : {std::pair(Store, Atomic),
                                   {Atomic, Store},
                                   {Load, Poison},
                                   {Launch, Parallel},
                                   {Parallel, For},
                                   {For, Parallel},
                                   {Slice, Alloc},
                                   {Pick, Reverse}})
      if (kind == from)
        return to;
    return kind;
  }

  /// Most of these are what passes do, so a good share keep the meaning.
  void mutate(Kernel &kernel) {
    std::vector<Place> places;
    collect(kernel.body, {}, places);
    if (places.empty())
      return;
    const auto [block, position, scope] = choices.among(places);
    const auto at = block->begin() + position;
    const bool isLast = position + 1 == block->size();
    Block added;
    switch (choices.below(12)) {
    case 0:
      block->erase(at);
      return;
    case 1:
      at->values[choices.below(3)] = choices.among(scope.values);
      return;
    case 2:
      at->buffers[choices.oneIn(3)] = choices.among(scope.buffers);
      return;
    case 3:
      at->index = anyIndex();
      return chooseDetail(*at);
    case 4:
      at->tokens = {choices.among(scope.tokens), choices.among(scope.tokens)};
      at->kind =
          kernel.dialect == Dialect::MemRef ? relativeOf(at->kind) : at->kind;
      at->index = at->kind == Kind::For ? Index::One : at->index;
      return chooseDetail(*at);
    case 5:
      fill(added, scope, 1);
      break;
    case 6:
      if (const std::optional<Id> id = newId(); id && regionsOf(at->kind) == 0)
        added.emplace_back(*at).id = *id;
      break;
    case 7:
    case 8:
      // Hoist from a region, or sink into one.
      if (regionsOf(at->kind) != 0 && !at->regions[0].empty()) {
        added.push_back(std::move(at->regions[0].front()));
        at->regions[0].erase(at->regions[0].begin());
        break;
      }
      if (!isLast && regionsOf(at[1].kind) != 0) {
        at[1].regions[0].insert(at[1].regions[0].begin(), std::move(*at));
        block->erase(at);
        return;
      }
      [[fallthrough]];
    default:
      std::iter_swap(at, isLast ? block->begin() : at + 1);
      return;
    }
    block->insert(at, added.begin(), added.end());
  }

  fuzz::Choices &choices;
  Id nextId = kFirstId;
  bool wantsThreads = false;
};

} // namespace

Pair tiny::generatePair(fuzz::Choices &choices) {
  return Generator(choices).pair();
}
