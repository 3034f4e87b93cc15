// Branches, loops and the other ops with regions.
//
// `break`, `continue` and `return` may stand inside an `if`, which `scf` does
// not allow. So what follows such an `if` moves into each of its arms that goes
// on. Then every path through a loop's body ends in an exit, and the `scf.if`s
// hand its values out.
#include "ir/cutile/Translator.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::cutile;
using llvm::ArrayRef;
using mlir::Value;
namespace scf = mlir::scf;
using Values = llvm::SmallVector<Value>;
using Types = llvm::SmallVector<mlir::Type>;

static bool isExit(const Op &op) {
  return op.name == "break" || op.name == "continue" || op.name == "return";
}

static bool mayExit(const Op &op) {
  return isExit(op) ||
         (op.name == "if" && llvm::any_of(op.regions, [](const Block &arm) {
            return llvm::any_of(arm.ops, mayExit);
          }));
}

namespace {

class Control {
public:
  explicit Control(Translator &t) : t(t), b(t.b) {}

  void translateBody() {
    run(t.source.body.ops, nullptr, {});
    mlir::func::ReturnOp::create(b);
  }

private:
  /// The ops after an `if` whose arms may exit.
  struct Rest {
    const Op &branch;
    ArrayRef<Op> ops;
    const Rest *outer;
  };

  /// The innermost loop, reduction or scan.
  struct Scope {
    const Op *op = nullptr;
    /// Of a `loop`: whether to go on, what it carries, and then its results
    /// unless they have those same types.
    Types exitTypes = {};
    size_t carried = 0;
    bool sharesSlots = true;
    /// The tokens of the trip so far.
    Values tokens = {};
  };

  /// Pointers are handed on as a memref and their offsets.
  Types typesOf(ArrayRef<ValueId> values) {
    Types types;
    for (const ValueId value : values) {
      const Type &type = t.typeOf(value);
      if (t.isPointer(type))
        types.push_back(
            mlir::MemRefType::get({}, t.convert(t.elementOf(type))));
      types.push_back(t.convert(type));
    }
    return types;
  }

  Values pass(ArrayRef<ValueId> values, ArrayRef<ValueId> receivers) {
    t.require(typesOf(values) == typesOf(receivers),
              "hands on values of the wrong types");
    Values slots;
    for (const ValueId value : values) {
      if (t[value].memory)
        slots.push_back(t.baseOf(t[value].memory));
      slots.push_back(t[value].value);
    }
    return slots;
  }

  void receive(ArrayRef<ValueId> values, mlir::ValueRange slots) {
    auto next = slots.begin();
    for (const ValueId value : values) {
      const Value memory = t.isPointer(t.typeOf(value)) ? *next++ : Value();
      t.define(value, {*next++, memory});
    }
    noteTokens(values);
  }

  void noteTokens(ArrayRef<ValueId> values) {
    for (const ValueId value : values)
      if (t.typeOf(value).kind == TypeKind::Token)
        scope.tokens.push_back(t[value].value);
  }

  /// For a slot that this exit does not use. A token that waits for all keeps
  /// that slot from looking unordered.
  Value filler(mlir::Type type) {
    if (!mlir::isa<tile::TokenType>(type))
      return mlir::ub::PoisonOp::create(b, type);
    t.spend(scope.tokens.size() / 16);
    return tile::JoinTokensOp::create(b, type, scope.tokens);
  }

  Values exit(const Op &op) {
    const ArrayRef<ValueId> values = op["in"].values;
    const llvm::StringRef loop = scope.op ? scope.op->name : "";
    t.require(op.name == "return"
                  ? loop.empty() && values.empty()
                  : loop == "loop" || (loop == "for" && op.name == "continue"),
              "cannot stand here");
    if (!scope.op)
      return {};
    if (loop == "for")
      return pass(values, scope.op->results);
    const bool goesOn = op.name == "continue";
    const Values own = pass(values, goesOn ? scope.op->regions[0].arguments
                                           : scope.op->results);
    Values slots{t.constant(b.getI1Type(), goesOn)};
    const size_t first = goesOn || scope.sharesSlots ? 1 : 1 + scope.carried;
    for (const mlir::Type type : llvm::drop_begin(scope.exitTypes))
      slots.push_back(slots.size() - first < own.size()
                          ? own[slots.size() - first]
                          : filler(type));
    return slots;
  }

  /// Gives what the enclosing region of ours has to yield. A `yield` is for
  /// `receivers`, unless there is a `rest`.
  Values run(ArrayRef<Op> ops, const Rest *rest, ArrayRef<ValueId> receivers) {
    constexpr unsigned kDeepest = 2 * kDeepestNesting;
    const llvm::SaveAndRestore deeper(depth, depth + 1);
    if (depth > kDeepest)
      t.lack("more than " + llvm::Twine(kDeepest) + " branches that may exit");
    for (auto [position, op] : llvm::enumerate(ops)) {
      t.enter(op);
      if (isExit(op) || op.name == "yield") {
        t.require(&op == &ops.back() && op.results.empty(),
                  "has to end its block");
        return isExit(op) ? exit(op) : yield(op["in"].values, rest, receivers);
      }
      if (mayExit(op)) {
        const Rest after{op, ops.drop_front(position + 1), rest};
        return branch(op, scope.exitTypes, &after);
      }
      translate(op);
    }
    t.require(false, "ends a block that has no terminator");
    return {};
  }

  Values yield(ArrayRef<ValueId> values, const Rest *rest,
               ArrayRef<ValueId> receivers) {
    if (!rest) {
      t.require(takesYield, "cannot stand here");
      return pass(values, receivers);
    }
    const auto &results = rest->branch.results;
    t.require(typesOf(values) == typesOf(results),
              "hands on values of the wrong types");
    for (auto [result, value] : llvm::zip(results, values))
      t[result] = t[value];
    return run(rest->ops, rest->outer, {});
  }

  Values branch(const Op &op, const Types &types, const Rest *rest) {
    auto made = scf::IfOp::create(b, types, t.numbers(t.operand("in")),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
    const mlir::OpBuilder::InsertionGuard guard(b);
    const llvm::SaveAndRestore yields(takesYield, !rest);
    for (auto [arm, region] : llvm::zip(op.regions, made->getRegions())) {
      const size_t tokens = scope.tokens.size();
      t.enter(op);
      t.require(arm.arguments.empty(), "has a region with arguments");
      b.setInsertionPointToStart(&region.front());
      scf::YieldOp::create(b, arm.ops.empty() ? yield({}, rest, op.results)
                                              : run(arm.ops, rest, op.results));
      scope.tokens.resize(tokens);
    }
    t.enter(op);
    return made.getResults();
  }

  /// Translates the region of `op` into a new block of `region`.
  Values runIn(mlir::Region &region, const Op &op, Scope inner,
               ArrayRef<ValueId> arguments, ArrayRef<ValueId> receivers = {}) {
    const Types types = typesOf(arguments);
    mlir::Block *block =
        b.createBlock(&region, {}, types,
                      std::vector<mlir::Location>(types.size(), b.getLoc()));
    const llvm::SaveAndRestore inside(scope, std::move(inner));
    const llvm::SaveAndRestore yields(takesYield, !receivers.empty());
    receive(arguments, block->getArguments());
    Values slots = run(op.regions[0].ops, nullptr, receivers);
    t.enter(op);
    return slots;
  }

  void translateFor(const Op &op) {
    const ArrayRef<ValueId> in = op["in"].values,
                            arguments = op.regions[0].arguments;
    t.require(in.size() >= 3 && !arguments.empty(), "needs a range");
    Values operands{t.numbers(in[0]), t.numbers(in[1]), t.numbers(in[2])};
    operands.append(pass(in.drop_front(3), op.results));
    const Types types = typesOf(op.results);
    t.require(typesOf(arguments.drop_front()) == types &&
                  typesOf(arguments.front()) == typesOf(in.front()),
              "has a region with the wrong arguments");
    mlir::OperationState state(b.getLoc(), scf::ForOp::getOperationName(),
                               operands, types);
    state.addRegion();
    if (op.has("unsigned"))
      state.addAttribute("unsignedCmp", b.getUnitAttr());
    mlir::Operation *loop = b.create(state);
    scf::YieldOp::create(
        b, runIn(loop->getRegion(0), op, {&op, types}, arguments));
    b.setInsertionPointAfter(loop);
    receive(op.results, loop->getResults());
  }

  /// All of the body runs before the test of an `scf.while`.
  void translateLoop(const Op &op) {
    const ArrayRef<ValueId> arguments = op.regions[0].arguments;
    Types types = typesOf(arguments);
    Scope inner{
        &op, {b.getI1Type()}, types.size(), types == typesOf(op.results)};
    const size_t carried = types.size(),
                 firstResult = inner.sharesSlots ? 0 : carried;
    if (!inner.sharesSlots)
      types.append(typesOf(op.results));
    inner.exitTypes.append(types);
    auto loop =
        scf::WhileOp::create(b, types, pass(op["in"].values, arguments));
    const Values slots =
        runIn(loop.getBefore(), op, std::move(inner), arguments);
    scf::ConditionOp::create(b, slots.front(), ArrayRef(slots).drop_front());
    mlir::Block *next =
        b.createBlock(&loop.getAfter(), {}, types,
                      std::vector<mlir::Location>(types.size(), b.getLoc()));
    scf::YieldOp::create(b, next->getArguments().take_front(carried));
    b.setInsertionPointAfter(loop);
    receive(op.results, loop.getResults().drop_front(firstResult));
  }

  /// The region takes a total and then a lane of each tile. So say the formulas
  /// and the examples of the specification, against one sentence of it.
  void translateCombining(const Op &op) {
    const ArrayRef<ValueId> in = op["in"].values, own = op.regions[0].arguments;
    const std::vector<Attribute> &identities = op["identities"].attributes;
    t.require(!in.empty() && identities.size() == in.size() &&
                  own.size() == 2 * in.size(),
              "needs an identity and two arguments for each tile");
    Values tiles, initial;
    llvm::SmallVector<ValueId> totals, lanes;
    for (auto [index, value, identity] : llvm::enumerate(in, identities)) {
      tiles.push_back(t.numbers(value));
      t.require(identity.kind == Attribute::Kind::Number, "needs identities");
      if (t.isLackingFloat(t.typeOf(value).inner))
        t.lack("a reduction or a scan of tf32 or of 8-bit floats");
      initial.push_back(
          t.constant(mlir::getElementTypeOrSelf(tiles.back()), identity.bits));
      totals.push_back(own[2 * index]);
      lanes.push_back(own[(2 * index) + 1]);
    }
    const auto axis = static_cast<uint64_t>(op.number("axis"));
    mlir::Operation *made =
        op.name == "scan"
            ? tile::ScanOp::create(b, typesOf(op.results), tiles, initial, axis,
                                   op.number("reverse") != 0)
                  .getOperation()
            : tile::ReduceOp::create(b, typesOf(op.results), tiles, initial,
                                     axis);
    tile::YieldOp::create(
        b,
        runIn(made->getRegion(0), op, {&op},
              llvm::to_vector(llvm::concat<ValueId>(totals, lanes)), totals));
    b.setInsertionPointAfter(made);
    receive(op.results, made->getResults());
  }

  void translateAssert(const Op &op) {
    Value holds = t.numbers(t.operand("in"));
    if (const Shape shape = shapeOf(holds); !shape.empty()) {
      const mlir::Type bit = b.getI1Type();
      const Value lanes = t.reshape(holds, llvm::product_of(shape));
      auto all = tile::ReduceOp::create(b, bit, lanes, t.constant(bit, 1), 0);
      const mlir::OpBuilder::InsertionGuard guard(b);
      mlir::Block *step = b.createBlock(&all.getCombiner(), {}, {bit, bit},
                                        {b.getLoc(), b.getLoc()});
      tile::YieldOp::create(b,
                            t.create("arith.andi", step->getArguments(), bit));
      holds = all.getResult(0);
    }
    mlir::cf::AssertOp::create(b, holds, op["message"].bytes);
  }

  void translate(const Op &op) {
    if (op.name == "if")
      return receive(op.results, branch(op, typesOf(op.results), nullptr));
    if (op.name == "for")
      return translateFor(op);
    if (op.name == "loop")
      return translateLoop(op);
    if (op.name == "reduce" || op.name == "scan")
      return translateCombining(op);
    if (op.name == "assert")
      return translateAssert(op);
    t.translate(op);
    noteTokens(op.results);
  }

  Translator &t;
  mlir::ImplicitLocOpBuilder &b;
  Scope scope;
  /// The region at hand is that of a plain `if`, a reduction or a scan.
  bool takesYield = false;
  unsigned depth = 0;
};

} // namespace

void cutile::translateBody(Translator &t) { Control(t).translateBody(); }
