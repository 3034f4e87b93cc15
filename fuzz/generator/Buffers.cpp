#include "fuzz/generator/Buffers.h"

#include "ir/contract/Contract.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

void Buffers::declareArguments() {
  kernel.mainElement = b.getIntegerType(choices.among({32, 32, 32, 8, 16, 64}));
  SmallVector<Type> types;
  for (int64_t count = choices.between(1, 3) + (choices.below(3) > 0);
       count > 0; --count) {
    const Type element = kernel.uses(Feature::MixedTypes, 8)
                             ? b.getIntegerType(choices.among({8, 16, 32}))
                             : kernel.mainElement;
    const Shape shape = anyShape();
    MemRefLayoutAttrInterface layout;
    if (shape.size() == 1 && kernel.uses(Feature::Layouts, 8))
      layout = StridedLayoutAttr::get(
          b.getContext(), ShapedType::kDynamic,
          {choices.among<int64_t>(
              {1, 2, ShapedType::kDynamic, ShapedType::kDynamic})});
    // Twins are what a select or a loop can choose between.
    types.push_back(!types.empty() && choices.oneIn(3)
                        ? types.back()
                        : MemRefType::get(shape, element, layout));
  }
  if (kernel.usesTiles && choices.oneIn(6))
    types.push_back(
        MemRefType::get({ShapedType::kDynamic}, kernel.mainElement));
  for (const Type type :
       {Type(b.getIndexType()), kernel.mainElement, Type(b.getI1Type())})
    if (choices.below(3) > 0)
      types.push_back(type);
  kernel.beginFunction(types);

  const unsigned distinctness = choices.below(4);
  for (const BlockArgument argument : kernel.function().getArguments()) {
    auto memref = dyn_cast<MemRefValue>(Value(argument));
    if (!memref) {
      scope.scalars.push_back(argument);
      continue;
    }
    if (memref.getType().hasStaticShape())
      scope.buffers.push_back({memref});
    else
      scope.ragged.push_back(memref);
    if (ShapedType::isDynamicShape(
            memref.getType().getStridesAndOffset().first) &&
        choices.below(3) > 0) {
      scope.buffers.back().roots |= Buffer::kSelfOverlap;
      kernel.function().setArgAttr(argument.getArgNumber(), kSelfOverlapAttr,
                                   b.getUnitAttr());
    }
    const unsigned promise = choices.below(4);
    if (promise < distinctness + (distinctness == 3))
      kernel.function().setArgAttr(argument.getArgNumber(), kNoAliasAttr,
                                   b.getUnitAttr());
    else if (promise == 3)
      kernel.function().setArgAttr(argument.getArgNumber(), kAliasGroupsAttr,
                                   b.getI64ArrayAttr({choices.between(0, 1)}));
  }
}

Shape Buffers::anyShape() {
  if (kernel.uses(Feature::Matrices, 3))
    return {choices.between(2, 3), choices.between(2, 4)};
  return {choices.among<int64_t>({4, 2, 3, 6, 8, 4})};
}

Buffer Buffers::any() {
  if (next)
    return *std::exchange(next, std::nullopt);
  return choices.oneIn(3) ? scope.buffers.back() : choices.among(scope.buffers);
}

std::optional<Buffer> Buffers::where(function_ref<bool(const Buffer &)> fits) {
  const auto candidates = llvm::filter_to_vector(scope.buffers, fits);
  if (candidates.empty())
    return std::nullopt;
  return choices.among(candidates);
}

Buffer Buffers::twinOf(const Buffer &buffer) {
  return where([&](const Buffer &other) {
           return other.type() == buffer.type() && other.value != buffer.value;
         })
      .value_or(buffer);
}

std::optional<Buffer> Buffers::findRoom(ArrayRef<int64_t> shape, Type element,
                                        Buffer::Roots avoided) {
  return where([&](const Buffer &buffer) {
    return (buffer.roots & avoided) == 0 &&
           buffer.type().getElementType() == element &&
           std::ranges::equal(shape, buffer.type().getShape(),
                              std::less_equal());
  });
}

// The budget of statements keeps a kernel below 62 allocations.
Buffer::Roots Buffers::newRoot() { return Buffer::Roots{1} << ++allocations; }

Buffer Buffers::create(ArrayRef<int64_t> shape, Type element) {
  const auto type = MemRefType::get(shape, element);
  const Buffer::Roots root = newRoot();
  if (choices.oneIn(12))
    return {make<memref::AllocaOp>(type).getResult(), root};
  const IntegerAttr alignment =
      choices.oneIn(8) ? b.getI64IntegerAttr(64) : nullptr;
  return scope.owned.emplace_back(
      Buffer{make<memref::AllocOp>(type, alignment).getResult(), root});
}
