// Upstream emulates narrow integers by packing them into wider cells, in
// row-major order and from the low bits up.
#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"
#include "oracle/import/rewrites/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using mlir::FunctionOpInterface;
using mlir::MemRefType;
using mlir::Value;
namespace arith = mlir::arith;
namespace memref = mlir::memref;

static bool isPacking(mlir::Type from, mlir::Type to) {
  auto narrow = mlir::dyn_cast<MemRefType>(from),
       wide = mlir::dyn_cast<MemRefType>(to);
  auto isPlain = [](MemRefType type) {
    return type && type.hasStaticShape() && type.getLayout().isIdentity() &&
           type.getElementType().isSignlessInteger() &&
           llvm::isPowerOf2_32(type.getElementTypeBitWidth());
  };
  return isPlain(narrow) && isPlain(wide) &&
         narrow.getMemorySpace() == wide.getMemorySpace() &&
         narrow.getElementTypeBitWidth() < wide.getElementTypeBitWidth() &&
         wide.getRank() == std::min<int64_t>(narrow.getRank(), 1) &&
         wide.getNumElements() ==
             llvm::divideCeilSigned(narrow.getNumElements(),
                                    int64_t{wide.getElementTypeBitWidth() /
                                            narrow.getElementTypeBitWidth()});
}

/// Whether a copy would do as well: nothing asks where `buffer` lies, or keeps
/// or frees it.
static bool isOnlyAccessed(Value buffer) {
  return llvm::all_of(buffer.getUsers(), [](mlir::Operation *user) {
    if (mlir::isa<memref::SubViewOp, memref::CastOp, memref::ReinterpretCastOp,
                  memref::CollapseShapeOp, memref::ExpandShapeOp>(user))
      return isOnlyAccessed(user->getResult(0));
    return !user->hasAttr("alignment") &&
           llvm::none_of(user->getResultTypes(),
                         llvm::IsaPred<mlir::BaseMemRefType>) &&
           (mlir::isa<memref::LoadOp, memref::StoreOp, memref::CopyOp,
                      memref::DimOp>(user) ||
            llvm::is_contained({"affine", "linalg", "vector"},
                               user->getName().getDialectNamespace()));
  });
}

static llvm::SmallVector<unsigned> findPacked(FunctionOpInterface source,
                                              FunctionOpInterface target) {
  llvm::SmallVector<unsigned> positions;
  if (!target || !mlir::isa<mlir::func::FuncOp>(*source))
    return positions;
  for (auto [position, from] : llvm::enumerate(source.getArgumentTypes()))
    if (position < target.getNumArguments() &&
        isPacking(from, target.getArgumentTypes()[position]) &&
        source.getArgAttr(position, kNoAliasAttr) &&
        isOnlyAccessed(source.getArgument(position)) &&
        mlir::SymbolTable::symbolKnownUseEmpty(source, source->getParentOp()))
      positions.push_back(position);
  return positions;
}

bool oracle::packsArguments(FunctionOpInterface source,
                            FunctionOpInterface target) {
  return !findPacked(source, target).empty();
}

/// Copies each cell of `narrow` to its bits in `wide`, or from them.
static void transfer(mlir::ImplicitLocOpBuilder &b, Value narrow, Value wide,
                     bool isPacking) {
  auto from = mlir::cast<MemRefType>(narrow.getType()),
       to = mlir::cast<MemRefType>(wide.getType());
  const unsigned bits = from.getElementTypeBitWidth(),
                 word = to.getElementTypeBitWidth();
  auto index = [&](int64_t number) -> Value {
    return arith::ConstantIndexOp::create(b, number);
  };
  const mlir::OpBuilder::InsertionGuard guard(b);
  llvm::SmallVector<Value> point;
  Value position = index(0);
  for (const int64_t size : from.getShape()) {
    auto loop = mlir::scf::ForOp::create(b, index(0), index(size), index(1));
    b.setInsertionPointToStart(loop.getBody());
    point.push_back(loop.getInductionVar());
    position = arith::AddIOp::create(
        b, arith::MulIOp::create(b, position, index(size)), point.back());
  }
  llvm::SmallVector<Value, 1> cell;
  if (to.getRank() != 0)
    cell.push_back(arith::DivUIOp::create(b, position, index(word / bits)));
  const Value shift = arith::IndexCastOp::create(
      b, to.getElementType(),
      arith::MulIOp::create(
          b, arith::RemUIOp::create(b, position, index(word / bits)),
          index(bits)));
  const Value old = memref::LoadOp::create(b, wide, cell);
  if (!isPacking) {
    memref::StoreOp::create(
        b,
        arith::TruncIOp::create(b, from.getElementType(),
                                arith::ShRUIOp::create(b, old, shift)),
        narrow, point);
    return;
  }
  // Poison would spread to the neighbours.
  const Value own =
      tile::FreezeOp::create(b, memref::LoadOp::create(b, narrow, point));
  auto place = [&](Value lane) -> Value {
    return arith::ShLIOp::create(
        b, arith::ExtUIOp::create(b, to.getElementType(), lane), shift);
  };
  const Value ones = place(
                  arith::ConstantIntOp::create(b, from.getElementType(), -1)),
              others = arith::XOrIOp::create(
                  b, ones,
                  arith::ConstantIntOp::create(b, to.getElementType(), -1));
  memref::StoreOp::create(
      b,
      arith::OrIOp::create(b, arith::AndIOp::create(b, old, others),
                           place(own)),
      wide, cell);
}

std::vector<std::string> oracle::takePacked(FunctionOpInterface source,
                                            FunctionOpInterface target) {
  source->getContext()
      ->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                    mlir::scf::SCFDialect, tile::TileDialect>();
  std::vector<std::string> notes;
  for (const unsigned position : findPacked(source, target)) {
    mlir::BlockArgument wide = source.getArgument(position);
    auto b = mlir::ImplicitLocOpBuilder::atBlockBegin(wide.getLoc(),
                                                      &source.front());
    const Value narrow =
        memref::AllocaOp::create(b, mlir::cast<MemRefType>(wide.getType()));
    wide.replaceAllUsesWith(narrow);
    wide.setType(target.getArgumentTypes()[position]);
    transfer(b, narrow, wide, /*isPacking=*/false);
    for (auto exit : source.getFunctionBody().getOps<mlir::func::ReturnOp>()) {
      b.setInsertionPoint(exit);
      transfer(b, narrow, wide, /*isPacking=*/true);
    }
    source.setType(source.cloneTypeWith(source.front().getArgumentTypes(),
                                        source.getResultTypes()));
    notes.push_back(llvm::formatv("argument {0} : {1} is paired with {2}, into "
                                  "which it is packed from the low bits up",
                                  position, narrow.getType(), wide.getType()));
  }
  return notes;
}
