// Happens-before, as a graph whose edges carry conditions.
//
// Every access belongs to a node. A thread's own order is a chain of nodes, its
// spine. Tokens, forks, barriers, acquires and waits are all just further nodes
// and edges, so one reachability question answers for each of them.
#pragma once

#include "oracle/program/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <queue>

namespace memproof::oracle {

/// Edges run from lower ids to higher ones. Node 0 precedes nothing in
/// particular, and is what a fresh token stands for.
enum class NodeId : uint32_t {};
enum class ThreadId : uint32_t {};

inline constexpr ThreadId kRootThread{};

/// Who a thread is, for ordering and for reports.
struct ThreadInfo {
  ThreadId parent{};
  /// Shared by the threads that a barrier orders; 0 outside a launch.
  uint32_t block = 0;
  /// Shared by the threads of one execution of a parallel op.
  uint32_t team = 0;
  /// Block ids, then thread ids, z first; or the counters of a parallel loop.
  llvm::SmallVector<int64_t, 6> coordinates;
  /// The node of its parent that it follows.
  NodeId origin{};
  /// It stands for all lanes of that thread's subgroup.
  bool isSubgroup = false;
};

/// For each Scope: how many unconditional barriers have ordered that memory.
struct BarrierCounts {
  uint32_t all = 0, workgroup = 0;

  uint32_t of(Scope scope) const {
    return scope == Scope::AllMemory ? all : workgroup;
  }
  bool operator==(const BarrierCounts &) const = default;
};

template <typename D>
class Order {
  using Word = typename D::Word;

public:
  struct Edge {
    NodeId from;
    Word when;
    /// It leads from a release to an acquire.
    bool synchronizes = false;
    Scope scope = Scope::AllMemory;

    bool operator==(const Edge &) const = default;
  };

  struct Node {
    ThreadId thread{};
    /// Those that its thread had passed.
    BarrierCounts barriers;
    /// It precedes all later nodes of its thread.
    bool isOnSpine = false;
    /// Its own accesses are unordered among themselves.
    bool hasLanes = false;
    /// No barrier waits for it.
    bool isAsync = false;

    bool operator==(const Node &) const = default;
  };

  explicit Order(D &d) : d(d) {
    threads.emplace_back();
    add({kRootThread, {}, /*isOnSpine=*/true}, {});
  }

  ThreadId addThread(ThreadInfo info) {
    threads.push_back(std::move(info));
    return ThreadId(threads.size() - 1);
  }

  NodeId add(Node node, llvm::ArrayRef<Edge> incoming) {
    const auto first = static_cast<uint32_t>(edges.size());
    for (const Edge &edge : incoming)
      if (!d.isFalse(edge.when)) {
        edges.push_back(edge);
        hasScopes |= edge.scope != Scope::AllMemory;
      }
    nodes.push_back(
        {node, first, static_cast<uint32_t>(edges.size()),
         (*this)[node.thread].block,
         node.isAsync ? BarrierCounts{UINT32_MAX, UINT32_MAX} : node.barriers});
    return NodeId(nodes.size() - 1);
  }

  /// Notes that its thread has surely waited for `id`, after these `barriers`.
  /// That only saves searches.
  void complete(NodeId id, BarrierCounts barriers) {
    nodes[static_cast<uint32_t>(id)].end = barriers;
  }

  const Node &operator[](NodeId id) const { return entry(id).node; }
  const ThreadInfo &operator[](ThreadId id) const {
    return threads[static_cast<uint32_t>(id)];
  }

  /// Shared by what is in program order in one block, between the same two
  /// unconditional barriers; 0 for any other node.
  LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t phaseOf(NodeId id) const {
    const Entry &x = entry(id);
    return x.block != 0 && x.node.isOnSpine
               ? (uint64_t{x.block} << 32) | x.node.barriers.workgroup
               : 0;
  }

  /// The condition under which accesses of `a` happen before later ones of `b`,
  /// if they are to memory of `scope`.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Word precedes(NodeId a, NodeId b,
                                             Scope scope = Scope::AllMemory) {
    const Entry &x = entry(a), &y = entry(b);
    if (a >= b)
      return d.truth(a == b && !x.node.hasLanes);
    if (x.node.thread == y.node.thread && x.node.isOnSpine)
      return d.truth(true);
    if (x.block != 0 && x.block == y.block &&
        x.end.of(scope) < y.node.barriers.of(scope))
      return d.truth(true);
    return search(a, b, hasScopes ? scope : Scope::AllMemory);
  }

  bool operator==(const Order &other) const {
    return nodes == other.nodes && edges == other.edges;
  }

  /// Leaves the order that holds in every schedule.
  void forgetSynchronization() {
    for (Edge &edge : edges)
      if (edge.synchronizes)
        edge.when = d.truth(false);
    goal = {};
  }

private:
  struct Entry {
    Node node;
    uint32_t firstEdge, endEdge;
    uint32_t block;
    /// The next barrier after these waits for it.
    BarrierCounts end;

    bool operator==(const Entry &) const = default;
  };

  const Entry &entry(NodeId id) const {
    return nodes[static_cast<uint32_t>(id)];
  }

  /// Walks back from `b` in falling id order until it has passed `a`. Questions
  /// come in bursts about one `b`, so the walk is kept and resumed.
  Word search(NodeId a, NodeId b, Scope scope) {
    if (goal != b || goalScope != scope) {
      goal = b;
      goalScope = scope;
      reaches.shrink_and_clear();
      frontier = {};
      reaches[b] = d.truth(true);
      frontier.push(b);
    }
    while (!frontier.empty() && frontier.top() > a) {
      // A certain answer cannot get better.
      if (auto found = reaches.find(a);
          found != reaches.end() && d.isTrue(found->second))
        break;
      const Entry &node = entry(frontier.top());
      const Word reached = reaches.lookup(frontier.top());
      frontier.pop();
      for (uint32_t i = node.firstEdge; i != node.endEdge; ++i) {
        if (edges[i].scope > scope)
          continue;
        const Word path = d.both(reached, edges[i].when);
        auto [slot, isNew] = reaches.try_emplace(edges[i].from, path);
        if (isNew)
          frontier.push(edges[i].from);
        else
          slot->second = d.either(slot->second, path);
      }
    }
    return reaches.lookup_or(a, d.truth(false));
  }

  D &d;
  std::vector<Entry> nodes;
  /// Only searches read them, so they need not be contiguous.
  std::deque<Edge> edges;
  std::vector<ThreadInfo> threads;

  bool hasScopes = false;

  NodeId goal{};
  Scope goalScope = Scope::AllMemory;
  llvm::DenseMap<NodeId, Word> reaches;
  std::priority_queue<NodeId> frontier;
};

} // namespace memproof::oracle
