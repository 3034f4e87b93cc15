// Happens-before, as a graph whose edges carry conditions.
//
// Every access belongs to a node. A thread's own order is a chain of nodes, its
// spine. Tokens, forks, barriers and acquires are all just further nodes and
// edges, so one reachability question answers for each of them.
#pragma once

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

    bool operator==(const Edge &) const = default;
  };

  struct Node {
    ThreadId thread{};
    /// How many unconditional barriers its thread had passed.
    uint32_t barriers = 0;
    /// It precedes all later nodes of its thread.
    bool isOnSpine = false;
    /// Its own accesses are unordered among themselves.
    bool hasLanes = false;

    bool operator==(const Node &) const = default;
  };

  explicit Order(D &d) : d(d) {
    threads.emplace_back();
    add({kRootThread, 0, /*isOnSpine=*/true}, {});
  }

  ThreadId addThread(ThreadInfo info) {
    threads.push_back(std::move(info));
    return ThreadId(threads.size() - 1);
  }

  NodeId add(Node node, llvm::ArrayRef<Edge> incoming) {
    const auto first = static_cast<uint32_t>(edges.size());
    for (const Edge &edge : incoming)
      if (!d.isFalse(edge.when))
        edges.push_back(edge);
    nodes.push_back({node, first, static_cast<uint32_t>(edges.size()),
                     (*this)[node.thread].block});
    return NodeId(nodes.size() - 1);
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
               ? (uint64_t{x.block} << 32) | x.node.barriers
               : 0;
  }

  /// The condition under which accesses of `a` happen before later ones of `b`.
  LLVM_ATTRIBUTE_ALWAYS_INLINE Word precedes(NodeId a, NodeId b) {
    const Entry &x = entry(a), &y = entry(b);
    if (a >= b)
      return d.truth(a == b && !x.node.hasLanes);
    if (x.node.thread == y.node.thread && x.node.isOnSpine)
      return d.truth(true);
    if (x.block != 0 && x.block == y.block && x.node.barriers < y.node.barriers)
      return d.truth(true);
    return search(a, b);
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

    bool operator==(const Entry &) const = default;
  };

  const Entry &entry(NodeId id) const {
    return nodes[static_cast<uint32_t>(id)];
  }

  /// Walks back from `b` in falling id order until it has passed `a`. Questions
  /// come in bursts about one `b`, so the walk is kept and resumed.
  Word search(NodeId a, NodeId b) {
    if (goal != b) {
      goal = b;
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

  NodeId goal{};
  llvm::DenseMap<NodeId, Word> reaches;
  std::priority_queue<NodeId> frontier;
};

} // namespace memproof::oracle
