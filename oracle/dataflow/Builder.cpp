#include "oracle/dataflow/Builder.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;

isl::set Builder::note(isl::set &inputs, const isl::set &points) const {
  const isl::set met = points.intersect(instances);
  if (!met.is_empty())
    inputs = inputs.unite(met.params()).coalesce();
  return met;
}

void Builder::addHazard(const isl::set &points) {
  if (!points.is_empty())
    graph.hazards.push_back({points, levels});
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
  // That matches nothing.
  if (value.isAddress)
    return &add(Node::Kind::Poison);
  if (!value.names.empty())
    giveUp("a buffer that data has chosen, or that a loop hands on");
  if (const std::optional<int64_t> known = value.constant()) {
    const Node *&node = constants[*known];
    if (!node) {
      const isl::set all = everyPoint(ctx(), 0);
      node = &graph.nodes.emplace_back(
          Node{Node::Kind::Leaf, all, location, "number",
               mapTo(all, constantOn(ctx(), 0, *known)), known});
    }
    return node;
  }
  const Node *number =
      leaf("number",
           value.number ? *value.number : value.truth->indicator_function());
  return value.poison ? choice(*value.poison, &add(Node::Kind::Poison), number)
                      : number;
}

const Node *Builder::function(const Instruction &instruction,
                              llvm::ArrayRef<Value> operands) {
  std::vector<const Node *> nodes;
  for (const Value &operand : operands)
    nodes.push_back(nodeOf(operand));
  const Operation &op = instruction.operation;
  Node &node = add(Node::Kind::Function);
  node.label = llvm::formatv(
      "{0} {1} {2} {3} {4} {5} {6} {7}", static_cast<int>(instruction.code),
      instruction.detail, static_cast<int>(op.op), op.width, op.operandWidth,
      op.detail, static_cast<int>(op.format),
      static_cast<int>(op.operandFormat));
  node.operands = std::move(nodes);
  node.isCommutative =
      instruction.code == Opcode::Compute && isCommutative(op.op);
  node.onlyAddsPoison = instruction.code == Opcode::PoisonIf ||
                        instruction.code == Opcode::Inherit;
  if (instruction.code == Opcode::PoisonIf && !graph.poisonSource)
    graph.poisonSource = location;
  return &node;
}

Value Builder::apply(Operation operation, const Value &x, const Value &y,
                     const Value &z) {
  Value result = compute(operation, x, y, instances);
  if (!result.isAffine()) {
    const std::array operands{x, y,
                              z.isAffine() || z.data ? z : Value{constant(0)}};
    // The node covers its poison, but a sum without wrapping would not.
    result = Value{.data = function({Opcode::Compute, operation}, operands),
                   .unwrapped =
                       x.poison || y.poison ? std::nullopt : result.unwrapped};
  }
  const bool isOnIndices =
      operation.operandWidth == kIndexWidth &&
      llvm::is_contained({Op::Add, Op::Mul, Op::SMulOverflows, Op::Slt},
                         operation.op);
  if ((!isOnIndices && (operation.op != Op::Or || operation.width != 1)) ||
      !x.knowsPoison() || !y.knowsPoison() || x.isAddress || y.isAddress)
    return result;
  result.formula =
      std::make_shared<const Formula>(Formula{operation.op, {x, y}});
  return result.data ? result.poisonedAt(x.poison).poisonedAt(y.poison)
                     : result;
}

Value Builder::poisoned(Value value, const std::optional<isl::set> &where) {
  if (!where || where->is_disjoint(instances))
    return value;
  if (value.data) {
    value.data = choice(*where, &add(Node::Kind::Poison), value.data);
    value.unwrapped.reset();
  }
  return value.knowsPoison() ? value.poisonedAt(where) : value;
}

static void multiply(const Builder &b, Product &product, const Value &value) {
  // Only its bits count, and those of a counter may be fixed here.
  std::optional<int64_t> known;
  if (value.number)
    known = Value{value.number}.constant();
  if (value.number && !known)
    known = Value{value.number->gist(b.instances)}.constant();
  if (known) {
    if (llvm::MulOverflow(product.constant, *known, product.constant))
      b.giveUp("a stride or a size that overflows");
  } else if (value.formula && value.formula->op == Op::Mul &&
             !(value.number && value.unwrapped)) {
    for (const Value &factor : value.formula->operands)
      multiply(b, product, factor.deepened(b.depth()));
  } else {
    product.factors.push_back(value);
  }
}

Product dataflow::factorize(const Builder &b, const Value &value) {
  Product product;
  multiply(b, product, value);
  return product;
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
  const unsigned position = nextPosition();
  made.levels.push_back({position, position, depth()});
  made.launch = launch;
  made.isAsync = isAsync;
  made.dma = dma;
  made.collective = collective;
  object.accesses.push_back(&made);
  return made;
}

const Node *Builder::read(Object &object, const isl::map &cell, bool hasLanes) {
  Node &node = add(Node::Kind::Load);
  node.access = &access(object, cell, hasLanes);
  node.instances = node.access->cell.domain();
  return &node;
}

Access &Builder::write(Object &object, const isl::map &cell, const Node *value,
                       bool hasLanes) {
  Access &made = access(object, cell, hasLanes);
  made.stored = value;
  return made;
}

isl::pw_aff Builder::enterLoop(const Value &lower, const Value &upper,
                               int64_t step, std::optional<LoopId> loop) {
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
  const unsigned position = nextPosition();
  levels.push_back({position, position, inner - 1, loop});
  return counter;
}
