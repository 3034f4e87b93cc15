#include "passes/tokens/TokenGraph.h"

#include <map>

using namespace mlir;
using namespace memproof;

/// How many ancestors of one token are looked at.
static constexpr size_t kMostAncestors = 64;
/// How many steps one search through branches and loops may take.
static constexpr unsigned kSearchBudget = 64;
/// Up to this many tokens are compared pairwise, or copied from a shared join.
static constexpr size_t kFewTokens = 8;

template <typename Tokens>
static void sortNewestFirst(Tokens &tokens) {
  llvm::sort(tokens, std::greater());
  tokens.erase(llvm::unique(tokens), tokens.end());
  if (!tokens.empty() && tokens.back() == kRootToken)
    tokens.pop_back();
}

Token TokenGraph::add(Node node, ArrayRef<Token> parents) {
  const auto token = static_cast<Token>(entries.size());
  entries.push_back(
      {std::move(node), SmallVector<Token, 2>(parents), token, token, token});
  if (parents.empty())
    return token;
  // The shortcuts have the lengths of the digits of a skew binary number.
  Entry &entry = entries.back();
  const Entry &next = at(parents.front()), &skipped = at(next.skip);
  const bool doubles = next.spineLength - skipped.spineLength ==
                       skipped.spineLength - at(skipped.skip).spineLength;
  entry.next = parents.front();
  entry.skip = doubles ? skipped.skip : entry.next;
  entry.spineLength = next.spineLength + 1;
  return token;
}

Token TokenGraph::addAccess(Token awaited) {
  return add({Kind::Access, {awaited}}, awaited);
}

Token TokenGraph::addJoin(ArrayRef<Token> tokens, Block *block) {
  SmallVector<Token, 2> inputs(tokens);
  sortNewestFirst(inputs);
  if (inputs.size() <= 1)
    return inputs.empty() ? kRootToken : inputs.front();
  const Token join = add({Kind::Join, inputs, block}, inputs);
  for (const Token input : inputs)
    at(join).horizon = std::min(at(join).horizon, at(input).horizon);
  return join;
}

SmallVector<Token> TokenGraph::addCarried(ArrayRef<Token> origins) {
  SmallVector<Token> tokens;
  for (const Token origin : origins) {
    Entry &entry = at(tokens.emplace_back(add({Kind::Carried, {}}, origin)));
    entry.firstSibling = entry.horizon = tokens.front();
  }
  return tokens;
}

Token TokenGraph::resolve(Token token) {
  while (at(token).replacement != token)
    token = at(token).replacement;
  return token;
}

void TokenGraph::markLive() {
  SmallVector<Token> pending;
  for (auto [index, entry] : llvm::enumerate(entries)) {
    entry.isLive = entry.kind == Kind::Access;
    entry.isAbsorbed = false;
    if (entry.isLive)
      pending.push_back(static_cast<Token>(index));
  }
  while (!pending.empty()) {
    Entry &user = at(pending.pop_back_val());
    for (Token &input : user.inputs) {
      input = resolve(input);
      Entry &used = at(input);
      used.isAbsorbed =
          !used.isLive && used.kind == Kind::Join && user.kind == Kind::Join;
      if (!std::exchange(used.isLive, true))
        pending.push_back(input);
    }
  }
}

bool TokenGraph::isOnSpine(Token token, Token of) {
  while (of > token)
    of = at(of).skip >= token ? at(of).skip : at(of).next;
  return of == token;
}

bool TokenGraph::isNearSpine(Token token, Token of) {
  const Token follower = at(token).follower;
  return isOnSpine(token, of) ||
         (follower != kRootToken && isOnSpine(follower, of));
}

/// Adds `token` and its nearest ancestors, as far back as `horizon`.
void TokenGraph::addAncestors(Token token, Token horizon,
                              Ancestors &ancestors) {
  size_t next = ancestors.size();
  const size_t limit = next + kMostAncestors;
  ancestors.insert(resolve(token));
  for (; next < ancestors.size(); ++next)
    for (const Token parent : at(ancestors[next]).parents) {
      if (ancestors.size() == limit)
        return;
      if (parent < horizon)
        break;
      ancestors.insert(resolve(parent));
    }
}

/// Whether what follows all of `ancestors` surely follows `token`.
bool TokenGraph::isImplied(Token token, const Ancestors &ancestors) {
  token = resolve(token);
  if (token == kRootToken || ancestors.contains(token) ||
      (!ancestors.empty() && isNearSpine(token, ancestors.front())))
    return true;
  if (budget == 0)
    return false;
  --budget;
  if (at(token).kind == Kind::Join)
    return llvm::all_of(at(token).inputs, [&](Token input) {
      return isImplied(input, ancestors);
    });
  return llvm::any_of(ancestors, [&](Token ancestor) {
    return at(ancestor).kind == Kind::Carried &&
           ancestor >= at(token).firstSibling && alwaysFollows(ancestor, token);
  });
}

/// Whether `carried` descends from `token`, a sibling or something older,
/// whichever op has sent it. Around a loop this is an induction over the trips.
bool TokenGraph::alwaysFollows(Token carried, Token token) {
  if (llvm::is_contained(assumed, std::pair(carried, token)))
    return true;
  if (budget == 0)
    return false;
  --budget;
  const bool isSibling = at(carried).firstSibling == at(token).firstSibling;
  assumed.emplace_back(carried, token);
  const bool follows =
      llvm::all_of(llvm::enumerate(at(carried).inputs), [&](auto sent) {
        const Token needed =
            resolve(isSibling ? at(token).inputs[sent.index()] : token);
        if (needed == kRootToken)
          return true;
        Ancestors ancestors;
        addAncestors(sent.value(), at(needed).horizon, ancestors);
        return isImplied(needed, ancestors);
      });
  assumed.pop_back();
  return follows;
}

/// The slots of one root are neighbours, so only near siblings are tried.
void TokenGraph::mergeWithSibling(Token carried) {
  size_t tried = 0;
  budget = kSearchBudget;
  for (Token other = carried;
       other != at(carried).firstSibling && tried < 4 * kFewTokens; ++tried) {
    other = Token{llvm::to_underlying(other) - 1};
    if (at(other).isLive && resolve(other) == other &&
        alwaysFollows(other, carried) && alwaysFollows(carried, other)) {
      at(carried).replacement = other;
      return;
    }
  }
}

/// The inputs of `join`, seen through joins that are absorbed or small.
SmallVector<Token> TokenGraph::flatten(Token join) {
  SmallVector<Token> tokens, pending(ArrayRef(at(join).inputs));
  while (!pending.empty()) {
    const Token token = resolve(pending.pop_back_val());
    const Entry &entry = at(token);
    if (entry.isAbsorbed)
      llvm::append_range(pending, entry.inputs);
    else if (entry.kind == Kind::Join && entry.inputs.size() <= kFewTokens)
      llvm::append_range(tokens, entry.inputs);
    else
      tokens.push_back(token);
  }
  sortNewestFirst(tokens);
  return tokens;
}

/// Takes `tokens` the newest first, and gives those needed the oldest first.
SmallVector<Token, 2> TokenGraph::dropImplied(ArrayRef<Token> tokens) {
  Token horizon = tokens.front();
  for (const Token token : tokens)
    horizon = std::min(horizon, at(token).horizon);
  SmallVector<Token, 2> needed;
  Ancestors ancestors;
  size_t searched = 0;
  for (const Token token : tokens) {
    if (llvm::any_of(ArrayRef(needed).take_front(kFewTokens),
                     [&](Token newer) { return isNearSpine(token, newer); }))
      continue;
    for (; searched < needed.size(); ++searched)
      addAncestors(needed[searched], horizon, ancestors);
    if (!ancestors.contains(token))
      needed.push_back(token);
  }
  std::ranges::reverse(needed);
  if (needed.size() > kFewTokens)
    return needed;

  for (const Token token : SmallVector<Token, kFewTokens>(ArrayRef(needed))) {
    Ancestors others;
    for (const Token other : needed)
      if (other != token)
        addAncestors(other, at(token).horizon, others);
    budget = kSearchBudget;
    if (isImplied(token, others))
      llvm::erase(needed, token);
  }
  return needed;
}

void TokenGraph::simplify() {
  markLive();
  for (auto [index, entry] : llvm::enumerate(entries))
    if (entry.isLive && entry.kind == Kind::Carried)
      mergeWithSibling(static_cast<Token>(index));

  markLive();
  std::map<std::pair<Block *, SmallVector<Token, 2>>, Token> joins;
  for (auto [index, entry] : llvm::enumerate(entries)) {
    if (!entry.isLive || entry.kind != Kind::Join || entry.isAbsorbed)
      continue;
    const auto join = static_cast<Token>(index);
    const SmallVector<Token> tokens = flatten(join);
    SmallVector<Token, 2> needed = dropImplied(tokens);
    entry.parents.assign(ArrayRef(tokens));
    entry.inputs = needed;
    for (const Token token : needed)
      if (needed.size() > 1 && at(token).follower == kRootToken)
        at(token).follower = join;
    entry.replacement =
        needed.size() == 1
            ? needed.front()
            : joins.try_emplace({entry.block, needed}, join).first->second;
  }
  markLive();
}
