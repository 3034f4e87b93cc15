// The profiles for Triton: programs that assign variables in loops and
// branches, and store them all in the end. They differ only in their sizes and
// weights.
//
// Triton promises that a load sees a store of its own program only after a
// barrier, so one follows each write that may be read.
#include "fuzz/generator/Languages.h"
#include "fuzz/generator/triton/Expressions.h"
#include "ir/contract/Contract.h"
#include "ir/triton/Launch.h"
#include "ir/triton/TritonOps.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

namespace {

struct Style {
  struct Sizes {
    Shape tile;
    int64_t inner;
    int32_t warps;
  };
  /// How often each statement is made; see Swarm::pick.
  struct Statements {
    unsigned data = 0, number = 0, pointer = 0, swap = 0, countedLoop = 0,
             whileLoop = 0, branch = 0, store = 0, atomic = 0, assume = 0;
  };
  enum class Cells : uint8_t { Integers, Any, Floats };

  std::vector<Sizes> sizes;
  Cells cells;
  /// The most variables of each kind. There is at least one of data.
  struct {
    int64_t data, numbers, pointers, blocks;
  } variables;
  Statements statements;
  TritonExpressions::Weights expressions;
};

class Program {
public:
  Program(ModuleOp module, Choices &choices, const Style &style)
      : module(module), choices(choices), swarm(choices), style(style),
        sizes(choices.among(style.sizes)),
        b(module.getLoc(), module.getContext()), variables(b, choices),
        cell(chooseCell()), result(cell.isF16() ? b.getF32Type() : cell),
        expressions(b, choices, swarm, variables,
                    {style.expressions, cell, sizes.inner, chooseStride()}) {}

  void write() && {
    (*module).setAttr(triton::kWarpsAttr, b.getI32IntegerAttr(sizes.warps));
    const Value out = beginFunction();
    declareVariables();
    statements(0, 1);
    if (!choices.oneIn(4))
      countedLoop();
    statements(1, 3);
    storeVariables(out);
    b.make("return", {}, {});
  }

private:
  Type chooseCell() {
    if (style.cells == Style::Cells::Floats)
      return choices.oneIn(4) ? b.getF32Type() : b.getF16Type();
    if (style.cells == Style::Cells::Any && !choices.oneIn(3))
      return b.getF32Type();
    return b.getI32Type();
  }

  /// Pointers that stay aligned let Triton vectorize and copy asynchronously.
  int64_t chooseStride() {
    return choices.oneIn(4) ? 1 : llvm::product_of(sizes.tile) * sizes.inner;
  }

  /// Gives the pointer to the results, which is only written.
  Value beginFunction() {
    const Type in = b.pointerTo(cell), word = b.getI32Type();
    b.setInsertionPointToEnd(module.getBody());
    auto function = triton::FuncOp::create(
        b, "kernel",
        b.getFunctionType({in, in, b.pointerTo(result), word, word}, {}),
        b.getStringAttr("public"), nullptr, nullptr);
    constexpr unsigned kOut = 2;
    // A launch states these for most tensors of PyTorch's.
    for (const auto &[hint, value] :
         {std::pair("tt.divisibility", 16), std::pair("tt.pointer_range", 32)})
      if (!choices.oneIn(8))
        for (const unsigned argument : llvm::seq(kOut + 1))
          function.setArgAttr(argument, hint, b.getI32IntegerAttr(value));
    function.setArgAttr(kOut, kNoAliasAttr, b.getUnitAttr());
    b.setInsertionPointToStart(function.addEntryBlock());
    for (const char *query : {"get_num_programs", "get_program_id"})
      if (choices.oneIn(5))
        variables.keep(b.gridQuery(query));
    // Most kernels keep to the middle of their allocations, and to few trips.
    // Otherwise one bug with negative offsets would hide all others, and tests
    // would be slow.
    const bool isTame =
        !choices.oneIn(style.cells == Style::Cells::Integers ? 5 : 25);
    for (const Value pointer : function.getArguments().take_front(kOut))
      variables.keep(isTame ? b.addPointer(pointer, b.word(1 << 24)) : pointer);
    for (Value number : function.getArguments().take_back(2)) {
      if (isTame)
        number =
            b.binary("minsi", b.binary("maxsi", number, b.word(-3)), b.word(4));
      counts.push_back(variables.keep(number));
    }
    return function.getArgument(kOut);
  }

  /// That of the results, or of an operand of a reduction or a dot.
  Shape anyShape() {
    Shape shape = sizes.tile;
    if (shape.size() == 2 && choices.oneIn(2))
      shape[choices.below(2)] = sizes.inner;
    return shape;
  }

  void declareVariables() {
    auto declare = [&](int64_t least, int64_t most, auto first) {
      for (int64_t count = choices.between(least, most); count > 0; --count)
        variables.declare(first());
    };
    const auto &most = style.variables;
    declare(0, most.numbers, [&] {
      return choices.oneIn(3) ? expressions.number() : b.word(choices.below(2));
    });
    declare(0, most.pointers, [&] {
      return expressions.pointers(choices.oneIn(4) ? Shape() : anyShape());
    });
    if (choices.oneIn(3)) {
      const bool describes = choices.oneIn(4);
      declare(0, most.blocks, [&] {
        return describes ? expressions.descriptor(sizes.tile)
                         : expressions.blockPointer(sizes.tile);
      });
    }
    declare(1, most.data, [&] {
      const Type type = b.shaped(sizes.tile, result);
      return choices.oneIn(2) ? expressions.data(type, 0)
                              : b.constant(type, choices.among({0, 0, 1, 5}));
    });
  }

  static bool isPointer(Type type) {
    return isa<OpaqueType>(getElementTypeOrSelf(type));
  }
  static bool isNumber(Type type) { return type.isInteger(32); }
  static bool isData(Type type) { return !isPointer(type) && !isNumber(type); }

  void storeVariables(Value out) {
    int64_t offset = 0;
    for (Value value : variables.all()) {
      if (isPointer(value.getType()))
        value = expressions.load(value);
      else if (isNumber(value.getType()) && choices.oneIn(2))
        value = arith::CmpIOp::create(
            b,
            choices.among(
                {arith::CmpIPredicate::slt, arith::CmpIPredicate::sge}),
            value, b.word(choices.among({0, 1, 2, 4, 8, 16})));
      const Shape shape = b.shapeOf(value.getType());
      Value at = b.splat(b.addPointer(out, b.word(offset)), shape);
      if (!shape.empty())
        at = b.addPointer(at, expressions.positions(shape));
      b.store(at, b.convert(value, result));
      offset += llvm::alignTo(llvm::product_of(shape), 16);
    }
  }

  void statements(int64_t least, int64_t most) {
    for (int64_t count = choices.between(least, most); count > 0 && budget > 0;
         --count, --budget)
      statement();
  }

  void statement() {
    const unsigned deepest = style.cells == Style::Cells::Integers ? 3 : 2;
    const Style::Statements &w = style.statements;
    const unsigned nests = variables.depth() < deepest ? 1 : 0;
    switch (
        swarm.pick(choices, {w.data, w.number, w.pointer, w.swap,
                             nests * w.countedLoop, nests * w.whileLoop,
                             nests * w.branch, w.store, w.atomic, w.assume})) {
    case 0:
      return variables.assign(isData, [&](Value old) {
        return choices.oneIn(4) ? expressions.data(old.getType())
                                : expressions.nextData(old);
      });
    case 1:
      return variables.assign(isNumber, [&](Value old) {
        return choices.oneIn(5) ? expressions.number()
                                : expressions.nextNumber(old);
      });
    case 2:
      return variables.assign(
          isPointer, [&](Value old) { return expressions.nextPointer(old); });
    case 3:
      return variables.swap();
    case 4:
      return countedLoop();
    case 5: {
      const auto [lower, upper] = bounds();
      return variables.whileLoop(lower, upper,
                                 [&](Value counter) { trip(counter); });
    }
    case 6:
      return variables.branch(expressions.condition(), [&](bool isThen) {
        statements(isThen ? 1 : 0, isThen ? 2 : 1);
      });
    case 7:
      expressions.store(choices.oneIn(2) ? expressions.pointers(anyShape())
                                         : variables.find(isPointer));
      gpu::BarrierOp::create(b);
      return;
    case 8:
      return atomic();
    default:
      return assume();
    }
  }

  /// A number that no loop can make large.
  Value count(std::initializer_list<int64_t> constants) {
    if (!swarm.has(Feature::OpenLoops) || choices.oneIn(3))
      return b.word(choices.among(constants));
    const Value open = choices.among(counts);
    return choices.oneIn(4)
               ? b.binary("addi", open, b.word(choices.among({1, -1, -2})))
               : open;
  }

  std::pair<Value, Value> bounds() {
    const Value lower = choices.oneIn(4) ? count({1, 2, -2}) : b.word(0);
    return {lower, count({3, 4, 2, 5, 1})};
  }

  void trip(Value counter) {
    const llvm::SaveAndRestore<SmallVector<Value>> outer(counts);
    counts.push_back(counter);
    statements(1, 3);
  }

  void countedLoop() {
    const auto [lower, upper] = bounds();
    const Value step = b.word(swarm.has(Feature::Steps) && choices.oneIn(4)
                                  ? choices.between(2, 3)
                                  : 1);
    const scf::ForOp loop = variables.countedLoop(
        lower, upper, step, [&](Value counter) { trip(counter); });
    // The options of tl.range.
    const bool isNest = !loop->getRegion(0).getOps<scf::ForOp>().empty();
    if (isNest && choices.oneIn(2))
      loop->setAttr("tt.flatten", b.getUnitAttr());
    if (choices.oneIn(3))
      loop->setAttr("tt.num_stages",
                    b.getI32IntegerAttr(choices.among({2, 3, 4})));
    if (!isNest && choices.oneIn(8))
      loop->setAttr("tt.loop_unroll_factor",
                    b.getI32IntegerAttr(choices.among({2, 3})));
  }

  void atomic() {
    using enum TritonBuilder::Update;
    using Order = TritonBuilder::Order;
    const Shape shape = choices.oneIn(2) ? Shape() : sizes.tile;
    const Value at = expressions.pointers(shape);
    const Value value = expressions.data(b.shaped(shape, cell), 0);
    const auto update =
        cell.isInteger() ? choices.among({Add, Exchange, Max}) : AddFloat;
    const Order order = choices.among({Order::AcquireRelease, Order::Relaxed,
                                       Order::Acquire, Order::Release});
    const Value isOn = expressions.mask(shape);
    gpu::BarrierOp::create(b);
    const Value old = b.atomic(update, order, at, value, isOn);
    gpu::BarrierOp::create(b);
    if (!shape.empty() && !isOn)
      variables.keep(old);
  }

  /// One that most inputs keep.
  void assume() {
    const Value number = choices.among(counts);
    const bool isLower = !choices.oneIn(3);
    LLVM::AssumeOp::create(
        b, arith::CmpIOp::create(b,
                                 isLower ? arith::CmpIPredicate::sge
                                         : arith::CmpIPredicate::slt,
                                 number,
                                 b.word(isLower ? choices.among({0, 0, 1})
                                                : choices.among({4, 2}))));
  }

  ModuleOp module;
  Choices &choices;
  const Swarm swarm;
  const Style &style;
  const Style::Sizes sizes;
  TritonBuilder b;
  Variables variables;
  const Type cell, result;
  TritonExpressions expressions;
  /// The arguments and the counters that are in scope.
  SmallVector<Value> counts;
  int budget = 9;
};

const Style kScalars{
    .sizes = {{{4}, 4, 1}, {{8}, 2, 4}},
    .cells = Style::Cells::Integers,
    .variables = {.data = 1, .numbers = 3, .pointers = 0, .blocks = 0},
    .statements = {.data = 5,
                   .number = 8,
                   .swap = 1,
                   .countedLoop = 6,
                   .whileLoop = 2,
                   .branch = 3,
                   .store = 1,
                   .assume = 2},
    .expressions = {.load = 1,
                    .arithmetic = 3,
                    .computed = 3,
                    .select = 2,
                    .conversion = 2,
                    .comparison = 6,
                    .reduction = 2,
                    .broadcast = 1,
                    .rearrangement = 1,
                    .lookup = 3}};

const Style kPointers{
    .sizes = {{{8}, 2, 1}, {{2, 4}, 4, 1}, {{64}, 2, 1}, {{8}, 2, 4}},
    .cells = Style::Cells::Integers,
    .variables = {.data = 2, .numbers = 1, .pointers = 3, .blocks = 2},
    .statements = {.data = 6,
                   .number = 1,
                   .pointer = 6,
                   .swap = 2,
                   .countedLoop = 3,
                   .whileLoop = 1,
                   .branch = 4,
                   .store = 4,
                   .atomic = 1,
                   .assume = 1},
    .expressions = {.load = 8, .arithmetic = 1, .computed = 1, .select = 6}};

const Style kShapes{
    .sizes = {{{4}, 32, 1},
              {{2}, 128, 1},
              {{16, 16}, 16, 4},
              {{4, 8}, 2, 1},
              {{4}, 64, 2}},
    .cells = Style::Cells::Any,
    .variables = {.data = 2, .numbers = 0, .pointers = 1, .blocks = 0},
    .statements = {.data = 16,
                   .pointer = 1,
                   .swap = 1,
                   .countedLoop = 1,
                   .branch = 2,
                   .store = 1},
    .expressions = {.load = 4,
                    .arithmetic = 2,
                    .computed = 1,
                    .select = 1,
                    .conversion = 1,
                    .reduction = 12,
                    .broadcast = 3,
                    .rearrangement = 4,
                    .lookup = 1}};

const Style kDots{
    .sizes = {{{16, 16}, 16, 1},
              {{16, 16}, 32, 1},
              {{32, 16}, 16, 2},
              {{64, 16}, 16, 4}},
    .cells = Style::Cells::Floats,
    .variables = {.data = 2, .numbers = 1, .pointers = 2, .blocks = 1},
    .statements = {.data = 12,
                   .number = 1,
                   .pointer = 3,
                   .swap = 1,
                   .countedLoop = 2,
                   .branch = 4,
                   .store = 3},
    .expressions = {.load = 2,
                    .arithmetic = 2,
                    .computed = 1,
                    .select = 2,
                    .broadcast = 1,
                    .rearrangement = 1,
                    .dot = 6}};

template <const Style &style>
void write(ModuleOp module, Choices &choices) {
  module.getContext()->loadDialect<triton::TritonDialect, LLVM::LLVMDialect>();
  Program(module, choices, style).write();
}

} // namespace

ArrayRef<Profile> fuzz::tritonProfiles() {
  static const std::vector<Profile> all{
      Profile::of(Language::Triton, "triton-scalars",
                  "counters, comparisons and assumptions in nests of loops",
                  write<kScalars>),
      Profile::of(Language::Triton, "triton-pointers",
                  "pointers, block pointers and descriptors that move, change "
                  "places and are written through",
                  write<kPointers>),
      Profile::of(Language::Triton, "triton-shapes",
                  "reductions, broadcasts and rearrangements that accumulate",
                  write<kShapes>),
      Profile::of(Language::Triton, "triton-dots",
                  "loops of dots, among branches and stores", write<kDots>)};
  return all;
}
