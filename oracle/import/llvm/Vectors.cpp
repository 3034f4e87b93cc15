// The ops that rearrange or combine lanes. A reduction is written out in the
// order that LLVM gives it, and owes nothing to those of `vector`.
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
