// Triton's reductions, scans and dots; see tile/Combiners.h.
#include "oracle/import/tile/Combiners.h"
#include "oracle/import/triton/Ops.h"
#include "oracle/import/triton/Shared.h"
#include "oracle/import/triton/Triton.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/SmallFloats.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;
using mlir::Value;

/// An operand of a dot may lie in shared memory.
static mlir::FloatType smallFloatIn(mlir::Type type) {
  const mlir::RankedTensorType cells = triton::sharedCellsOf(type);
  return smallFloatOf(cells ? mlir::Type(cells) : type);
}

static bool isOneOf(mlir::Operation *op,
                    std::initializer_list<llvm::StringRef> names) {
  return op && llvm::is_contained(names, op->getName().getStringRef());
}

/// Triton's InputPrecision, for operands of f32.
static constexpr int64_t kTensorFloat = 0, kExact = 2;

static bool isWellFormed(mlir::Operation *op, size_t axis, bool keepsAxis) {
  mlir::Region &body = op->getRegion(0);
  const size_t count = op->getNumOperands();
  const llvm::ArrayRef<int64_t> shape = shapeOf(op->getOperand(0));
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

static void importCombiner(Importer &importer, mlir::Operation *op,
                           bool isScan) {
  const size_t axis = numberOf(op, "axis").value_or(-1);
  if (!require(importer, op, isWellFormed(op, axis, isScan)))
    return;
  useScratch(importer, op);
  Combiner combiner(importer, op->getOperands(), op->getRegion(0), axis);
  const Regs results =
      isScan ? combiner.scan(numberOf(op, "reverse").value_or(0) != 0)
             : combiner.reduce();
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
    if (isCombining(importer) || !joinsReduction(op))
      return false;
    importRegrouped(importer, op, kind, /*licence=*/0);
    return true;
  });
}

/// The lanes of operand `index` of a dot, in the type of its result.
static Reg factorsOf(Importer &importer, mlir::Operation *op, unsigned index,
                     Reg tile, ScalarType to) {
  Builder &b = importer.b;
  if (const mlir::FloatType small =
          smallFloatIn(op->getOperand(index).getType())) {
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
                return (own.isFloat() || smallFloatIn(each.getType())) ==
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
  define(importer, op->getResult(0), [&](Point point) {
    return multiplyAdd(b, left, right, point, isExact, [&] {
      return b.choose(usesAccumulator, importer.lane(op->getOperand(2), point),
                      b.constant(type.width, 0));
    });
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
