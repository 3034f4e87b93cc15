// Addresses as integers. They are arbitrary, but equal exactly for one
// allocation, so a verdict may rest on nothing but their equality.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace memproof;
using namespace memproof::oracle;
using AddressOp = mlir::memref::ExtractAlignedPointerAsIndexOp;

static bool testsEquality(mlir::Operation *op) {
  llvm::StringRef predicate;
  if (auto compare = mlir::dyn_cast<mlir::arith::CmpIOp>(op))
    predicate = stringifyEnum(compare.getPredicate());
  else if (auto compare = mlir::dyn_cast<mlir::index::CmpOp>(op))
    predicate = stringifyEnum(compare.getPred());
  return predicate == "eq" || predicate == "ne";
}

static void importAddress(Importer &importer, AddressOp op) {
  for (mlir::Operation *user : op->getUsers())
    if (!testsEquality(user) ||
        !llvm::all_of(user->getOperands(), [](mlir::Value operand) {
          return operand.getDefiningOp<AddressOp>() != nullptr;
        }))
      return importer.unsupported(user, "a use of an address other than to "
                                        "compare it with another for equality");
  importer.program.comparesAddresses = true;
  importer.set(op, importer.b.emitValue(Opcode::Identify,
                                        importer.view(op.getSource()).object));
}

void oracle::addAddressOps(OpTable &table) {
  table.add<AddressOp>(importAddress);
}
