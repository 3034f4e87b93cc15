#include "oracle/import/llvm/Cells.h"

#include "ir/contract/Contract.h"
#include "oracle/import/llvm/Arithmetic.h"
#include "oracle/import/llvm/Raise.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::raising;
using mlir::MemRefType;
namespace arith = mlir::arith;
namespace func = mlir::func;
namespace memref = mlir::memref;

/// The numbers that `type`, or a memref of it, consists of.
static Type scalarOf(Type type) {
  return lowered(mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(type)));
}

static int64_t sizeOf(Type scalar) {
  return layoutOf(scalar).value_or(Layout{1}).size;
}

/// `bytes / unit`, if it is written as a multiple of that; or else null.
static Value divideExactly(RaisedBuilder &b, Value bytes, int64_t unit,
                           unsigned depth = 4) {
  if (unit == 1)
    return bytes;
  if (const std::optional<int64_t> known = constantOf(bytes))
    return *known % unit == 0 ? b.number(*known / unit) : Value();
  auto product = bytes.getDefiningOp<arith::MulIOp>();
  for (unsigned side = 0; product && depth != 0 && side < 2; ++side)
    if (const Value part =
            divideExactly(b, product->getOperand(side), unit, depth - 1))
      return b.multiply(part, product->getOperand(1 - side));
  return {};
}

/// How many cells of `unit` bytes fit into `allocation`.
static Value countCells(RaisedBuilder &b, Cells::Allocation allocation,
                        int64_t unit) {
  auto [bytes, extra] = allocation;
  if (auto sum = bytes.getDefiningOp<arith::AddIOp>())
    if (const std::optional<int64_t> more = constantOf(sum.getRhs());
        more && llvm::isUInt<32>(*more)) {
      bytes = sum.getLhs();
      extra += *more;
    }
  if (const Value cells = extra < 0 ? Value() : divideExactly(b, bytes, unit))
    return b.add(cells, b.number(extra / unit));
  return b.apply("arith.divsi",
                 {b.add(bytes, b.number(extra)), b.number(unit)});
}

namespace {

/// Origins are in one class if one access or one copy may touch both.
class Classes {
public:
  Classes(const Cells &cells, mlir::ModuleOp module)
      : cells(cells), context(module.getContext()) {
    mlir::SymbolTableCollection symbols;
    module.walk([&](mlir::Operation *op) {
      if (auto branch = mlir::dyn_cast<mlir::BranchOpInterface>(op))
        for (auto [index, block] : llvm::enumerate(op->getSuccessors()))
          link(branch.getSuccessorOperands(index).getForwardedOperands(),
               block->getArguments());
      else if (mlir::isa<arith::SelectOp>(op))
        for (const Value operand : op->getOperands().drop_front())
          link(operand, op->getResults());
      else if (mlir::isa<memref::ViewOp, memref::ReinterpretCastOp>(op))
        link(op->getOperand(0), op->getResults());
      else if (auto call = mlir::dyn_cast<func::CallOp>(op))
        link(call, symbols.lookupNearestSymbolFrom<func::FuncOp>(
                       op, call.getCalleeAttr()));
    });
  }

  /// `op` touches `pointers` as `scalar`, which is null for a copy.
  void touch(mlir::Operation *op, mlir::ValueRange pointers, Type scalar) {
    const Value key = pointers.front();
    classes.insert(key);
    llvm::SetVector<Value> reached(pointers.begin(), pointers.end());
    for (size_t next = 0; next < reached.size(); ++next) {
      const auto *origin = cells.origins.find(reached[next]);
      if (origin == cells.origins.end()) {
        reached.insert_range(sources.lookup(reached[next]));
        continue;
      }
      classes.unionSets(key, memoryOf(origin->first));
      if (origin->second.isAllocatedPointer)
        refuse(op, "an access through an allocated pointer that may not be the "
                   "aligned one");
    }
    uses.emplace_back(op, key, scalar);
  }

  /// To be called once all is touched.
  void gather() {
    for (const auto &[pointer, origin] : cells.origins)
      if (origin.element && scalarOf(origin.element)) {
        Class &own = of(memoryOf(pointer));
        own.types.insert(scalarOf(origin.element));
        own.hasTypedMemRef |= !scalarOf(origin.element).isInteger(8);
      }
    for (const auto &[op, key, scalar] : uses)
      if (scalar)
        of(key).types.insert(scalar);
    for (const auto &[op, key, scalar] : uses)
      if (of(key).hasTypedMemRef && !isUniform(key))
        refuse(op,
               "an access as another type to a memref that is not of bytes");
  }

  bool isUniform(Value key) { return of(key).types.size() <= 1; }
  /// Null if nothing says.
  Type scalarAt(Value key) {
    const auto &types = of(key).types;
    if (types.size() > 1)
      return mlir::IntegerType::get(context, 8);
    return types.empty() ? Type() : types.front();
  }

  static Value memoryOf(Value origin) {
    return origin.getDefiningOp()->getOperand(0);
  }
  static void refuse(mlir::Operation *op, llvm::StringRef what) {
    op->setAttr(kUnmodelledAttr, mlir::StringAttr::get(op->getContext(), what));
  }

private:
  struct Class {
    llvm::SmallSetVector<Type, 2> types;
    bool hasTypedMemRef = false;
  };

  Class &of(Value key) { return found[classes.getOrInsertLeaderValue(key)]; }

  void link(mlir::ValueRange from, mlir::ValueRange to) {
    for (auto [source, value] : llvm::zip(from, to))
      if (mlir::isa<MemRefType>(value.getType()))
        sources[value].push_back(source);
  }

  void link(func::CallOp call, func::FuncOp callee) {
    if (!callee || callee.isExternal())
      return;
    link(call.getOperands(), callee.getArguments());
    for (auto exit : callee.getOps<func::ReturnOp>())
      link(exit.getOperands(), call.getResults());
  }

  const Cells &cells;
  mlir::MLIRContext *context;
  llvm::DenseMap<Value, llvm::SmallVector<Value, 1>> sources;
  llvm::EquivalenceClasses<Value> classes;
  llvm::DenseMap<Value, Class> found;
  std::vector<std::tuple<mlir::Operation *, Value, Type>> uses;
};

} // namespace

static void retype(Value memref, Type element) {
  memref.setType(mlir::cast<MemRefType>(memref.getType()).clone(element));
}

static void settleCopy(RaisedBuilder &b, const Cells::Copy &copy, Type scalar) {
  const Value count = divideExactly(b, copy.bytes, sizeOf(scalar));
  if (!count)
    return Classes::refuse(copy.op, "a memcpy that may copy a part of a cell");
  for (mlir::OpOperand &side : copy.op->getOpOperands())
    side.set(b.view(side.get(), b.number(0), mlir::ShapedType::kDynamic, scalar,
                    b.toIndex(count)));
}

void Cells::settle(mlir::ModuleOp module) {
  Classes classes(*this, module);
  for (const Value view : accesses)
    classes.touch(view.getDefiningOp(), view, scalarOf(view.getType()));
  for (const Copy &copy : copies)
    classes.touch(copy.op, copy.op->getOperands(), {});
  for (const StridedCopy &copy : stridedCopies)
    classes.touch(copy.op, copy.op->getOperands(), {});
  classes.gather();

  RaisedBuilder b(module.getLoc(), module.getContext());
  auto scalarAt = [&](mlir::Operation *op, Value key) {
    b.setInsertionPoint(op);
    b.setLoc(op->getLoc());
    const Type scalar = classes.scalarAt(key);
    return scalar ? scalar : b.getI8Type();
  };
  // Unless it is said otherwise below, a view of a raised pointer puns nothing.
  llvm::DenseSet<mlir::Operation *> puns;
  for (const Value view : accesses)
    if (!classes.isUniform(view))
      puns.insert(view.getDefiningOp());
  for (const Value pointer : llvm::make_first_range(origins))
    if (!classes.isUniform(Classes::memoryOf(pointer)))
      puns.insert(pointer.getDefiningOp());

  for (const auto &[op, allocation] : allocations) {
    const Type scalar = scalarAt(op, op->getResult(0));
    const Value count = b.toIndex(countCells(b, allocation, sizeOf(scalar)));
    op->getResult(0).setType(
        MemRefType::get(mlir::ShapedType::kDynamic, scalar));
    op->setOperands(count);
    op->setAttr("operandSegmentSizes", b.getDenseI32ArrayAttr({1, 0}));
  }
  for (const Copy &copy : copies)
    settleCopy(b, copy, scalarAt(copy.op, copy.op->getOperand(0)));
  for (const auto &[op, bytes] : stridedCopies) {
    Type scalar = scalarAt(op, op->getOperand(0));
    if (sizeOf(scalar) == 1 && bytes != 1)
      scalar = b.getIntegerType(8 * bytes);
    if (sizeOf(scalar) != bytes)
      Classes::refuse(op, "a copy in cells of another size than memory has");
    for (const Value side : op->getOperands()) {
      retype(side, scalar);
      retype(side.getDefiningOp()->getOperand(0), scalar);
    }
  }
  module.walk([&](memref::ViewOp view) {
    if (mlir::isa<mlir::FusedLocWith<mlir::StringAttr>>(view.getLoc()) &&
        !puns.contains(view))
      view->setAttr(kKeepsTypeAttr, b.getUnitAttr());
  });
}
