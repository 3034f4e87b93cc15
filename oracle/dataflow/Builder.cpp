#include "oracle/dataflow/Builder.h"

using namespace memproof::oracle::dataflow;

void Builder::note(isl::set &inputs, const isl::set &points) const {
  if (const isl::set met = points.intersect(instances); !met.is_empty())
    inputs = inputs.unite(met.params()).coalesce();
}

isl::pw_aff Builder::numberOf(const Value &value, const char *what) {
  if (!value.number)
    giveUp(std::string(what) + " that is not affine, or depends on data");
  if (value.poison)
    faultAt(*value.poison);
  return *value.number;
}

isl::set Builder::truthOf(const Value &value, const char *what) {
  if (!value.truth)
    giveUp(std::string(what) + " that is not affine, or depends on data");
  if (value.poison)
    faultAt(*value.poison);
  return *value.truth;
}

Node &Builder::add(Node::Kind kind) {
  return graph.nodes.emplace_back(Node{kind, instances, location});
}

const Node *Builder::leaf(std::string label,
                          llvm::ArrayRef<isl::pw_aff> point) {
  Node &node = add(Node::Kind::Leaf);
  node.label = std::move(label);
  node.point = mapTo(instances, point);
  return &node;
}

const Node *Builder::function(std::string label,
                              std::vector<const Node *> operands) {
  Node &node = add(Node::Kind::Function);
  node.label = std::move(label);
  node.operands = std::move(operands);
  return &node;
}

const Node *Builder::nodeOf(const Value &value) {
  if (value.data)
    return value.data;
  if (value.buffer)
    giveUp("a choice between buffers");
  const Node *number =
      leaf("number",
           value.number ? *value.number : value.truth->indicator_function());
  return value.poison ? choice(*value.poison, &add(Node::Kind::Poison), number)
                      : number;
}

Edge Builder::edgeTo(const Node *node, const isl::set &points) const {
  return {outerPart(instances.intersect(points), depthOf(node->instances)),
          node};
}

const Node *Builder::choice(const isl::set &condition, const Node *a,
                            const Node *b) {
  Node &node = add(Node::Kind::Choice);
  node.edges = {edgeTo(a, condition), edgeTo(b, condition.complement())};
  return &node;
}

Access &Builder::access(Object &object, const isl::map &cell, bool hasLanes) {
  Access &made = graph.accesses.emplace_back(
      Access{&object, cell.intersect_domain(instances), levels, location});
  if (hasLanes && firstLane)
    for (Level &level : llvm::drop_begin(made.levels, *firstLane))
      level.isParallel = true;
  made.levels.push_back({nextPosition(), false});
  object.accesses.push_back(&made);
  return made;
}

const Node *Builder::read(Object &object, const isl::map &cell, bool hasLanes) {
  Node &node = add(Node::Kind::Load);
  node.access = &access(object, cell, hasLanes);
  node.instances = node.access->cell.domain();
  return &node;
}

void Builder::write(Object &object, const isl::map &cell, const Node *value,
                    bool hasLanes) {
  access(object, cell, hasLanes).stored = value;
}

isl::pw_aff Builder::enterLoop(const Value &lower, const Value &upper,
                               int64_t step, bool isParallel) {
  const unsigned inner = depth() + 1;
  const Value first = lower.deepened(inner), end = upper.deepened(inner);
  instances = deepen(instances, inner);
  isl::pw_aff counter = coordinate(ctx(), inner, inner - 1);
  auto termsOr = [](const std::vector<isl::pw_aff> &terms, const Value &whole) {
    return terms.empty() ? std::vector{*whole.number} : terms;
  };
  if (step == 1) {
    for (const isl::pw_aff &term : termsOr(first.greatestOf, first))
      instances = instances.intersect(term.le_set(counter));
  } else {
    // The coordinate counts the trips, which leaves no gaps between the points.
    instances = instances.intersect(counter.ge_set(constant(0)));
    counter = first.number->add(counter.scale(step));
  }
  for (const isl::pw_aff &term : termsOr(end.leastOf, end))
    instances = instances.intersect(counter.lt_set(term));
  instances = instances.coalesce();
  levels.push_back({nextPosition(), isParallel});
  return counter;
}
