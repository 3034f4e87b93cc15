// Addresses as integers. They are arbitrary, but equal exactly for one
// aligned pointer, so a verdict may rest on nothing but their equality. They
// may be kept in buffers of their own on the way, as lowered deallocations do.
#include "oracle/import/core/Importer.h"
#include "oracle/import/llvm/Raise.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace memproof;
using namespace memproof::oracle;
namespace memref = mlir::memref;
using AddressOp = memref::ExtractAlignedPointerAsIndexOp;

static bool testsEquality(mlir::Operation *op) {
  llvm::StringRef predicate;
  if (auto compare = mlir::dyn_cast<mlir::arith::CmpIOp>(op))
    predicate = stringifyEnum(compare.getPredicate());
  else if (auto compare = mlir::dyn_cast<mlir::index::CmpOp>(op))
    predicate = stringifyEnum(compare.getPred());
  return predicate == "eq" || predicate == "ne";
}

/// Whether its result is the address or the buffer that it takes, or one that
/// it loads from that.
static bool handsOn(mlir::Operation *op) {
  auto isWord = [](mlir::Type type) {
    return type.isIndex() || type.isInteger(64);
  };
  return mlir::isa<memref::LoadOp, memref::CastOp>(op) ||
         op->hasAttr(kKeepsTypeAttr) ||
         (mlir::isa<mlir::arith::IndexCastOp>(op) &&
          isWord(op->getOperand(0).getType()) &&
          isWord(op->getResult(0).getType()));
}

namespace {

/// The values that are, or are buffers of, addresses.
struct Addresses {
  llvm::DenseSet<mlir::Value> values;
};

/// Follows addresses, and the buffers that hold them, forwards and backwards.
/// All that is connected to one must be an address too.
class AddressFlow {
public:
  explicit AddressFlow(Importer &importer) : importer(importer) {}

  void follow(mlir::Value address) {
    for (add(address); !work.empty();) {
      const mlir::Value value = work.pop_back_val();
      visitDefinition(value);
      for (mlir::OpOperand &use : value.getUses())
        visitUse(use);
    }
  }

private:
  void add(mlir::Value value) {
    if (importer.state<Addresses>().values.insert(value).second)
      work.push_back(value);
  }

  void refuse(mlir::Operation *op) {
    importer.unsupported(op, "a use of an address other than to compare it "
                             "with another for equality");
  }

  void visitDefinition(mlir::Value value) {
    if (auto argument = mlir::dyn_cast<mlir::BlockArgument>(value)) {
      mlir::Operation *owner = argument.getOwner()->getParentOp();
      auto function = mlir::dyn_cast<mlir::func::FuncOp>(owner);
      if (!function || function.isPublic() ||
          !argument.getOwner()->isEntryBlock())
        return refuse(owner);
      function->getParentOp()->walk([&](mlir::func::CallOp call) {
        if (calleeOf(call) == function)
          add(call.getOperand(argument.getArgNumber()));
      });
      return;
    }
    mlir::Operation *op = value.getDefiningOp();
    if (handsOn(op))
      add(op->getOperand(0));
    else if (!mlir::isa<AddressOp, memref::AllocOp, memref::AllocaOp>(op))
      refuse(op);
  }

  void visitUse(mlir::OpOperand &use) {
    mlir::Operation *op = use.getOwner();
    const unsigned position = use.getOperandNumber();
    if (auto call = mlir::dyn_cast<mlir::func::CallOp>(op);
        call && calleeOf(call) && !calleeOf(call).isExternal())
      add(calleeOf(call).getArgument(position));
    else if (testsEquality(op) ||
             (mlir::isa<memref::StoreOp>(op) && position < 2))
      add(op->getOperand(1 - position));
    else if (handsOn(op) && position == 0)
      add(op->getResult(0));
    else if (!(has(op, Trait::IsInternal) &&
               mlir::isa<mlir::MemRefType>(use.get().getType())) &&
             (!mlir::isa<memref::DimOp, memref::DeallocOp>(op) ||
              position != 0))
      refuse(op);
  }

  mlir::func::FuncOp calleeOf(mlir::func::CallOp call) {
    return importer.symbols.lookupNearestSymbolFrom<mlir::func::FuncOp>(
        call, call.getCalleeAttr());
  }

  Importer &importer;
  llvm::SmallVector<mlir::Value> work;
};

} // namespace

void oracle::addAddressOps(Registry &registry) {
  registry.add<AddressOp>([](Importer &importer, AddressOp op) {
    AddressFlow(importer).follow(op);
    importer.kernel.comparesAddresses = true;
    const View view = importer.view(op.getSource());
    importer.set(op, importer.b.emitValue(Opcode::Identify, kIndexWidth,
                                          view.object, view.base));
  });
}
