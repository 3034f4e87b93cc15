// Vector distribution works on functions that one lane of a warp runs, and that
// may be told their lane by an argument.
#include "oracle/import/core/Walks.h"
#include "oracle/import/rewrites/Rewrites.h"
#include "oracle/import/upstream/Gpu.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using mlir::FunctionOpInterface;
using mlir::Value;
using mlir::VectorType;
using mlir::func::FuncOp;
namespace arith = mlir::arith;
namespace gpu = mlir::gpu;
namespace memref = mlir::memref;
namespace vector = mlir::vector;
using WarpOp = gpu::WarpExecuteOnLane0Op;

namespace {

bool isNumbers(mlir::Type type) {
  auto shaped = mlir::dyn_cast<VectorType>(type);
  return shaped ? !shaped.isScalable() : type.isIntOrIndexOrFloat();
}

/// Whether `value`, or anything computed from it outside the warp ops, has a
/// use that passes `test`.
bool leadsTo(Value value, llvm::function_ref<bool(mlir::OpOperand &)> test) {
  llvm::SetVector<Value> reached(llvm::from_range, std::array{value});
  for (size_t next = 0; next < reached.size(); ++next)
    for (mlir::OpOperand &use : Value(reached[next]).getUses()) {
      if (test(use))
        return true;
      mlir::Operation *user = use.getOwner();
      if (mlir::isa<WarpOp>(user) || user->getParentOfType<WarpOp>())
        continue;
      if (user->hasTrait<mlir::OpTrait::IsTerminator>())
        user = user->getParentOp();
      if (mlir::isa<FunctionOpInterface>(user))
        continue;
      reached.insert_range(user->getResults());
      for (mlir::Region &region : user->getRegions())
        reached.insert_range(region.getArguments());
    }
  return false;
}

bool isLaneId(mlir::OpOperand &use) {
  return mlir::isa<WarpOp>(use.getOwner()) && use.getOperandNumber() == 0;
}

/// The warp op joins the parts that the lanes give it there.
bool isPart(mlir::OpOperand &use) {
  auto warp = mlir::dyn_cast<WarpOp>(use.getOwner());
  return warp && !isLaneId(use) &&
         use.get().getType() != warp.getWarpRegion()
                                    .getArgument(use.getOperandNumber() - 1)
                                    .getType();
}

/// Distribution takes such a value to be the same in all lanes.
bool isUniform(mlir::OpOperand &use) {
  return mlir::isa<WarpOp>(use.getOwner())
             ? !isPart(use)
             : use.getOwner()->getParentOfType<WarpOp>() != nullptr;
}

/// What the warp ops of a function say of its arguments.
struct Lanes {
  explicit Lanes(FunctionOpInterface function) {
    function.walk([&](WarpOp warp) {
      isPlain &= !warp->getParentOfType<gpu::LaunchOp>() &&
                 (count == 0 || std::cmp_equal(count, warp.getWarpSize()));
      count = static_cast<int64_t>(warp.getWarpSize());
    });
    if (count == 0)
      return;
    for (const mlir::BlockArgument argument : function.getArguments()) {
      const mlir::Type type = argument.getType();
      if (llvm::any_of(argument.getUses(), isLaneId))
        ids.insert(argument.getArgNumber());
      else if (leadsTo(argument, isLaneId))
        isPlain = false;
      else if (llvm::any_of(argument.getUses(), isPart) ||
               (isNumbers(type) && !leadsTo(argument, isUniform) &&
                (mlir::isa<VectorType>(type) || leadsTo(argument, isPart))))
        parts.insert(argument.getArgNumber());
    }
  }

  int64_t count = 0;
  bool isPlain = true;
  /// The arguments that are the lane's id, and those of which each lane has its
  /// own. The others are the same in all lanes.
  llvm::SmallDenseSet<unsigned> ids, parts;
};

} // namespace

/// Such a function does not run alike in every warp.
static bool asksForItsPlace(FunctionOpInterface function) {
  return oracle::hasOp(
      function, llvm::IsaPred<gpu::ThreadIdOp, gpu::BlockIdOp, gpu::GlobalIdOp,
                              gpu::BlockDimOp, gpu::GridDimOp,
                              gpu::SubgroupIdOp, gpu::NumSubgroupsOp>);
}

bool oracle::isOneLane(FunctionOpInterface function,
                       const LaunchOptions &options) {
  if (!function || !mlir::isa<FuncOp>(*function))
    return false;
  const Lanes lanes(function);
  return lanes.count > 0 && lanes.isPlain && !isKernel(function, options) &&
         llvm::all_of(function.getResultTypes(), isNumbers);
}

/// The shape of what all lanes have of `type`.
static llvm::SmallVector<int64_t> forAll(int64_t lanes, mlir::Type type) {
  llvm::SmallVector<int64_t> shape{lanes};
  if (auto shaped = mlir::dyn_cast<VectorType>(type))
    llvm::append_range(shape, shaped.getShape());
  return shape;
}

static void keep(mlir::ImplicitLocOpBuilder &b, Value result, Value buffer,
                 Value lane) {
  auto type = mlir::dyn_cast<VectorType>(result.getType());
  llvm::SmallVector<Value> at{lane};
  if (!type) {
    memref::StoreOp::create(b, result, buffer, at);
    return;
  }
  at.append(type.getRank(), arith::ConstantIndexOp::create(b, 0));
  vector::TransferWriteOp::create(
      b, result, buffer, at, llvm::SmallVector<bool>(type.getRank(), true));
}

/// Puts a function that launches `function` in its place. It returns a row for
/// each lane.
static void launch(FuncOp function, const Lanes &lanes) {
  mlir::ImplicitLocOpBuilder b(function.getLoc(), function);
  auto host = mlir::cast<FuncOp>(b.cloneWithoutRegions(*function));
  function.setName("one lane of " + function.getName().str());
  function.setPrivate();
  function.removeArgAttrsAttr();
  host.removeResAttrsAttr();
  mlir::Block &entry = host.getBody().emplaceBlock();
  for (const mlir::BlockArgument argument : function.getArguments()) {
    mlir::Type type = argument.getType();
    if (lanes.parts.contains(argument.getArgNumber()))
      type = VectorType::get(forAll(lanes.count, type),
                             mlir::getElementTypeOrSelf(type));
    entry.addArgument(type, argument.getLoc());
  }
  b.setInsertionPointToStart(&entry);
  llvm::SmallVector<Value> buffers;
  for (const mlir::Type type : function.getResultTypes())
    buffers.push_back(memref::AllocOp::create(
        b, mlir::MemRefType::get(forAll(lanes.count, type),
                                 mlir::getElementTypeOrSelf(type))));
  const Value one = arith::ConstantIndexOp::create(b, 1);
  auto threads = gpu::LaunchOp::create(
      b, one, one, one, arith::ConstantIndexOp::create(b, lanes.count), one,
      one);
  mlir::func::ReturnOp::create(b, function.back().back().getLoc(), buffers);
  host.setType(b.getFunctionType(entry.getArgumentTypes(),
                                 mlir::ValueRange(buffers).getTypes()));

  b.setInsertionPointToStart(&threads.getBody().front());
  const Value lane = threads.getThreadIds().x;
  llvm::SmallVector<Value> arguments(entry.getArguments());
  for (auto [position, argument] : llvm::enumerate(arguments))
    if (lanes.ids.contains(position))
      argument = lane;
    else if (lanes.parts.contains(position))
      argument =
          vector::ExtractOp::create(b, argument, mlir::OpFoldResult(lane));
  for (auto [result, buffer] : llvm::zip(
           mlir::func::CallOp::create(b, function, arguments).getResults(),
           buffers))
    keep(b, result, buffer, lane);
  gpu::TerminatorOp::create(b);
}

std::optional<std::string> oracle::runAsWarp(FunctionOpInterface source,
                                             FunctionOpInterface target,
                                             const LaunchOptions &options) {
  if (!isOneLane(source, options))
    return std::nullopt;
  for (FunctionOpInterface side : {source, target})
    if (side &&
        (!mlir::isa<FuncOp>(*side) || asksForItsPlace(side) ||
         side.getFunctionType() != source.getFunctionType() ||
         !mlir::SymbolTable::symbolKnownUseEmpty(side, side->getParentOp())))
      return std::nullopt;
  source->getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                    vector::VectorDialect>();
  const Lanes lanes(source);
  for (const FunctionOpInterface side : {source, target})
    if (side)
      launch(mlir::cast<FuncOp>(*side), lanes);
  return "it runs in one warp of " + std::to_string(lanes.count) +
         " lanes, which agree on each argument that a warp op may use as a "
         "whole, and on memrefs and other scalars";
}
