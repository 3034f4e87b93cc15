#include "oracle/tokens/Flow.h"

#include "llvm/ADT/BitVector.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tokens;
using llvm::ArrayRef;

namespace {

/// Sets of classes. A class is an access and a level: 0 for the present trips,
/// and otherwise the depth of the loop whose earlier trips it is about.
struct Token {
  llvm::BitVector missed, direct;

  /// Makes it stand for `other` too. Gives whether that has changed it.
  bool widen(const Token &other) {
    const bool changes = other.missed.test(missed) || other.direct.test(direct);
    missed |= other.missed;
    direct |= other.direct;
    return changes;
  }
};

/// The tokens in scope. Value 0 is the one that waits for nothing.
using State = llvm::DenseMap<Reg, Token>;

class Follower {
public:
  Follower(const Outline &outline, const Budget &budget)
      : outline(outline), kernel(outline.kernel), budget(budget),
        levels(outline.deepest + 1),
        none{llvm::BitVector(outline.accesses.size() * levels),
             llvm::BitVector(outline.accesses.size() * levels)} {}

  Flow run() && {
    constexpr size_t kMostClasses = 1 << 13;
    if (none.missed.size() > kMostClasses) {
      stop("too many accesses");
      return std::move(flow);
    }
    awaited.assign(outline.accesses.size(), none);
    state[Reg{}] = none;
    follow(kernel.body);
    for (auto [later, token] : llvm::enumerate(awaited)) {
      addPairs(token.missed, later, flow.unordered);
      addPairs(token.direct, later, flow.edges);
    }
    return std::move(flow);
  }

private:
  void stop(const char *reason) {
    if (!flow.obstacle)
      flow.obstacle = {at ? at->site.location : outline.entry, reason};
  }

  void addPairs(const llvm::BitVector &classes, unsigned later,
                std::vector<Pair> &pairs) const {
    for (const unsigned bit : classes.set_bits()) {
      const Nest *carrier = outline.accesses[later].nest;
      while (carrier && carrier->depth > bit % levels)
        carrier = carrier->outer;
      pairs.push_back({bit / levels, later, carrier});
    }
  }

  bool isToken(Reg value) const {
    return kernel.infoOf(value).kind == ValueInfo::Kind::Token;
  }

  Token tokenAt(Reg value) {
    const auto found = state.find(value);
    if (found == state.end())
      stop("a token that is an argument, poison, or chosen by a select");
    return found == state.end() ? none : found->second;
  }

  /// Gives each of `receivers` that is a token what `senders` has now.
  void send(ArrayRef<Reg> senders, ArrayRef<Reg> receivers) {
    llvm::SmallVector<std::pair<Reg, Token>> sent;
    for (auto [sender, receiver] : llvm::zip(senders, receivers))
      if (isToken(receiver))
        sent.emplace_back(receiver, tokenAt(sender));
    for (auto &[receiver, token] : sent)
      state[receiver] = std::move(token);
  }

  /// Leaves the tokens that `outer` has, and those among `kept`.
  void leaveScope(const State &outer, ArrayRef<Reg> kept) {
    for (auto entry = state.begin(); entry != state.end(); ++entry)
      if (!outer.contains(entry->first) &&
          !llvm::is_contained(kept, entry->first))
        state.erase(entry);
  }

  /// `other` has the same tokens. Gives whether `state` has changed.
  bool widen(const State &other) {
    bool changes = false;
    for (auto &[value, token] : state)
      changes |= token.widen(other.at(value));
    return changes;
  }

  /// Moves the classes of the accesses in `nest` to another level.
  void shift(const Nest &nest, unsigned from, unsigned to) {
    for (Token &token : llvm::make_second_range(state))
      for (llvm::BitVector *classes : {&token.missed, &token.direct})
        for (unsigned access = nest.first; access != nest.end; ++access)
          if (classes->test((access * levels) + from)) {
            classes->reset((access * levels) + from);
            classes->set((access * levels) + to);
          }
  }

  void fence() {
    for (Token &token : llvm::make_second_range(state))
      token = none;
  }

  void follow(const Region &region) {
    for (const Statement &statement : region.statements) {
      at = &statement;
      if (!flow.obstacle)
        statement.visit([&](const auto &op) { visit(op); });
    }
  }

  void visit(const ops::Simple &op) {
    if (op.code == Opcode::Fence || op.code == Opcode::Barrier)
      fence();
    if (op.code == Opcode::BeginAccess)
      taken = op.a;
    if (op.code != Opcode::EndAccess)
      return;
    const unsigned access = outline.accessAt.at(at);
    Token done = tokenAt(taken);
    awaited[access].widen(done);
    for (Token &token : llvm::make_second_range(state))
      token.missed.set(access * levels);
    done.direct.reset().set(access * levels);
    state[op.result] = std::move(done);
    spend();
  }

  void visit(const ops::Join &op) {
    Token all = tokenAt(Reg{});
    for (const Reg operand : op.tokens) {
      const Token own = tokenAt(operand);
      all.missed &= own.missed;
      all.direct |= own.direct;
    }
    state[op.result] = std::move(all);
  }

  void visit(const ops::If &op) {
    spend();
    const State before = state;
    auto take = [&](const Region &arm) {
      state = before;
      follow(arm);
      send(arm.yields, op.results);
      leaveScope(before, op.results);
      return state;
    };
    const State first = take(op.then);
    take(op.otherwise);
    widen(first);
  }

  /// `trip` takes the state from the start of a trip to its end, and gives the
  /// next values of `arguments`. Afterwards it is that at the start of any
  /// trip.
  void repeat(const Nest &nest, ArrayRef<Reg> initial, ArrayRef<Reg> arguments,
              llvm::function_ref<ArrayRef<Reg>()> trip) {
    send(initial, arguments);
    for (bool changes = true; changes && !flow.obstacle;) {
      spend();
      State start = state;
      send(trip(), arguments);
      leaveScope(start, {});
      shift(nest, 0, nest.depth);
      std::swap(state, start);
      changes = widen(start);
    }
  }

  void visit(const ops::For &op) {
    const Nest &nest = *outline.nestAt.at(at);
    const State before = state;
    repeat(nest, op.initial, op.body.arguments, [&] {
      follow(op.body);
      return ArrayRef(op.body.yields);
    });
    send(op.body.arguments, op.results);
    leaveScope(before, op.results);
    shift(nest, nest.depth, 0);
  }

  void visit(const ops::While &op) {
    const Nest &nest = *outline.nestAt.at(at);
    const State before = state;
    const ArrayRef<Reg> passed = ArrayRef(op.test.yields).drop_front();
    repeat(nest, op.initial, op.test.arguments, [&] {
      follow(op.test);
      send(passed, op.body.arguments);
      follow(op.body);
      return ArrayRef(op.body.yields);
    });
    follow(op.test);
    send(passed, op.results);
    leaveScope(before, op.results);
    shift(nest, nest.depth, 0);
  }

  /// Each thread keeps its own order, and tokens say nothing about the others.
  void visit(const ops::Fork &op) {
    const State before = state;
    fence();
    follow(op.body);
    leaveScope(before, {});
    fence();
  }

  void visit(const auto &) {}

  void spend() {
    budget.charge(work::kComparison * state.size());
    if (budget.isSpent())
      stop("too much work");
  }

  const Outline &outline;
  const Kernel &kernel;
  const Budget &budget;
  const unsigned levels;
  const Token none;
  State state;
  /// By access: what its token may be.
  std::vector<Token> awaited;
  const Statement *at = nullptr;
  Reg taken{};
  Flow flow;
};

} // namespace

Flow tokens::followTokens(const Outline &outline, const Budget &budget) {
  return Follower(outline, budget).run();
}
