// The profiles for cutile-python: kernels of the `tile` dialect, without
// tokens, that ir/cutile/Python.h can write as Python.
//
// Each array has kTiles tiles or more, and an *index* is a number below that. A
// loop makes some more numbers safe to use, but only while it runs.
#include "fuzz/generator/Languages.h"
#include "fuzz/generator/Swarm.h"
#include "fuzz/generator/Variables.h"
#include "ir/contract/Contract.h"
#include "ir/cutile/Python.h"
#include "ir/cutile/Translate.h"
#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

using Predicate = arith::CmpIPredicate;
using tile::Ordering;

namespace {

constexpr int64_t kLanes = 2, kTiles = 4, kViewCells = kLanes * kTiles;

class Program {
public:
  Program(ModuleOp module, Choices &choices)
      : choices(choices), swarm(choices),
        b(ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody())),
        variables(b, choices) {}

  /// One block on its own.
  void writeAlone() && {
    begin(/*mayOverlap=*/true);
    if (choices.oneIn(2))
      variables.declare(view());
    if (choices.oneIn(2))
      variables.declare(word(choices.below(3)));
    variables.declare(constantTile(kLanes));
    statements(0, 3);
    loop();
    statements(0, 2);
    for (const auto [number, value] : llvm::enumerate(variables.all()))
      if (!isa<MemRefType>(value.getType()))
        store(results, word(static_cast<int64_t>(number)),
              value.getType() == i32 ? splat(value, kLanes) : value);
    func::ReturnOp::create(b);
  }

  /// Two blocks, of which one waits for the other. It is undefined if the flag
  /// is set from the start.
  void writeMessage() && {
    begin(/*mayOverlap=*/false)
        ->setAttr(cutile::kGridAttr, b.getDenseI32ArrayAttr({2, 1, 1}));
    const Value flag = arrays.pop_back_val(), signal = word(77);
    const bool hasData = !choices.oneIn(3);
    mayOrder = false;
    variables.declare(constantTile(kLanes));
    const Value isFirst = arith::CmpIOp::create(
        b, Predicate::eq, tile::BlockIdOp::create(b, 0), word(0));
    variables.branch(isFirst, [&](bool isSender) {
      if (!isSender)
        store(results, word(1),
              splat(await(flag, signal,
                          hasData ? Ordering::Acquire : Ordering::Relaxed),
                    kLanes));
      if (hasData)
        statements(1, 2);
      if (isSender)
        writeCell(flag, word(0), splat(signal, 1),
                  hasData ? Ordering::Release : Ordering::Relaxed);
      else
        store(results, word(0), variables.all().back());
    });
    func::ReturnOp::create(b);
  }

private:
  func::FuncOp begin(bool mayOverlap) {
    const Type array = MemRefType::get(2 * kViewCells, i32);
    auto function = func::FuncOp::create(
        b, "kernel",
        b.getFunctionType({array, array, array, array, i32, i32}, {}));
    function->setAttr(tile::kKernelAttr, b.getUnitAttr());
    b.setInsertionPointToStart(function.addEntryBlock());
    const bool overlaps = mayOverlap && choices.oneIn(2);
    for (const int64_t argument : {0, 1, 2}) {
      arrays.push_back(function.getArgument(argument));
      if (overlaps)
        function.setArgAttr(
            argument, kAliasGroupsAttr,
            b.getI64ArrayAttr(
                choices.among<SmallVector<int64_t>>({{0}, {1}, {0, 1}})));
      else
        function.setArgAttr(argument, kNoAliasAttr, b.getUnitAttr());
    }
    results = function.getArgument(3);
    function.setArgAttr(3, kNoAliasAttr, b.getUnitAttr());
    for (const Value number : function.getArguments().take_back(2))
      unknowns.push_back(variables.keep(number));
    return function;
  }

  Value word(int64_t value) {
    return arith::ConstantIntOp::create(b, i32, value);
  }
  Type tileOf(int64_t lanes, Type element) const {
    return RankedTensorType::get(lanes, element);
  }
  Value splat(Value scalar, int64_t lanes) {
    return tensor::SplatOp::create(b, scalar, tileOf(lanes, scalar.getType()));
  }
  Value constantTile(int64_t lanes) {
    return arith::ConstantOp::create(
        b, b.getI32TensorAttr(SmallVector<int32_t>(
               lanes, static_cast<int32_t>(choices.below(4)))));
  }
  Value offsetOf(Value index, int64_t unit) {
    const Value wide = arith::IndexCastOp::create(b, b.getIndexType(), index);
    if (unit == 1)
      return wide;
    return arith::MulIOp::create(b, wide,
                                 arith::ConstantIndexOp::create(b, unit));
  }

  Value number() {
    if (choices.oneIn(4))
      return word(choices.below(4));
    const Value old = variables.find(i32);
    return choices.oneIn(4) ? nextNumber(old) : old;
  }

  Value nextNumber(Value old) {
    if (!divisors.empty() && choices.oneIn(3))
      return arith::FloorDivSIOp::create(b, old, choices.among(divisors));
    const Value other = choices.oneIn(2) ? variables.find(i32) : word(2);
    if (choices.oneIn(3))
      return arith::MulIOp::create(b, old, other);
    return choices.oneIn(3) ? Value(arith::SubIOp::create(b, other, old))
                            : arith::AddIOp::create(b, old, other);
  }

  Value index() {
    if (!indices.empty() && !choices.oneIn(3))
      return choices.oneIn(3) ? choices.among(indices) : indices.back();
    if (choices.oneIn(3))
      return arith::AndIOp::create(b, number(), word(kTiles - 1));
    return word(choices.below(2));
  }

  Value condition() {
    const Value left =
        indices.empty() || choices.oneIn(3) ? number() : indices.back();
    const Value right = number();
    const Predicate predicate =
        choices.among({Predicate::slt, Predicate::sgt, Predicate::sle,
                       Predicate::sge, Predicate::eq, Predicate::ne});
    return arith::CmpIOp::create(b, predicate, left, right);
  }

  /// A slice of an argument, or one of two. All have the same type.
  Value view() {
    auto slice = [&]() -> Value {
      // With a constant start it would have a type of its own in Python.
      Value first =
          arith::AndIOp::create(b, choices.among(unknowns), word(kTiles - 1));
      if (choices.oneIn(2))
        first = arith::SubIOp::create(b, word(kTiles - 1), first);
      const Value start = offsetOf(first, choices.among<int64_t>({kLanes, 1}));
      return memref::SubViewOp::create(b, choices.among(arrays),
                                       OpFoldResult(start),
                                       OpFoldResult(b.getIndexAttr(kViewCells)),
                                       OpFoldResult(b.getIndexAttr(1)));
    };
    const Value first = slice();
    if (!choices.oneIn(2))
      return first;
    const Value second = slice();
    return arith::SelectOp::create(b, condition(), first, second);
  }

  Value array() {
    if (const Value own = variables.find(llvm::IsaPred<MemRefType>);
        own && choices.oneIn(2))
      return own;
    if (choices.oneIn(8))
      return view();
    const Value first = choices.among(arrays);
    if (!choices.oneIn(variables.depth() == 0 ? 3 : 10))
      return first;
    const Value second = choices.among(arrays);
    return arith::SelectOp::create(b, condition(), first, second);
  }

  /// The cells of one tile, for an access lane by lane.
  Value lanesAt(Value index) {
    const Value lanes = arith::AddIOp::create(
        b, arith::ConstantOp::create(b, b.getI32TensorAttr({0, 1})),
        splat(index, kLanes));
    return arith::IndexCastOp::create(b, tileOf(kLanes, b.getIndexType()),
                                      lanes);
  }

  Value load() {
    const Value base = array(), at = index();
    const Type type = tileOf(kLanes, i32);
    if (mayOrder && choices.oneIn(8)) {
      const Value cell = readCell(
          base, at, choices.among({Ordering::Acquire, Ordering::Relaxed}));
      return splat(cell, kLanes);
    }
    if (choices.oneIn(5))
      return tile::GatherOp::create(b, type, Type(), base, lanesAt(at), Value(),
                                    Value(), Value())
          .getTile();
    return tile::LoadOp::create(b, type, Type(), base, offsetOf(at, kLanes),
                                ValueRange(), Value(), Value())
        .getTile();
  }

  void store(Value base, Value at, Value value) {
    tile::StoreOp::create(b, Type(), value, base, offsetOf(at, kLanes),
                          ValueRange(), Value());
  }

  Value update(tile::AtomicKind kind, Ordering order, Value base, Value at,
               Value value) {
    const Value cell = arith::IndexCastOp::create(
        b, tileOf(1, b.getIndexType()), splat(at, 1));
    return tile::AtomicRMWOp::create(b, value.getType(), Type(), kind, order,
                                     value, base, cell, Value(), Value())
        .getOld();
  }

  /// Gives a scalar.
  Value readCell(Value base, Value at, Ordering order) {
    const Value lane =
        choices.oneIn(3)
            ? update(tile::AtomicKind::Add, order, base, at, splat(word(0), 1))
            : tile::AtomicLoadOp::create(b, tileOf(1, i32), Type(), order, base,
                                         splat(offsetOf(at, 1), 1), Value(),
                                         Value())
                  .getTile();
    return tensor::ExtractOp::create(
        b, lane, Value(arith::ConstantIndexOp::create(b, 0)));
  }

  void writeCell(Value base, Value at, Value value, Ordering order) {
    if (choices.oneIn(3))
      update(tile::AtomicKind::Exchange, order, base, at, value);
    else
      tile::AtomicStoreOp::create(b, Type(), order, value, base,
                                  splat(offsetOf(at, 1), 1), Value(), Value());
  }

  /// Gives what it saw last. The flag is read before the test of the loop, or
  /// in its body.
  Value await(Value flag, Value signal, Ordering order) {
    const bool readsFirst = choices.oneIn(2);
    auto next = [&](ValueRange seen, bool reads) {
      return reads ? readCell(flag, word(0), order) : seen[0];
    };
    auto loop = scf::WhileOp::create(
        b, i32, word(0),
        [&](OpBuilder &, Location, ValueRange carried) {
          const Value seen = next(carried, readsFirst);
          scf::ConditionOp::create(
              b, arith::CmpIOp::create(b, Predicate::ne, seen, signal), seen);
        },
        [&](OpBuilder &, Location, ValueRange carried) {
          scf::YieldOp::create(b, next(carried, !readsFirst));
        });
    return loop.getResult(0);
  }

  Value data() {
    switch (choices.below(4)) {
    case 0:
      return splat(number(), kLanes);
    case 1:
      return variables.find(tileOf(kLanes, i32));
    default:
      return load();
    }
  }

  /// Three ops on floats below 8 never round, so fusing them changes nothing.
  Value polynomial(Value old) {
    const Value seven = splat(word(7), kLanes);
    SmallVector<Value> terms;
    for (const Value integers : {old, data(), data()})
      terms.push_back(
          arith::SIToFPOp::create(b, tileOf(kLanes, b.getF32Type()),
                                  arith::AndIOp::create(b, integers, seven)));
    for (int64_t count = choices.between(2, 3); count > 0; --count) {
      std::array operands{terms.back(), choices.among(terms)};
      if (choices.oneIn(2))
        std::swap(operands[0], operands[1]);
      const StringRef name = choices.among(
          {"arith.mulf", "arith.mulf", "arith.addf", "arith.subf"});
      terms.push_back(b.OpBuilder::create(b.getLoc(), b.getStringAttr(name),
                                          operands, terms[0].getType())
                          ->getResult(0));
    }
    return arith::FPToSIOp::create(b, old.getType(), terms.back());
  }

  void statements(int64_t least, int64_t most) {
    for (int64_t count = choices.between(least, most); count > 0 && budget > 0;
         --count, --budget)
      statement();
  }

  void statement() {
    const unsigned nests = variables.depth() < 2 ? 1 : 0;
    switch (swarm.pick(
        choices, {6, 6, 1, mayOrder ? 2U : 0U, 2, 1, 2 * nests, 3 * nests})) {
    case 0: {
      const Value value = data(), base = array();
      return store(base, index(), value);
    }
    case 1:
      return variables.assign(llvm::IsaPred<TensorType>,
                              [&](Value old) -> Value {
                                if (choices.oneIn(5))
                                  return polynomial(old);
                                return arith::AddIOp::create(b, old, data());
                              });
    case 2: {
      const Value value = data(), base = array();
      tile::ScatterOp::create(b, Type(), value, base, lanesAt(index()), Value(),
                              Value());
      return;
    }
    case 3: {
      const Value base = array(), at = index(), value = splat(number(), 1);
      return writeCell(base, at, value,
                       choices.oneIn(4) ? Ordering::Relaxed
                                        : Ordering::Release);
    }
    case 4:
      return variables.assign([&](Type type) { return type == i32; },
                              [&](Value old) { return nextNumber(old); });
    case 5:
      return variables.assign(llvm::IsaPred<MemRefType>,
                              [&](Value) { return view(); });
    case 6:
      return loop();
    default:
      variables.branch(condition(), [&](bool isThen) {
        statements(isThen ? 1 : 0, isThen ? 2 : 1);
      });
      if (variables.depth() != 0 && choices.oneIn(3))
        b.getInsertionBlock()->back().setAttr(cutile::kContinuesAttr,
                                              b.getUnitAttr());
    }
  }

  void loop() {
    const Value lower = choices.oneIn(5) ? index() : word(0);
    const Value upper =
        choices.oneIn(4)
            ? word(choices.between(2, kTiles))
            : arith::MinSIOp::create(b, number(), word(kTiles)).getResult();
    auto trip = [&](Value counter) {
      const llvm::SaveAndRestore<SmallVector<Value>> outer(indices),
          outerDivisors(divisors), outerUnknowns(unknowns);
      if (choices.oneIn(2)) {
        const Value last = arith::SubIOp::create(b, upper, word(1));
        indices.push_back(
            choices.oneIn(2) ? last : arith::SubIOp::create(b, last, counter));
      }
      indices.push_back(counter);
      unknowns.push_back(counter);
      divisors.push_back(upper);
      statements(1, choices.oneIn(2) ? 3 : 1);
    };
    if (choices.oneIn(5))
      variables.whileLoop(lower, upper, trip);
    else
      variables.countedLoop(lower, upper, word(choices.oneIn(6) ? 2 : 1), trip);
  }

  Choices &choices;
  const Swarm swarm;
  ImplicitLocOpBuilder b;
  Variables variables;
  const Type i32 = b.getI32Type();
  SmallVector<Value> arrays, indices, divisors;
  /// The scalar arguments and the counters.
  SmallVector<Value> unknowns;
  /// Only written, and only at the end.
  Value results;
  /// Whether statements may be atomics.
  bool mayOrder = true;
  int budget = 8;
};

void writeAlone(ModuleOp module, Choices &choices) {
  Program(module, choices).writeAlone();
}

void writeMessage(ModuleOp module, Choices &choices) {
  Program(module, choices).writeMessage();
}

} // namespace

ArrayRef<Profile> fuzz::cuTileProfiles() {
  static const std::vector<Profile> all{
      Profile::of(
          Language::CuTile, "cutile-arrays",
          "loads, stores and atomics on arrays that overlap, are sliced "
          "and are chosen between, in loops",
          writeAlone),
      Profile::of(Language::CuTile, "cutile-messages",
                  "two blocks, of which one waits for a flag", writeMessage)};
  return all;
}
