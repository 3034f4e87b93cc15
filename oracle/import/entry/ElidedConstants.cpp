#include "oracle/import/entry/ElidedConstants.h"

#include "oracle/import/upstream/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
namespace arith = mlir::arith;
namespace memref = mlir::memref;

namespace {

/// A use of a constant that a printer may elide.
struct DataUse {
  /// The `arith.constant` or the global.
  mlir::Operation *owner;
  mlir::ElementsAttr data;
  /// A pass could compute the user's result, and so make new data.
  bool isFoldable;
  /// Of the op that gives the value, in the order of the text.
  size_t position;
  /// What it is called in both modules, if anything.
  llvm::StringRef key = {};

  mlir::MemRefType type() const {
    return mlir::MemRefType::get(data.getShapedType().getShape(),
                                 data.getElementType());
  }
};

} // namespace

/// The name of a resource, if it has one.
static llvm::StringRef keyOf(mlir::Attribute data) {
  auto resource = mlir::dyn_cast<mlir::DenseResourceElementsAttr>(data);
  const llvm::StringRef name = resource ? resource.getRawHandle().getKey() : "";
  return name.starts_with("__elided__") ? "" : name;
}

static bool hasOnlyConstantInputs(mlir::Operation *op) {
  auto destinations = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(op);
  return op->getNumResults() != 0 &&
         llvm::all_of(op->getOpOperands(), [&](mlir::OpOperand &use) {
           return mlir::isa_and_nonnull<arith::ConstantOp, memref::GetGlobalOp>(
                      use.get().getDefiningOp()) ||
                  (destinations && destinations.isDpsInit(&use));
         });
}

static std::vector<DataUse> findDataUses(mlir::ModuleOp module) {
  std::vector<DataUse> uses;
  mlir::SymbolTableCollection symbols;
  llvm::DenseMap<mlir::Operation *, size_t> positions;
  module.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *user) {
    if (mlir::isa<arith::ConstantOp, memref::GetGlobalOp>(user))
      positions.try_emplace(user, positions.size());
    for (const mlir::Value operand : user->getOperands()) {
      mlir::Operation *owner = operand.getDefiningOp();
      mlir::Attribute attr;
      if (auto constant = mlir::dyn_cast_or_null<arith::ConstantOp>(owner))
        attr = constant.getValue();
      if (auto use = mlir::dyn_cast_or_null<memref::GetGlobalOp>(owner)) {
        auto global = symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
            use, use.getNameAttr());
        if (global.getConstant() && global.getType().getLayout().isIdentity())
          attr = global.getInitialValueAttr();
        owner = global;
      }
      if (auto data = mlir::dyn_cast_or_null<mlir::ElementsAttr>(attr);
          data && !mlir::isa<mlir::SplatElementsAttr>(data))
        uses.push_back({owner, data, hasOnlyConstantInputs(user),
                        positions.lookup(operand.getDefiningOp())});
    }
  });
  return uses;
}

ElidedConstants::ElidedConstants(mlir::ModuleOp module,
                                 mlir::ModuleOp counterpart) {
  std::array sides{findDataUses(module), counterpart ? findDataUses(counterpart)
                                                     : std::vector<DataUse>()};
  auto symbolOf = [](const DataUse &use) {
    auto global = mlir::dyn_cast<memref::GlobalOp>(use.owner);
    return global ? global.getSymName() : "";
  };
  std::array<llvm::DenseSet<std::pair<mlir::Type, llvm::StringRef>>, 2> symbols;
  // A global keeps its name though it has lost its uses to another.
  for (auto [side, known] : llvm::zip(std::array{module, counterpart}, symbols))
    if (side)
      side->walk([&](memref::GlobalOp global) {
        const mlir::MemRefType type = global.getType();
        known.insert(
            {mlir::MemRefType::get(type.getShape(), type.getElementType()),
             global.getSymName()});
      });
  for (auto [side, uses] : llvm::enumerate(sides))
    for (DataUse &use : uses) {
      use.key = keyOf(use.data);
      if (use.key.empty() &&
          symbols[1 - side].contains({use.type(), symbolOf(use)}))
        use.key = symbolOf(use);
    }

  // One side may still have the data that the other has lost. Printers elide
  // by size, so all of one type go alike; only resources keep their names. A
  // side that shows some data of a type and not other was not printed so.
  std::array<llvm::SmallDenseSet<std::pair<mlir::Type, llvm::StringRef>>, 2>
      lost;
  for (auto [uses, own] : llvm::zip(sides, lost))
    for (const DataUse &use : uses)
      if (isElided(use.data))
        own.insert({use.type(), use.key});
  auto isUnknown = [&](const DataUse &use, size_t side) {
    return isElided(use.data) ||
           (lost[1 - side].contains({use.type(), use.key}) &&
            (!use.key.empty() || !lost[side].contains({use.type(), use.key})));
  };

  // Those that nothing tells apart: on each side, where each is defined.
  std::map<std::string, std::array<std::vector<size_t>, 2>> kinds;
  for (auto [side, uses] : llvm::enumerate(sides))
    for (const DataUse &use : uses) {
      const mlir::MemRefType type = use.type();
      const llvm::StringRef key = use.key;
      if (!isUnknown(use, side))
        continue;
      if (use.isFoldable)
        excuse = "a pass may have computed on an elided constant";
      if (names.contains(use.owner))
        continue;
      const std::string kind = llvm::formatv(
          "{0} of {1}x{2}", key.empty() ? "constant" : key,
          llvm::join(llvm::map_range(type.getShape(), llvm::itostr), "x"),
          type.getElementType());
      std::vector<size_t> &positions = kinds[kind][side];
      if (key.empty() || positions.empty())
        positions.push_back(use.position);
      names[use.owner] =
          llvm::formatv("elided {0} ({1})", kind, positions.size());
      inputs[names[use.owner]] = type;
    }
  for (const auto &[ours, theirs] : llvm::make_second_range(kinds)) {
    if (ours.size() != 1 || theirs.size() != 1)
      excuse = "nothing says which elided constants hold the same data";
    for (size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i)
      for (size_t j = 0; j < i; ++j)
        areReordered |= (ours[i] < ours[j]) != (theirs[i] < theirs[j]);
  }
  if (excuse)
    *excuse += "; print the IR with its constants";
}
