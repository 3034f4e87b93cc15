// Adds nodes and accesses to a Graph, at the instances of the instruction that
// is being read.
#pragma once

#include "oracle/dataflow/Values.h"

namespace memproof::oracle::dataflow {

class Builder {
public:
  /// `summary` has the locations.
  Builder(Graph &graph, const Summary &summary)
      : graph(graph),
        instances(
            everyPoint(graph.inputs.ctx(), 0).intersect_params(graph.inputs)),
        summary(summary) {}

  isl::ctx ctx() const { return instances.ctx(); }
  unsigned depth() const { return depthOf(instances); }
  isl::pw_aff constant(int64_t value) const {
    return constantOn(ctx(), depth(), value);
  }

  [[noreturn]] void giveUp(std::string what) const {
    throw Obstacle{std::move(what), summary[location]};
  }

  /// Adds to `inputs` those on which an instance here is one of `points`.
  /// Gives those instances.
  isl::set note(isl::set &inputs, const isl::set &points) const;
  void faultAt(const isl::set &points) {
    addHazard(note(graph.undefined, points));
  }
  void strayAt(const isl::set &points) {
    addHazard(note(graph.astray, points));
  }
  /// Uses of `value` at which poison is undefined. `what` is its role.
  isl::pw_aff numberOf(const Value &value, const char *what);
  isl::set truthOf(const Value &value, const char *what);

  Node &add(Node::Kind kind);
  const Node *leaf(std::string label, llvm::ArrayRef<isl::pw_aff> point);
  const Node *function(std::string label, std::vector<const Node *> operands);
  const Node *nodeOf(const Value &value);
  /// The function of data that `instruction` is.
  const Node *function(const Instruction &instruction,
                       llvm::ArrayRef<Value> operands);
  /// Exact if it can be, and otherwise data.
  Value apply(Operation operation, const Value &x, const Value &y,
              const Value &z = {});
  /// `value`, but poison at `where`.
  Value poisoned(Value value, const std::optional<isl::set> &where);
  /// The edge to `node` from those instances here that are among `points`.
  Edge edgeTo(const Node *node, const isl::set &points) const;
  const Node *choice(const isl::set &condition, const Node *a, const Node *b);

  /// `cell` has to map all instances here. `hasLanes` if the loops that stand
  /// for the lanes of one access do not order it.
  const Node *read(Object &object, const isl::map &cell, bool hasLanes = false);
  Access &write(Object &object, const isl::map &cell, const Node *value,
                bool hasLanes = false);

  /// Goes into a loop, and gives its counter. The caller restores `instances`
  /// and `levels`.
  isl::pw_aff enterLoop(const Value &lower, const Value &upper, int64_t step,
                        std::optional<LoopId> loop = {});
  unsigned nextPosition() { return positions++; }

  Graph &graph;
  isl::set instances;
  std::vector<Level> levels;
  /// The levels from this one on are the lanes of one access.
  std::optional<size_t> firstLane;
  /// See Access.
  Launch *launch = nullptr;
  bool isAsync = false;
  uint32_t collective = 0;
  std::optional<size_t> dma;
  LocationId location{};

private:
  void addHazard(const isl::set &points);
  Access &access(Object &object, const isl::map &cell, bool hasLanes);

  const Summary &summary;
  unsigned positions = 0;
  std::map<int64_t, const Node *> constants;
};

/// A value as a constant times factors that are not, modulo 2^64.
struct Product {
  int64_t constant = 1;
  std::vector<Value> factors;
};

Product factorize(const Builder &b, const Value &value);

} // namespace memproof::oracle::dataflow
