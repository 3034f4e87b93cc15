// Tokens before they are IR, where edges are cheap to make and to drop.
//
// The graph is built with every edge that the plan asks for. Simplifying it
// keeps, for each access, exactly the accesses that it descends from. An
// implied edge is looked for among a token's nearest ancestors and along one
// path back to the root, so that time stays near linear. One that is in neither
// stays.
#pragma once

#include "mlir/IR/Block.h"
#include "llvm/ADT/SetVector.h"

namespace memproof {

/// Tokens are numbered in text order.
enum class Token : uint32_t {};

/// Waits for nothing.
inline constexpr Token kRootToken{0};

class TokenGraph {
public:
  enum class Kind : uint8_t {
    Root,
    /// Its input is the token that it waits for.
    Access,
    Join,
    /// A block argument or a result of a branch or loop. It is one of its
    /// inputs, of which it has one per op that sends to it.
    Carried,
  };

  struct Node {
    Kind kind = Kind::Root;
    llvm::SmallVector<Token, 2> inputs;
    /// Where a join stands.
    mlir::Block *block = nullptr;
    /// Some access needs it.
    bool isLive = false;
  };

  TokenGraph() { add({}, {}); }

  Token addAccess(Token awaited);
  Token addJoin(llvm::ArrayRef<Token> tokens, mlir::Block *block);
  /// Adds tokens that the same ops send, and that will descend from `origins`.
  llvm::SmallVector<Token> addCarried(llvm::ArrayRef<Token> origins);
  void send(Token input, Token carried) { at(carried).inputs.push_back(input); }

  /// Drops implied edges, merges equal tokens, and finds the live ones. The
  /// inputs of those are live too.
  void simplify();

  size_t size() const { return entries.size(); }
  const Node &operator[](Token token) const {
    return entries[llvm::to_underlying(token)];
  }

private:
  using Ancestors = llvm::SmallSetVector<Token, 16>;

  struct Entry : Node {
    /// Older tokens that it is known to descend from, the newest first.
    llvm::SmallVector<Token, 2> parents;
    /// An equal token that takes its place, or itself.
    Token replacement{};
    /// The first of the tokens that are carried along with it.
    Token firstSibling{};
    /// No older token helps to show that something descends from it.
    Token horizon{};
    /// Its spine is the path through the newest parent of each token. `skip` is
    /// a shortcut along it, so that a search takes logarithmic time.
    Token next{}, skip{};
    unsigned spineLength = 0;
    /// The first join that needs it, which may be on a spine that it is not on.
    Token follower{};
    /// A join that only one other join uses becomes part of that.
    bool isAbsorbed = false;
  };

  Entry &at(Token token) { return entries[llvm::to_underlying(token)]; }
  Token add(Node node, llvm::ArrayRef<Token> parents);
  Token resolve(Token token);
  void markLive();

  bool isOnSpine(Token token, Token of);
  bool isNearSpine(Token token, Token of);
  void addAncestors(Token token, Token horizon, Ancestors &ancestors);
  bool isImplied(Token token, const Ancestors &ancestors);
  bool alwaysFollows(Token carried, Token token);
  void mergeWithSibling(Token carried);
  llvm::SmallVector<Token> flatten(Token join);
  llvm::SmallVector<Token, 2> dropImplied(llvm::ArrayRef<Token> tokens);

  std::vector<Entry> entries;
  /// The hypotheses of the inductions under way in alwaysFollows.
  llvm::SmallVector<std::pair<Token, Token>> assumed;
  /// The steps left to the present search.
  unsigned budget = 0;
};

} // namespace memproof
