// Reductions, scans and dots. Each may combine in any order and grouping. They
// are run in one, and a result that another could change is left open.
#include "oracle/import/triton/Shared.h"
#include "oracle/import/triton/SmallFloats.h"
#include "oracle/import/triton/Triton.h"
#include "oracle/import/upstream/Arithmetic.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;
namespace arith = mlir::arith;
using mlir::Value;

static bool isOneOf(mlir::Operation *op,
                    std::initializer_list<llvm::StringRef> names) {
  return op && llvm::is_contained(names, op->getName().getStringRef());
}

/// Whether each result of `combiner` is one associative and commutative op on
/// its own two arguments. Float sums and products say themselves when they
/// round.
static bool isOrderFree(Importer &importer, mlir::Region &combiner,
                        unsigned depth = 0) {
  constexpr unsigned kDeepestCall = 4;
  if (!combiner.hasOneBlock() || combiner.front().empty() ||
      depth > kDeepestCall)
    return false;
  const mlir::ValueRange arguments = combiner.getArguments(),
                         results = combiner.front().back().getOperands();
  if (arguments.size() != 2 * results.size())
    return false;
  return llvm::all_of(llvm::seq(results.size()), [&](size_t index) {
    mlir::Operation *step = results[index].getDefiningOp();
    if (auto call = mlir::dyn_cast_or_null<triton::CallOp>(step)) {
      auto callee = importer.symbols.lookupNearestSymbolFrom<triton::FuncOp>(
          call, call.getCalleeAttr());
      return callee && llvm::equal(step->getOperands(), arguments) &&
             llvm::equal(step->getResults(), results) &&
             isOrderFree(importer, callee.getBody(), depth + 1);
    }
    return isOneOf(step,
                   {"arith.addi", "arith.muli", "arith.andi", "arith.ori",
                    "arith.xori", "arith.maxsi", "arith.maxui", "arith.minsi",
                    "arith.minui", "arith.addf", "arith.mulf", "arith.maximumf",
                    "arith.minimumf", "arith.maxnumf", "arith.minnumf"}) &&
           std::ranges::is_permutation(
               llvm::to_vector(step->getOperands()),
               std::array{arguments[index], arguments[index + results.size()]});
  });
}

namespace {

/// Triton's InputPrecision, for operands of f32.
constexpr int64_t kTensorFloat = 0, kExact = 2;

struct Combining {
  /// The ops at hand are those of a combiner, or of a function that it calls.
  bool isOpen = false;
};

/// A reduction or a scan.
class Combiner {
public:
  Combiner(Importer &importer, mlir::Operation *op)
      : importer(importer), b(importer.b), op(op),
        shape(shapeOf(op->getOperand(0))),
        axis(numberOf(op, "axis").value_or(-1)),
        elements(llvm::map_to_vector(op->getOperandTypes(), elementOf)) {}

  bool isWellFormed(bool keepsAxis) const {
    mlir::Region &body = op->getRegion(0);
    const size_t count = op->getNumOperands();
    if (axis >= shape.size() || op->getNumResults() != count ||
        !body.hasOneBlock() || body.front().empty() ||
        body.getNumArguments() != 2 * count ||
        body.front().back().getNumOperands() != count)
      return false;
    llvm::SmallVector<int64_t> left(shape);
    if (!keepsAxis)
      left.erase(left.begin() + axis);
    return llvm::all_of(llvm::seq(count), [&](size_t index) {
      return shapeOf(op->getOperand(index)) == shape &&
             shapeOf(op->getResult(index)) == llvm::ArrayRef(left);
    });
  }

  Regs reduce() {
    auto along = [&](Point point) {
      auto lanes = [&](Reg index) {
        Regs indices(point);
        indices.insert(indices.begin() + axis, index);
        return lanesAt(indices);
      };
      Regs first = lanes(b.index(0));
      if (shape[axis] == 1)
        return first;
      return b.sweep({b.index(shape[axis] - 1)}, first, {},
                     [&](Point step, const Regs &totals) {
                       return apply(totals, lanes(b.add(step[0], b.index(1))));
                     });
    };
    if (shape.size() == 1)
      return along({});
    return b.sweep(b.indices(shapeOf(op->getResult(0))), {}, elements,
                   [&](Point point, const Regs &) { return along(point); });
  }

  /// It runs with the axis last, and starts over with each row.
  Regs scan() {
    const bool isReversed = numberOf(op, "reverse").value_or(0) != 0;
    auto mirror = [&](Reg index) {
      return isReversed ? b.sub(b.index(shape[axis] - 1), index) : index;
    };
    Regs sizes = b.indices(shape);
    std::swap(sizes[axis], sizes.back());
    const Regs zeros = llvm::map_to_vector<4>(
        elements, [&](ScalarType type) { return b.constant(type.width, 0); });
    const Regs rows =
        b.sweep(sizes, zeros, elements, [&](Point point, const Regs &totals) {
          Regs indices(point);
          indices.back() = mirror(point.back());
          std::swap(indices[axis], indices.back());
          Regs lanes = lanesAt(indices);
          const Regs next = b.branch(
              b.equal(point.back(), b.index(0)), [&] { return lanes; },
              [&] { return apply(totals, lanes); });
          return llvm::to_vector<4>(llvm::concat<const Reg>(next, next));
        });
    return b.sweep(b.indices(shape), {}, elements,
                   [&](Point point, const Regs &) {
                     Regs indices(point);
                     indices[axis] = mirror(point[axis]);
                     std::swap(indices[axis], indices.back());
                     return llvm::map_to_vector<4>(
                         llvm::drop_begin(rows, elements.size()),
                         [&](Reg row) { return b.lane(row, indices); });
                   });
  }

private:
  Regs lanesAt(Point point) {
    return llvm::map_to_vector<4>(op->getOperands(), [&](Value operand) {
      return importer.lane(operand, point);
    });
  }

  Regs apply(const Regs &totals, const Regs &lanes) {
    const llvm::SaveAndRestore open(importer.state<Combining>().isOpen, true);
    Items arguments(totals.begin(), totals.end());
    arguments.append(lanes.begin(), lanes.end());
    const bool isOpen = !isOrderFree(importer, op->getRegion(0));
    return llvm::map_to_vector<4>(
        importer.importRegion(op->getRegion(0), arguments, {}),
        [&](const Item &next) {
          return isOpen
                     ? b.unspecifiedIf(next.value, b.truth(true), kOrderLicence)
                     : next.value;
        });
  }

  Importer &importer;
  Builder &b;
  mlir::Operation *op;
  llvm::ArrayRef<int64_t> shape;
  size_t axis;
  llvm::SmallVector<ScalarType> elements;
};

} // namespace

static void importCombiner(Importer &importer, mlir::Operation *op,
                           bool isScan) {
  Combiner combiner(importer, op);
  if (!require(importer, op, combiner.isWellFormed(isScan)))
    return;
  useScratch(importer, op);
  const Regs results = isScan ? combiner.scan() : combiner.reduce();
  importer.set(op->getResults(), Items(results.begin(), results.end()));
}

/// Whether a pass may take `op` for a step of a reduction.
static bool joinsReduction(mlir::Operation *op) {
  return llvm::any_of(op->getOperands(), [](Value operand) {
    mlir::Operation *source = operand.getDefiningOp();
    while (isOneOf(source, {"ttg.convert_layout"}))
      source = source->getOperand(0).getDefiningOp();
    return isOneOf(source, {"tt.reduce", "tt.dot", "ttng.warp_group_dot",
                            "ttng.warp_group_dot_wait"});
  });
}

static void addRegrouped(Registry &registry, llvm::StringRef name, Op kind) {
  intercept(registry, name, [kind](Importer &importer, mlir::Operation *op) {
    const bool isStep = importer.state<Combining>().isOpen;
    if (!isStep && !joinsReduction(op))
      return false;
    const ScalarType type = elementOf(op->getResult(0).getType());
    importElementwise(importer, op, [&](llvm::ArrayRef<Reg> in) {
      return Regs{
          takeLicence(importer, op,
                      combineInAnyOrder(importer.b, kind, in[0], in[1], type,
                                        isStep ? kOrderLicence : 0))};
    });
    return true;
  });
}

/// The lanes of operand `index` of a dot, in the type of its result.
static Reg factorsOf(Importer &importer, mlir::Operation *op, unsigned index,
                     Reg tile, ScalarType to) {
  Builder &b = importer.b;
  if (const mlir::FloatType small =
          smallFloatOf(op->getOperand(index).getType())) {
    const std::function<Reg(Reg)> decode = decoderFor(b, small, to);
    // Tensor cores may add such products with fewer bits than the result has.
    return b.map(to, b.sizesOf(tile), [&](Point point) {
      return b.unspecifiedIf(decode(b.lane(tile, point)), b.truth(true),
                             kPrecisionLicence);
    });
  }
  const ScalarType from = importer.kernel.typeOf(tile).element;
  const int64_t precision = numberOf(op, "inputPrecision").value_or(kExact);
  // The other precisions are sums of products of even fewer bits.
  const unsigned lostBits = precision == kTensorFloat ? 13 : 16;
  const bool isLossy = from.format == FloatFormat::F32 && precision != kExact;
  if (from == to && !isLossy)
    return tile;
  return b.map(to, b.sizesOf(tile), [&](Point point) {
    Reg lane = b.lane(tile, point);
    if (isLossy) {
      const Reg lost =
          b.binary(Op::And, lane, b.constant(32, maskOf(lostBits)), 32);
      lane = b.unspecifiedIf(lane, b.differ(lost, b.constant(32, 0), 32),
                             kPrecisionLicence);
    }
    return widen(b, lane, from, to);
  });
}

/// `usesAccumulator` is a condition.
static void importDot(Importer &importer, mlir::Operation *op, Reg left,
                      Reg right, Reg usesAccumulator) {
  const llvm::ArrayRef<int64_t> a = shapeOf(op->getOperand(0)),
                                c = shapeOf(op->getResult(0));
  const ScalarType type = elementOf(op->getResult(0).getType());
  Builder &b = importer.b;
  if (!require(
          importer, op,
          importer.kernel.isTile(left) && importer.kernel.isTile(right) &&
              a.size() >= 2 && c == shapeOf(op->getOperand(2)) &&
              c.size() == a.size() && c.drop_back() == a.drop_back() &&
              llvm::all_of(op->getOperands().take_front(2), [&](Value each) {
                const ScalarType own = elementOf(each.getType());
                return (own.isFloat() || smallFloatOf(each.getType())) ==
                           type.isFloat() &&
                       own.width <= type.width;
              })))
    return;
  if (importer.options.omitsDots) {
    const Reg open = b.unspecifiedIf(b.constant(type.width, 0), b.truth(true),
                                     kAnyValueLicence);
    return define(importer, op->getResult(0), [&](Point) { return open; });
  }
  constexpr int64_t kManyProducts = 1 << 12;
  importer.state<Dots>().areLarge |=
      c.back() * llvm::product_of(a) >= kManyProducts;
  // The product of two halves fits a float.
  const bool isExact =
      elementOf(op->getOperand(0).getType()).format == FloatFormat::F16 &&
      type.width > 16;
  left = factorsOf(importer, op, 0, left, type);
  right = factorsOf(importer, op, 1, right, type);
  auto multiply = [&](Reg x, Reg y) {
    if (!type.isFloat())
      return b.binary(Op::Mul, x, y, type.width);
    return isExact ? combine(b, arith::AtomicRMWKind::mulf, x, y, type)
                   : combineInAnyOrder(b, Op::FMul, x, y, type, kOrderLicence);
  };
  auto sum = [&](Reg x, Reg y, uint32_t licence) {
    return type.isFloat() ? combineInAnyOrder(b, Op::FAdd, x, y, type, licence)
                          : b.binary(Op::Add, x, y, type.width);
  };
  const Reg zero = b.constant(type.width, 0);
  define(importer, op->getResult(0), [&](Point point) {
    const Reg products =
        b.reduce({b.index(a.back())}, zero, [&](Point step, Reg total) {
          Regs row(point), column(point);
          row.back() = column.end()[-2] = step[0];
          const Reg x = b.lane(left, row), y = b.lane(right, column);
          return sum(total, multiply(x, y), kOrderLicence);
        });
    return sum(b.choose(usesAccumulator,
                        importer.lane(op->getOperand(2), point), zero),
               products, 0);
  });
}

static void importGroupDot(Importer &importer, mlir::Operation *op) {
  const Regs factors = readForDot(importer, op);
  importDot(importer, op, factors[0], factors[1],
            op->getNumOperands() > 3 ? importer.scalar(op->getOperand(3))
                                     : importer.b.truth(true));
}

/// A value that names no bin counts for none.
static void importHistogram(Importer &importer, mlir::Operation *op) {
  const Value values = op->getOperand(0), result = op->getResult(0);
  if (!require(importer, op,
               shapeOf(result).size() == 1 && shapeOf(values).size() == 1))
    return;
  useScratch(importer, op);
  Builder &b = importer.b;
  const unsigned width = elementOf(result.getType()).width;
  define(importer, result, [&](Point bin) {
    return b.reduce(
        b.indices(shapeOf(values)), b.constant(width, 0),
        [&](Point point, Reg count) {
          const Reg value = importer.lane(values, point);
          Reg counts =
              b.equal(b.resize(value, b.widthOf(value), kIndexWidth), bin[0]);
          if (op->getNumOperands() > 1)
            counts = b.choose(importer.lane(op->getOperand(1), point), counts,
                              b.truth(false));
          return b.binary(Op::Add, count, b.resize(counts, 1, width), width);
        });
  });
}

void tt::addReductions(Registry &registry) {
  constexpr unsigned kAny = Arity::kAny;
  add(registry, "tt.reduce", {1, kAny, kAny, 1},
      [](Importer &importer, mlir::Operation *op) {
        importCombiner(importer, op, /*isScan=*/false);
      });
  add(registry, "tt.scan", {1, kAny, kAny, 1},
      [](Importer &importer, mlir::Operation *op) {
        importCombiner(importer, op, /*isScan=*/true);
      });
  registry.addTerminator("tt.reduce.return");
  registry.addTerminator("tt.scan.return");
  add(registry, "tt.dot", {3}, [](Importer &importer, mlir::Operation *op) {
    importDot(importer, op, importer.scalar(op->getOperand(0)),
              importer.scalar(op->getOperand(1)), importer.b.truth(true));
  });
  add(registry, "ttng.warp_group_dot", {3, 4}, importGroupDot);
  add(registry, "tt.histogram", {1, 2}, importHistogram);
  addRegrouped(registry, "arith.addf", Op::FAdd);
  addRegrouped(registry, "arith.mulf", Op::FMul);
}
