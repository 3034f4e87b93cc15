// Reductions of what a kernel computes with: values, views and arguments.
#include "reduce/Reduction.h"

#include "ir/contract/Contract.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// Gives the users of `from` another value. If nothing uses its op then, that
/// goes too, though it has an effect.
static void replace(Value from, Value to, Editor &editor) {
  editor.substitute(from, to);
  if (Operation *op = from.getDefiningOp();
      op && op->use_empty() && op->getNumRegions() == 0)
    editor.eraseOp(op);
}

static SmallVector<Value> usedResults(Operation *op) {
  if (isConstant(op))
    return {};
  return llvm::filter_to_vector(ValueRange(op->getResults()),
                                [](Value value) { return !value.use_empty(); });
}

static void proposeValue(Value from, Value to, Edits &edits) {
  edits.push_back([=](Editor &editor) { replace(from, to, editor); });
}

void fuzz::forwardOperands(Operation *op, Edits &edits) {
  for (const Value result : usedResults(op))
    for (const Value operand : op->getOperands())
      if (operand.getType() == result.getType())
        proposeValue(result, operand, edits);
}

void fuzz::replaceByConstants(Operation *op, Edits &edits) {
  for (const Value result : usedResults(op))
    for (const int64_t number : {0, 1, 2})
      if (const TypedAttr value = numberAttr(result.getType(), number))
        edits.push_back([=](Editor &editor) {
          replace(result, editor.constant(op, value), editor);
        });
}

/// Whether the users of a `from` may take a `to`, as those of a memref often
/// take any of its rank.
static bool mayStandFor(Type to, Type from) {
  auto a = dyn_cast<MemRefType>(to), b = dyn_cast<MemRefType>(from);
  return a && b ? a.getRank() == b.getRank() &&
                      a.getElementType() == b.getElementType()
                : to == from;
}

/// The nearest few arguments of the blocks around `op`, then the nearest few
/// results before it.
static SmallVector<Value> visibleValues(Operation *op, Type type) {
  constexpr size_t kFew = 4;
  SmallVector<Value> arguments, results;
  auto collect = [&](ValueRange values, SmallVector<Value> &into) {
    for (const Value value : values)
      if (into.size() < kFew && mayStandFor(value.getType(), type))
        into.push_back(value);
  };
  for (; !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
       op = op->getParentOp()) {
    collect(op->getBlock()->getArguments(), arguments);
    for (Operation *earlier = op->getPrevNode();
         earlier && results.size() < kFew; earlier = earlier->getPrevNode())
      if (!isConstant(earlier))
        collect(earlier->getResults(), results);
  }
  arguments.append(results);
  return arguments;
}

void fuzz::reuseValues(Operation *op, Edits &edits) {
  for (const Value result : usedResults(op))
    for (const Value other : visibleValues(op, result.getType()))
      proposeValue(result, other, edits);
}

void fuzz::replaceByArguments(Operation *op, Edits &edits) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!function)
    return;
  for (const Value result : usedResults(op))
    edits.push_back([=](Editor &editor) mutable {
      const unsigned index = function.getNumArguments();
      if (failed(function.insertArgument(index, result.getType(), {},
                                         op->getLoc())))
        return editor.fail();
      replace(result, function.getArgument(index), editor);
    });
}

/// The indices in `base` of the cell `indices` of a `view` of it, if the types
/// tell.
static std::optional<SmallVector<int64_t>>
indicesInBase(MemRefType view, ValueRange indices, MemRefType base) {
  if (!view.isStrided() || !base.getLayout().isIdentity() ||
      !base.hasStaticShape() || base.getElementType() != view.getElementType())
    return std::nullopt;
  auto [strides, cell] = view.getStridesAndOffset();
  for (auto [index, stride] : llvm::zip(indices, strides)) {
    const std::optional<int64_t> number = getConstantIntValue(index);
    int64_t step = 0;
    if (!number || llvm::MulOverflow(*number, stride, step) ||
        llvm::AddOverflow(cell, step, cell))
      return std::nullopt;
  }
  if (cell < 0 || cell >= base.getNumElements())
    return std::nullopt;
  return delinearize(cell, computeSuffixProduct(base.getShape()));
}

/// Makes the scalar accesses through `view` go to the same cells of `base`, as
/// far as those are known, and to its first cell otherwise.
static void accessBase(TypedValue<MemRefType> view, TypedValue<MemRefType> base,
                       Editor &editor) {
  for (Operation *user : llvm::to_vector(view.getUsers())) {
    if (!isa<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp>(user))
      continue;
    const unsigned first = user->getNumOperands() - view.getType().getRank();
    SmallVector<Value> operands(user->getOperands().take_front(first));
    operands.back() = base;
    for (const int64_t index :
         indicesInBase(view.getType(), user->getOperands().drop_front(first),
                       base.getType())
             .value_or(SmallVector<int64_t>(base.getType().getRank())))
      operands.push_back(editor.constant(user, editor.getIndexAttr(index)));
    user->setOperands(operands);
  }
}

void fuzz::flattenViews(Operation *op, Edits &edits) {
  if (op->getNumOperands() == 0 || op->getNumResults() == 0)
    return;
  const auto view = dyn_cast<TypedValue<MemRefType>>(op->getResult(0));
  const auto base = dyn_cast<TypedValue<MemRefType>>(op->getOperand(0));
  if (!view || !base)
    return;
  proposeValue(view, base, edits);
  edits.push_back([=](Editor &editor) {
    accessBase(view, base, editor);
    replace(view, base, editor);
  });
}

void fuzz::dropOperands(Operation *op, Edits &edits) {
  // Other ops' verifiers trust their groups to agree with their attributes.
  auto groups = op->getAttrOfType<DenseI32ArrayAttr>(kOperandGroups);
  if (!groups || op->getName().getDialectNamespace() != "tile")
    return;
  unsigned first = op->getNumOperands();
  for (const int32_t size : llvm::reverse(groups.asArrayRef())) {
    first -= size;
    if (size == 0)
      continue;
    if (isa<MemRefType>(op->getOperand(first).getType()))
      break;
    edits.push_back([=](Editor &) { Editor::eraseOperands(op, first, size); });
  }
}

static ArrayRef<BlockArgument> argumentsOf(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function || function.isExternal())
    return {};
  return function.getArguments().take_front(function.getNumArguments());
}

static void replaceArgument(BlockArgument argument, Value other,
                            Editor &editor) {
  editor.substitute(argument, other);
  editor.eraseArgument(
      cast<FunctionOpInterface>(argument.getOwner()->getParentOp()),
      argument.getArgNumber());
}

void fuzz::mergeArguments(Operation *op, Edits &edits) {
  for (const BlockArgument gone : llvm::reverse(argumentsOf(op)))
    for (const BlockArgument kept : argumentsOf(op))
      if (gone != kept && mayStandFor(kept.getType(), gone.getType()))
        edits.push_back(
            [=](Editor &editor) { replaceArgument(gone, kept, editor); });
}

void fuzz::fixArguments(Operation *op, Edits &edits) {
  for (const BlockArgument argument : argumentsOf(op))
    for (const int64_t number : {0, 1, 2, -1})
      if (const TypedAttr value = numberAttr(argument.getType(), number))
        edits.push_back([=](Editor &editor) {
          replaceArgument(argument,
                          editor.constant(&argument.getOwner()->back(), value),
                          editor);
        });
}

void fuzz::dropAttributes(Operation *op, Edits &edits) {
  for (const NamedAttribute attribute : op->getDiscardableAttrs())
    // One pass of Triton's may do without these, but its tools do not.
    if (!attribute.getName().strref().starts_with("ttg."))
      edits.push_back([=](Editor &) { op->removeAttr(attribute.getName()); });
  if (op->hasAttr("alignment"))
    edits.push_back([=](Editor &) { op->removeAttr("alignment"); });
  auto function = dyn_cast<FunctionOpInterface>(op);
  for (unsigned index = 0; index < argumentsOf(op).size(); ++index)
    for (const NamedAttribute attribute : function.getArgAttrs(index))
      edits.push_back([=](Editor &) mutable {
        function.removeArgAttr(index, attribute.getName());
      });
}

void fuzz::forbidOverlap(Operation *op, Edits &edits) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  SmallVector<unsigned> memRefs;
  for (const BlockArgument argument : argumentsOf(op))
    if (isa<BaseMemRefType>(argument.getType()))
      memRefs.push_back(argument.getArgNumber());
  if (memRefs.size() < 2 ||
      !llvm::is_contained(entryPoints(op->getParentOfType<ModuleOp>()),
                          function))
    return;
  for (const unsigned index : memRefs)
    edits.push_back([=](Editor &editor) mutable {
      function.removeArgAttr(index, kAliasGroupsAttr);
      function.setArgAttr(index, kNoAliasAttr, editor.getUnitAttr());
    });
}
