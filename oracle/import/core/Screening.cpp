#include "oracle/import/core/Screening.h"

#include "oracle/import/core/Attributes.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

/// The types that any op may define.
struct Accepted {
  llvm::SmallDenseSet<mlir::Type, 32> types;
};

} // namespace

static bool hasMeaning(Importer &importer, mlir::Operation *op,
                       mlir::Type type) {
  if (mlir::isa<mlir::UnrankedMemRefType>(type) &&
      !has(op, Trait::TakesUnranked))
    return false;
  // A tensor may lose its rank only to be passed to the outside.
  if (mlir::isa<mlir::UnrankedTensorType>(type) &&
      !(has(op, Trait::TakesUnranked | Trait::ViewsTensor) &&
        llvm::all_of(op->getUsers(), llvm::IsaPred<mlir::CallOpInterface>)))
    return false;
  return mlir::isa<mlir::TensorType>(type) && !importer.kernel.isTileProgram
             ? convertPassed(type, importer.conventions.passesBuffers)
                   .has_value()
             : convertType(type).has_value();
}

bool oracle::screenDefinitions(Importer &importer, mlir::Operation *op) {
  auto &accepted = importer.state<Accepted>().types;
  auto screen = [&](mlir::TypeRange types) {
    for (const mlir::Type type : types) {
      if (!mlir::isa<mlir::UnrankedMemRefType, mlir::UnrankedTensorType>(
              type) &&
          !accepted.insert(type).second)
        continue;
      if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
          shaped && shaped.hasRank())
        for (const int64_t size : shaped.getShape())
          importer.b.addLandmark(size);
      importer.kernel.hasTensors |= importer.conventions.passesBuffers &&
                                    mlir::isa<mlir::TensorType>(type);
      if (!hasMeaning(importer, op, type))
        importer.unsupported(op, llvm::formatv("the type {0}", type));
    }
  };
  if (const std::optional<std::string> attribute = findUnknownAttribute(op))
    importer.unsupported(op, *attribute);
  // Operands were screened where they were defined.
  screen(op->getResultTypes());
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      screen(block.getArgumentTypes());
  return !importer.hasFailed();
}

static bool takes(mlir::Operation *op, Trait traits,
                  mlir::BaseMemRefType type) {
  if (!type.hasRank())
    return has(traits, Trait::TakesUnranked);
  const bool hasVectors = mlir::isa<mlir::VectorType>(type.getElementType());
  return (!hasVectors && !irregularLayoutOf(type)) ||
         mlir::isa<mlir::RegionBranchOpInterface>(op) ||
         has(traits,
             hasVectors ? Trait::TakesVectorCells : Trait::TakesAnyLayout);
}

static bool hasNarrowCells(mlir::Type type) {
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  return memref && memref.getElementType().isIntOrFloat() &&
         memref.getElementTypeBitWidth() < 8;
}

static bool packsLanes(mlir::Operation *op) {
  return has(op, Trait::PacksLanes) &&
         llvm::any_of(op->getOperandTypes(), hasNarrowCells);
}

/// The lowering to LLVM packs such lanes, though not the cells of a memref.
/// They are taken cell by cell only in a pair that keeps them or emulates them.
static void screenPackedLanes(Importer &importer, mlir::Operation *op) {
  struct Known {
    std::optional<bool> isCellByCell;
  };
  auto &[isCellByCell] = importer.state<Known>();
  if (!isCellByCell) {
    bool keeps = false, hasCells = false;
    if (mlir::ModuleOp other = importer.options.counterpart)
      other.walk([&](mlir::Operation *own) {
        keeps |= packsLanes(own);
        hasCells |= llvm::any_of(own->getOperandTypes(), hasNarrowCells);
      });
    isCellByCell = keeps || (importer.options.counterpart &&
                             !importer.options.isTarget && !hasCells);
  }
  if (*isCellByCell)
    importer.assume("a vector access to elements of less than a byte takes one "
                    "cell for each lane, as it does once they are emulated");
  else
    importer.unsupported(op, "a vector access to elements of less than a byte, "
                             "which lowerings pack where memrefs do not");
}

void oracle::requireSizes(Builder &b, const Item &item) {
  if (b.kernel.hasPoisonSizes)
    for (const Reg size : b.sizesOf(item.value))
      b.faultIf(b.isPoison(size), FaultKind::PoisonTensor);
}

/// Whether `op` only gives its operands other names.
static bool passesOn(Importer &importer, mlir::Operation *op) {
  if (auto call = mlir::dyn_cast<mlir::CallOpInterface>(op)) {
    auto callee = mlir::dyn_cast_if_present<mlir::FunctionOpInterface>(
        call.resolveCallableInTable(&importer.symbols));
    return callee && !callee.isExternal();
  }
  if (auto select = mlir::dyn_cast<mlir::SelectLikeOpInterface>(op))
    return !mlir::isa<mlir::ShapedType>(select.getCondition().getType());
  return op->hasTrait<mlir::OpTrait::IsTerminator>() ||
         (mlir::isa<mlir::RegionBranchOpInterface>(op) &&
          !mlir::isa<mlir::DestinationStyleOpInterface>(op));
}

bool oracle::screenOperands(Importer &importer, mlir::Operation *op,
                            Trait traits) {
  auto screen = [&](mlir::Type type) {
    if (auto memref = mlir::dyn_cast<mlir::BaseMemRefType>(type);
        memref && !takes(op, traits, memref))
      importer.unsupported(op,
                           llvm::formatv("'{0}' on {1}", op->getName(), type));
  };
  llvm::for_each(op->getOperandTypes(), screen);
  llvm::for_each(op->getResultTypes(), screen);
  if (has(traits, Trait::PacksLanes) && packsLanes(op))
    screenPackedLanes(importer, op);

  Builder &b = importer.b;
  for (const mlir::Value value : op->getOperands())
    if (mlir::isa<mlir::MemRefType>(value.getType()) &&
        has(traits, Trait::MeasuresViews)) {
      if (const Reg object = importer.view(value).object;
          importer.get(value).root != object)
        b.faultIf(b.isPoison(object), FaultKind::PoisonAddress);
    } else if (mlir::isa<mlir::TensorType>(value.getType()) &&
               !has(traits, Trait::ViewsTensor) &&
               !mlir::isa<mlir::ShapedDimOpInterface>(op)) {
      // Slices may be speculated, so a wrong one is poison until it is used.
      b.faultIf(b.isPoison(importer.get(value).witness),
                FaultKind::PoisonTensor);
      if (importer.kernel.hasPoisonSizes && !passesOn(importer, op))
        requireSizes(b, importer.get(value));
    }
  return !importer.hasFailed();
}
