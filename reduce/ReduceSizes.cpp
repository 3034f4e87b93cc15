// Reductions of numbers: shapes, trip counts, thread counts and constants.
#include "reduce/Reduction.h"

#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"

#include <set>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// Numbers that are nearer to zero, the boldest first.
static SmallVector<int64_t> smallerThan(int64_t number, int64_t least = 0) {
  constexpr int64_t kSmall = 16;
  SmallVector<int64_t> found;
  auto add = [&](int64_t other) {
    if ((other >= least || other < 0) && other != number &&
        (number < 0 || other < number) && !llvm::is_contained(found, other))
      found.push_back(other);
  };
  for (const int64_t other : {int64_t{0}, int64_t{1}, int64_t{2}, number / 2})
    add(other);
  add(number > 0 && number <= kSmall ? number - 1 : number - (number / 4));
  return found;
}

static SmallVector<int64_t> smallerSizes(int64_t size) {
  if (ShapedType::isDynamic(size))
    return {1, 2, 4};
  return smallerThan(size, /*least=*/1);
}

/// The results of `op`, and the arguments of its blocks.
static SmallVector<Value> valuesOf(Operation *op) {
  SmallVector<Value> values(op->getResults());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(values, block.getArguments());
  return values;
}

static ArrayRef<int64_t> shapeOf(Value value) {
  auto shaped = dyn_cast<ShapedType>(value.getType());
  return shaped && shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>();
}

namespace {

/// Turns one extent into another wherever it stands, since the types of values
/// that meet must agree, and a loop must agree with its buffer.
struct Rescaling {
  enum class Reach : uint8_t { Everything, Types, Tiles };

  int64_t from, to;
  Reach reach;

  SmallVector<int64_t> rescale(ArrayRef<int64_t> numbers) const {
    return llvm::map_to_vector(
        numbers, [&](int64_t number) { return number == from ? to : number; });
  }

  void rescaleTypes(Operation *op) const {
    for (Value value : valuesOf(op))
      if (llvm::is_contained(shapeOf(value), from) &&
          (reach != Reach::Tiles || !isa<MemRefType>(value.getType())))
        value.setType(
            cast<ShapedType>(value.getType()).clone(rescale(shapeOf(value))));
    auto constant = dyn_cast<arith::ConstantOp>(op);
    const auto lanes = op->getAttrOfType<DenseElementsAttr>("value");
    if (!constant || !lanes)
      return;
    const auto type = cast<ShapedType>(constant.getType());
    const auto first = lanes.value_begin<Attribute>();
    constant.setValueAttr(DenseElementsAttr::get(
        type,
        SmallVector<Attribute>(
            first, first + (lanes.isSplat() ? 1 : type.getNumElements()))));
  }

  void rescaleNumbers(Operation *op, Editor &editor) const {
    if (auto loop = dyn_cast<affine::AffineForOp>(op);
        loop && loop.hasConstantUpperBound() &&
        loop.getConstantUpperBound() == from)
      loop.setConstantUpperBound(to);
    for (OpOperand &operand : op->getOpOperands())
      if (operand.get().getType().isIndex() &&
          getConstantIntValue(operand.get()) == from)
        operand.set(editor.constant(op, editor.getIndexAttr(to)));
  }

  void operator()(Operation *root, Editor &editor) const {
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      rescaleTypes(op);
      if (reach == Reach::Everything)
        rescaleNumbers(op, editor);
      if (reach == Reach::Tiles)
        return;
      for (const StringRef name : {"static_sizes", "static_output_shape"})
        if (auto sizes = op->getAttrOfType<DenseI64ArrayAttr>(name))
          op->setAttr(name, editor.getDenseI64ArrayAttr(rescale(sizes)));
      editor.reinfer(op);
    });
  }
};

} // namespace

void fuzz::shrinkExtents(Operation *op, Edits &edits) {
  if (op->getParentOp())
    return;
  std::set<int64_t> extents;
  op->walk([&](Operation *inner) {
    for (const Value value : valuesOf(inner))
      for (const int64_t size : shapeOf(value))
        if (size > 1)
          extents.insert(size);
  });
  using enum Rescaling::Reach;
  for (const int64_t from : llvm::reverse(extents))
    for (const int64_t to : smallerSizes(from))
      for (const Rescaling::Reach reach : {Everything, Types, Tiles})
        edits.push_back(
            [=](Editor &editor) { Rescaling{from, to, reach}(op, editor); });
}

void fuzz::shrinkBuffers(Operation *op, Edits &edits) {
  if (!isa<FunctionOpInterface, gpu::LaunchOp, memref::AllocOp,
           memref::AllocaOp>(op))
    return;
  for (const Value buffer : valuesOf(op)) {
    auto type = dyn_cast<MemRefType>(buffer.getType());
    if (!type)
      continue;
    if (!type.getLayout().isIdentity())
      edits.push_back([=](Editor &editor) {
        editor.retype(buffer, MemRefType::Builder(type).setLayout({}));
      });
    for (unsigned dim = 0; dim < type.getRank(); ++dim)
      for (const int64_t size : smallerSizes(type.getDimSize(dim)))
        edits.push_back([=](Editor &editor) {
          if (type.isDynamicDim(dim) && buffer.getDefiningOp())
            Editor::eraseOperands(op, type.getDynamicDimIndex(dim));
          SmallVector<int64_t> shape(type.getShape());
          shape[dim] = size;
          editor.retype(buffer, MemRefType::Builder(type).setShape(shape));
        });
  }
}

void fuzz::shrinkOperands(Operation *op, Edits &edits) {
  for (OpOperand &operand : op->getOpOperands()) {
    SmallVector<int64_t> numbers{0, 1};
    if (const auto number = getConstantIntValue(operand.get()))
      numbers = smallerThan(*number);
    else if (isa<LoopLikeOpInterface, gpu::LaunchOp>(op))
      numbers.push_back(2);
    for (const int64_t number : numbers)
      if (const TypedAttr value = numberAttr(operand.get().getType(), number))
        edits.push_back([=, &operand](Editor &editor) {
          operand.set(editor.constant(op, value));
        });
  }
}

/// Its operands, and itself with one part made simpler.
static SmallVector<AffineExpr> simplerThan(AffineExpr expression) {
  SmallVector<AffineExpr> found;
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    for (const int64_t number : smallerThan(constant.getValue()))
      found.push_back(getAffineConstantExpr(number, expression.getContext()));
  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (!binary)
    return found;
  const AffineExpr left = binary.getLHS(), right = binary.getRHS();
  found = {left, right};
  for (const AffineExpr part : simplerThan(left))
    found.push_back(getAffineBinaryOpExpr(binary.getKind(), part, right));
  for (const AffineExpr part : simplerThan(right))
    if (part != 0)
      found.push_back(getAffineBinaryOpExpr(binary.getKind(), left, part));
  return found;
}

/// Calls `take` with `list`, in which one element at a time is replaced by what
/// `alternatives` gives for it.
template <typename T, typename Alternatives, typename Take>
static void vary(ArrayRef<T> list, Alternatives alternatives, Take take) {
  for (size_t index = 0; index < list.size(); ++index)
    for (const auto other : alternatives(list[index])) {
      SmallVector<T> changed(list);
      changed[index] = other;
      take(changed);
    }
}

static SmallVector<AffineExpr> simplerResults(AffineExpr result) {
  SmallVector<AffineExpr> found;
  if (!isa<AffineConstantExpr>(result))
    for (const int64_t number : {0, 1, 2})
      found.push_back(getAffineConstantExpr(number, result.getContext()));
  found.append(simplerThan(result));
  return found;
}

/// Only attributes that are plain quantities: others say how operands are
/// grouped, or name a kind.
static SmallVector<Attribute> smallerThan(NamedAttribute attribute) {
  SmallVector<Attribute> found;
  Builder builder(attribute.getName().getContext());
  const StringRef name = attribute.getName();
  const Attribute value = attribute.getValue();
  // An empty view or a zero stride would make a reader doubt the kernel.
  const int64_t least = name == "static_sizes" || name == "static_strides";
  auto smallerStatic = [=](int64_t number) {
    return ShapedType::isDynamic(number) ? SmallVector<int64_t>()
                                         : smallerThan(number, least);
  };
  if (auto array = dyn_cast<DenseI64ArrayAttr>(value);
      array && name.starts_with("static"))
    vary(array.asArrayRef(), smallerStatic, [&](ArrayRef<int64_t> changed) {
      found.push_back(builder.getDenseI64ArrayAttr(changed));
    });
  if (auto array = dyn_cast<DenseI32ArrayAttr>(value);
      array && name.contains("known_"))
    vary(array.asArrayRef(), smallerSizes, [&](ArrayRef<int32_t> changed) {
      found.push_back(builder.getDenseI32ArrayAttr(changed));
    });
  if (auto step = dyn_cast<IntegerAttr>(value); step && name == "step")
    for (const int64_t number : smallerSizes(step.getInt()))
      found.push_back(IntegerAttr::get(step.getType(), number));
  if (auto map = dyn_cast<AffineMapAttr>(value); map && name != "permutation") {
    const AffineMap old = map.getValue();
    vary(old.getResults(), simplerResults, [&](ArrayRef<AffineExpr> changed) {
      found.push_back(AffineMapAttr::get(
          AffineMap::get(old.getNumDims(), old.getNumSymbols(), changed,
                         builder.getContext())));
    });
  }
  if (auto set = dyn_cast<IntegerSetAttr>(value)) {
    const IntegerSet old = set.getValue();
    vary(old.getConstraints(), simplerResults,
         [&](ArrayRef<AffineExpr> changed) {
           found.push_back(IntegerSetAttr::get(
               IntegerSet::get(old.getNumDims(), old.getNumSymbols(), changed,
                               old.getEqFlags())));
         });
  }
  return found;
}

void fuzz::shrinkAttributes(Operation *op, Edits &edits) {
  for (const NamedAttribute attribute : op->getAttrDictionary())
    for (const Attribute smaller : smallerThan(attribute))
      edits.push_back([=](Editor &editor) {
        op->setAttr(attribute.getName(), smaller);
        editor.reinfer(op);
      });
}
