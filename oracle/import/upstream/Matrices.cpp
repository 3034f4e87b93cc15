// The `gpu.subgroup_mma_*` ops. Nothing says which lane holds which cell of a
// matrix, so the first holds it whole, and works for all.
#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Cells.h"
#include "oracle/import/upstream/Subgroup.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace memproof;
using namespace memproof::oracle;
namespace gpu = mlir::gpu;
using mlir::arith::AtomicRMWKind;

static std::optional<ValueType> convertMatrix(mlir::Type type) {
  auto matrix = mlir::dyn_cast<gpu::MMAMatrixType>(type);
  if (!matrix ||
      llvm::any_of(matrix.getShape(), [](int64_t size) { return size < 2; }))
    return std::nullopt;
  return convertType(
      mlir::VectorType::get(matrix.getShape(), matrix.getElementType()));
}

static Regs shapeOf(Builder &b, mlir::Value matrix) {
  return b.indices(mlir::cast<gpu::MMAMatrixType>(matrix.getType()).getShape());
}

/// All lanes have to come here. Gives whether one has other `operands` than the
/// first.
static Reg meet(Subgroup &group, llvm::ArrayRef<Reg> operands) {
  Builder &b = group.b;
  Reg differs = b.truth(false);
  for (const Reg own : operands)
    differs = b.either(
        differs, b.differ(own, group.exchange(own, b.index(0), group.size),
                          b.widthOf(own)));
  return differs;
}

/// The first lane's matrix stands for those of all, so whatever chooses one of
/// several has to choose alike in all.
static void guardChoice(Importer &importer, mlir::Operation *op) {
  constexpr auto isMatrix = llvm::IsaPred<gpu::MMAMatrixType>;
  for (const mlir::Value operand : op->getOperands())
    if (auto argument = mlir::dyn_cast<mlir::BlockArgument>(operand);
        argument && isMatrix(operand.getType()) &&
        !argument.getOwner()->isEntryBlock())
      return importer.unsupported(op, "a matrix that a branch has passed on");
  if (llvm::none_of(op->getResultTypes(), isMatrix) ||
      mlir::isa<mlir::ub::PoisonOp>(op) ||
      (has(op, Trait::NeedsLaunch) && op->getNumRegions() == 0))
    return;
  if (!mlir::isa<mlir::arith::SelectOp, mlir::scf::IfOp, mlir::scf::ForOp,
                 mlir::affine::AffineIfOp, mlir::affine::AffineForOp>(op))
    return importer.unsupported(op, "a matrix as a result of '" +
                                        op->getName().getStringRef() + "'");
  std::optional<Subgroup> group = Subgroup::of(importer, op);
  if (!group)
    return;
  Builder &b = importer.b;
  auto loop = mlir::dyn_cast<mlir::LoopLikeOpInterface>(op);
  for (const mlir::Value operand :
       op->getOperands().drop_back(loop ? op->getNumResults() : 0)) {
    const Reg own = importer.scalar(operand);
    if (isMatrix(operand.getType()) || b.known(own))
      continue;
    const Reg isPartial = group->lacksAny(group->share(own), group->size);
    b.ambiguousIf(
        b.choose(isPartial, isPartial,
                 b.differ(own, group->peek(b.index(0), own), b.widthOf(own))),
        Ambiguity::LaneLayout);
  }
}

static void defineMatrix(Importer &importer, Subgroup &group,
                         mlir::Value result,
                         llvm::function_ref<Reg(const Regs &shape)> make) {
  Builder &b = importer.b;
  const Regs shape = shapeOf(b, result);
  importer.set(result, b.branch(
                           group.isFirst(), [&] { return Regs{make(shape)}; },
                           [&] {
                             return Regs{b.poisonTile(
                                 elementOf(result.getType()), shape)};
                           })[0]);
}

static void defineCells(Importer &importer, Subgroup &group, mlir::Value result,
                        llvm::function_ref<Reg(Point)> cellAt) {
  defineMatrix(importer, group, result, [&](const Regs &shape) {
    return importer.b.map(elementOf(result.getType()), shape, cellAt);
  });
}

/// The rows of `matrix` lie `leadDimension` apart, whatever the memref's do.
template <typename OpT>
static View viewOf(Importer &importer, OpT op, Subgroup &group,
                   mlir::Value memref, mlir::Value matrix) {
  Builder &b = importer.b;
  requireProgramOrder(importer, op);
  importer.assume("the addresses of the gpu.subgroup_mma ops are as aligned as "
                  "the hardware needs");
  View view = importer.view(memref);
  if (view.element.width != elementOf(matrix.getType()).width)
    importer.unsupported(op, "a matrix in a memref of other elements");
  for (auto [index, size, stride] :
       llvm::zip(importer.scalars(op.getIndices()), view.sizes, view.strides)) {
    b.faultIf(b.negate(b.below(index, size)), FaultKind::IndexOutOfBounds);
    view.offset = b.add(view.offset, b.mul(index, stride));
  }
  b.faultIf(meet(group, {view.object, view.base, view.offset}),
            FaultKind::NotUniform);
  view.sizes = shapeOf(b, matrix);
  view.strides = b.indices({op.getLeadDimension().getSExtValue(), 1});
  if (op.getTranspose())
    std::swap(view.strides[0], view.strides[1]);
  view.isInside = false;
  return view;
}

namespace {
/// Each is a type, whether it is transposed, and a leading dimension.
struct Layouts {
  std::vector<std::tuple<mlir::Type, bool, int64_t>> all;
};
} // namespace

/// Makes the accesses of `body` those of the subgroup.
template <typename OpT>
static void collectively(Importer &importer, OpT op, mlir::Value matrix,
                         const View &view, llvm::function_ref<void()> body) {
  Builder &b = importer.b;
  auto &layouts = importer.state<Layouts>().all;
  const std::tuple layout(matrix.getType(), op.getTranspose().has_value(),
                          op.getLeadDimension().getSExtValue());
  if (!llvm::is_contained(layouts, layout))
    layouts.push_back(layout);
  b.emitValue(Opcode::Collective, 0, view.object,
              byteOffsetOf(b, b.cell(view, {})),
              1 + (llvm::find(layouts, layout) - layouts.begin()));
  body();
  b.emit(Opcode::Collective);
}

static void importMatrixLoad(Importer &importer,
                             gpu::SubgroupMmaLoadMatrixOp op, Subgroup &group) {
  Builder &b = importer.b;
  const View view = viewOf(importer, op, group, op.getSrcMemref(), op);
  defineMatrix(importer, group, op, [&](const Regs &shape) {
    Reg tile{};
    collectively(importer, op, op, view, [&] {
      tile = b.map(elementOf(op.getType()), shape,
                   [&](Point at) { return b.load(b.cell(view, at)); });
    });
    return tile;
  });
}

static void importMatrixStore(Importer &importer,
                              gpu::SubgroupMmaStoreMatrixOp op,
                              Subgroup &group) {
  Builder &b = importer.b;
  const View view = viewOf(importer, op, group, op.getDstMemref(), op.getSrc());
  // Different lanes would write the cells that rows have in common.
  const llvm::ArrayRef<int64_t> shape = op.getSrc().getType().getShape();
  b.ambiguousIf(b.truth(op.getLeadDimension().abs().ult(
                    shape[op.getTranspose() ? 0 : 1])),
                Ambiguity::LaneLayout);
  b.when(group.isFirst(), [&] {
    collectively(importer, op, op.getSrc(), view, [&] {
      b.forEachLane(view.sizes, [&](Point at) {
        b.store(b.cell(view, at), importer.lane(op.getSrc(), at));
      });
    });
  });
}

/// The transposes are hints: the loads have put the cells in place.
static void importCompute(Importer &importer, gpu::SubgroupMmaComputeOp op,
                          Subgroup &group) {
  Builder &b = importer.b;
  const ScalarType type = elementOf(op.getType());
  for (const mlir::Value factor : {op.getOpA(), op.getOpB()})
    if (const ScalarType own = elementOf(factor.getType());
        own.isFloat() != type.isFloat() || own.width > type.width)
      return importer.unsupported(op, "a product that narrows its operands");
  auto cellOf = [&](mlir::Value matrix, Reg row, Reg column) {
    const mlir::Type element =
        mlir::cast<gpu::MMAMatrixType>(matrix.getType()).getElementType();
    return widen(b, importer.lane(matrix, {row, column}), elementOf(element),
                 type, element.isUnsignedInteger() ? Op::ZExt : Op::SExt);
  };
  const auto [plus, times] =
      type.isFloat() ? std::pair(AtomicRMWKind::addf, AtomicRMWKind::mulf)
                     : std::pair(AtomicRMWKind::addi, AtomicRMWKind::muli);
  meet(group, b.index(0));
  defineCells(importer, group, op, [&](Point at) {
    const Reg total = b.reduce(
        {shapeOf(b, op.getOpA())[1]}, importer.lane(op.getOpC(), at),
        [&](Point k, Reg sofar) {
          const Reg x = cellOf(op.getOpA(), at[0], k[0]),
                    y = cellOf(op.getOpB(), k[0], at[1]);
          return combine(b, plus, sofar, combine(b, times, x, y, type), type);
        });
    return b.unspecifiedIf(total, b.truth(!isOrderFree(b, plus)),
                           kOrderLicence);
  });
}

static void importConstant(Importer &importer,
                           gpu::SubgroupMmaConstantMatrixOp op,
                           Subgroup &group) {
  const Reg value = importer.scalar(mlir::Value(op.getValue()));
  if (!importer.b.known(value))
    importer.b.ambiguousIf(meet(group, value), Ambiguity::LaneLayout);
  defineCells(importer, group, op, [&](Point) { return value; });
}

/// Nothing for a function that has no meaning here.
static std::optional<Reg> apply(Builder &b, gpu::MMAElementwiseOp function,
                                const Regs &in, ScalarType from,
                                ScalarType to) {
  using enum gpu::MMAElementwiseOp;
  using Kind = AtomicRMWKind;
  static const llvm::SmallDenseMap<gpu::MMAElementwiseOp, Kind, 8> kKinds{
      {ADDF, Kind::addf},     {MULF, Kind::mulf}, {MAXF, Kind::maximumf},
      {MINF, Kind::minimumf}, {ADDI, Kind::addi}, {MULI, Kind::muli}};
  const uint8_t width = to.width;
  const bool isOnFloats = stringifyEnum(function).ends_with("f");
  if (from.isFloat() != isOnFloats || to.isFloat() != isOnFloats ||
      in.size() !=
          (llvm::is_contained({NEGATEF, NEGATES, EXTF}, function) ? 1U : 2U) ||
      (function == EXTF ? from.width > width : from != to))
    return std::nullopt;
  auto negated = [&](Reg x) {
    return isOnFloats ? b.binary(Op::Xor, x,
                                 b.constant(width, signBit(to.format)), width)
                      : b.binary(Op::Sub, b.constant(width, 0), x, width);
  };
  switch (function) {
  case EXTF:
    return widen(b, in[0], from, to);
  case NEGATEF:
  case NEGATES:
    return negated(in[0]);
  case SUBF:
  case SUBI:
    return combine(b, isOnFloats ? Kind::addf : Kind::addi, in[0],
                   negated(in[1]), to);
  case DIVF:
    return b.apply({Op::FDiv, width, width, 0, to.format, to.format}, in[0],
                   in[1], {});
  default:
    if (!kKinds.contains(function))
      return std::nullopt;
    return combine(b, kKinds.at(function), in[0], in[1], to);
  }
}

static void importElementwise(Importer &importer,
                              gpu::SubgroupMmaElementwiseOp op,
                              Subgroup &group) {
  Builder &b = importer.b;
  const ScalarType type = elementOf(op.getType());
  auto refuse = [&] {
    importer.unsupported(op, "'" + stringifyEnum(op.getOpType()) +
                                 "' on these matrices");
    return b.poison(type.width);
  };
  if (op.getArgs().empty() || shapeOf(b, op.getArgs()[0]) != shapeOf(b, op))
    return importer.set(op, refuse());
  meet(group, b.index(0));
  defineCells(importer, group, op, [&](Point at) {
    Regs cells;
    for (const mlir::Value matrix : op.getArgs())
      cells.push_back(importer.lane(matrix, at));
    const std::optional<Reg> value = apply(
        b, op.getOpType(), cells, elementOf(op.getArgs()[0].getType()), type);
    return value ? *value : refuse();
  });
}

void oracle::addMatrixOps(Registry &registry) {
  registry.typeRules.emplace_back(convertMatrix);
  registry.guards.emplace_back(guardChoice);
  addSubgroupOp<gpu::SubgroupMmaLoadMatrixOp>(registry, importMatrixLoad,
                                              Trait::MayLeaveBounds);
  addSubgroupOp<gpu::SubgroupMmaStoreMatrixOp>(registry, importMatrixStore,
                                               Trait::MayLeaveBounds);
  addSubgroupOp<gpu::SubgroupMmaComputeOp>(registry, importCompute);
  addSubgroupOp<gpu::SubgroupMmaConstantMatrixOp>(registry, importConstant);
  addSubgroupOp<gpu::SubgroupMmaElementwiseOp>(registry, importElementwise);
}
