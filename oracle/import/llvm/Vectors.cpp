// The ops that rearrange or combine lanes. Reductions and products are written
// out in the order that LLVM gives them, and owe nothing to those of `vector`.
#include "oracle/import/llvm/Raiser.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::VectorType;
namespace arith = mlir::arith;
namespace vector = mlir::vector;

static Leaves lanesOf(Raiser &r, Value value) {
  return Leaves(vector::ToElementsOp::create(r.b, value).getResults());
}

/// LLVM takes a position for unsigned.
static mlir::OpFoldResult positionOf(Raiser &r, Value position) {
  return arith::IndexCastUIOp::create(r.b, r.b.getIndexType(), position)
      .getResult();
}

static void raiseBitcast(Raiser &r, LLVM::BitcastOp op) {
  auto inLanes = [](Type type) {
    auto vector = mlir::dyn_cast<VectorType>(type);
    return vector ? vector : VectorType::get(1, type);
  };
  const Value from = op.getArg();
  const Type to = op.getType();
  if (!mlir::isa<VectorType>(from.getType()) && !mlir::isa<VectorType>(to))
    return r.setResult(op, {arith::BitcastOp::create(r.b, to, from)});
  const Value lanes = vector::BitCastOp::create(
      r.b, inLanes(to),
      vector::BroadcastOp::create(r.b, inLanes(from.getType()), from));
  r.setResult(op, {mlir::isa<VectorType>(to) ? lanes : r.b.lane(lanes, 0)});
}

/// It takes the lanes, or a start and the lanes, and then perhaps a mask and
/// how many lanes count.
static void raiseReduction(Raiser &r, mlir::Operation *op,
                           llvm::StringRef combiner) {
  RaisedBuilder &b = r.b;
  const bool hasStart = op->getNumOperands() > 1;
  Value total = hasStart ? op->getOperand(0) : Value();
  for (auto [index, lane] :
       llvm::enumerate(lanesOf(r, op->getOperand(hasStart)))) {
    Value next = total
                     ? makeLike(r, op, combiner, {total, lane}, lane.getType())
                           ->getResult(0)
                     : lane;
    if (const auto position = static_cast<int64_t>(index);
        op->getNumOperands() == 4)
      next = arith::SelectOp::create(
          b, b.compare("ugt", op->getOperand(3), position),
          arith::SelectOp::create(b, b.lane(op->getOperand(2), position), next,
                                  total),
          total);
    total = next;
  }
  r.setResult(op, {total});
}

/// A matrix lies column by column.
static void raiseTranspose(Raiser &r, LLVM::MatrixTransposeOp op) {
  const int64_t rows = op.getRows(), columns = op.getColumns();
  if (op.getMatrix().getType() != op.getType() ||
      rows * columns != mlir::cast<VectorType>(op.getType()).getNumElements())
    return r.refuse("a matrix that has not the lanes of its shape");
  llvm::SmallVector<int64_t> mask;
  for (int64_t row = 0; row < rows; ++row)
    for (int64_t column = 0; column < columns; ++column)
      mask.push_back((column * rows) + row);
  r.set(op,
        {vector::ShuffleOp::create(r.b, op.getMatrix(), op.getMatrix(), mask)});
}

static void raiseProduct(Raiser &r, LLVM::MatrixMultiplyOp op) {
  constexpr size_t kMostProducts = 1 << 16;
  const size_t m = op.getLhsRows(), k = op.getLhsColumns(),
               n = op.getRhsColumns();
  const Leaves x = lanesOf(r, op.getLhs()), y = lanesOf(r, op.getRhs());
  auto type = mlir::cast<VectorType>(op.getType());
  if (x.size() != m * k || y.size() != k * n ||
      std::cmp_not_equal(type.getNumElements(), m * n) ||
      m * k * n > kMostProducts || x[0].getType() != type.getElementType() ||
      y[0].getType() != x[0].getType())
    return r.refuse("a product of such matrices");
  const bool isFloat = type.getElementType().isFloat();
  Leaves sums(m * n);
  for (auto [cell, sum] : llvm::enumerate(sums))
    for (size_t step = 0; step < k; ++step) {
      const Value product =
          r.b.apply(isFloat ? "arith.mulf" : "arith.muli",
                    {x[(step * m) + (cell % m)], y[(cell / m * k) + step]});
      sum =
          sum ? r.b.apply(isFloat ? "arith.addf" : "arith.addi", {sum, product})
              : product;
    }
  r.setResult(op, {vector::FromElementsOp::create(r.b, type, sums)});
}

/// For an op whose vectors are of numbers, and neither scalable nor very long.
static void add(Rules &rules, const llvm::Twine &name, Rules::Rule rule) {
  rules.add(
      name.str(), [rule = std::move(rule)](Raiser &r, mlir::Operation *op) {
        constexpr int64_t kMostBytes = 1 << 16;
        for (const Value value :
             llvm::concat<Value>(op->getOperands(), op->getResults()))
          if (const std::optional<Layout> layout = layoutOf(value.getType());
              !layout || layout->size > kMostBytes)
            return r.refuse(
                llvm::formatv("'{0}' on {1}", op->getName(), value.getType()));
        rule(r, op);
      });
}

template <typename OpT, typename Function>
static void add(Rules &rules, Function function) {
  add(rules, OpT::getOperationName(),
      [function](Raiser &r, mlir::Operation *op) {
        function(r, mlir::cast<OpT>(op));
      });
}

void raising::addVectorRules(Rules &rules) {
  add<LLVM::BitcastOp>(rules, raiseBitcast);
  add<LLVM::MatrixTransposeOp>(rules, raiseTranspose);
  add<LLVM::MatrixMultiplyOp>(rules, raiseProduct);
  add<LLVM::ExtractElementOp>(rules, [](Raiser &r, LLVM::ExtractElementOp op) {
    r.setResult(op, {vector::ExtractOp::create(
                        r.b, op.getVector(), positionOf(r, op.getPosition()))});
  });
  add<LLVM::InsertElementOp>(rules, [](Raiser &r, LLVM::InsertElementOp op) {
    r.setResult(op,
                {vector::InsertOp::create(r.b, op.getValue(), op.getVector(),
                                          positionOf(r, op.getPosition()))});
  });
  add<LLVM::ShuffleVectorOp>(rules, [](Raiser &r, LLVM::ShuffleVectorOp op) {
    r.setResult(op, {vector::ShuffleOp::create(
                        r.b, op.getV1(), op.getV2(),
                        llvm::to_vector_of<int64_t>(op.getMask()))});
  });
  constexpr std::pair<const char *, const char *> kCombiners[]{
      {"add", "addi"},     {"mul", "muli"},          {"and", "andi"},
      {"or", "ori"},       {"xor", "xori"},          {"smax", "maxsi"},
      {"smin", "minsi"},   {"umax", "maxui"},        {"umin", "minui"},
      {"fadd", "addf"},    {"fmul", "mulf"},         {"fmax", "maxnumf"},
      {"fmin", "minnumf"}, {"fmaximum", "maximumf"}, {"fminimum", "minimumf"}};
  for (const auto &[kind, combiner] : kCombiners)
    for (const char *family :
         {"llvm.intr.vector.reduce.", "llvm.intr.vp.reduce."})
      add(rules, llvm::Twine(family) + kind,
          [name = std::string("arith.") + combiner](
              Raiser &r, mlir::Operation *op) { raiseReduction(r, op, name); });
}
