// The frame of every kernel, and the kernels that are plain runs of statements.
#include "fuzz/generator/Generator.h"

#include "ir/contract/Contract.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

Generator::Generator(ModuleOp module, const Profile &profile, Choices &choices)
    : b(OpBuilder::atBlockEnd(module.getBody())), profile(profile),
      choices(choices), swarm(choices), mainElement(b.getI32Type()) {}

void Generator::beginFunction(ArrayRef<Type> arguments, unsigned distinct) {
  function = make<func::FuncOp>("kernel", b.getFunctionType(arguments, {}));
  for (unsigned argument = 0; argument < distinct; ++argument)
    function.setArgAttr(argument, kNoAliasAttr, b.getUnitAttr());
  b.setInsertionPointToStart(function.addEntryBlock());
}

void Generator::declareArguments() {
  mainElement = b.getIntegerType(choices.among({32, 32, 32, 8, 16, 64}));
  SmallVector<Type> types;
  for (int64_t count = choices.between(1, 3) + (choices.below(3) > 0);
       count > 0; --count) {
    const Type element = uses(Feature::MixedTypes, 8)
                             ? b.getIntegerType(choices.among({8, 16, 32}))
                             : mainElement;
    const Shape shape = anyShape();
    MemRefLayoutAttrInterface layout;
    if (shape.size() == 1 && uses(Feature::Layouts, 8))
      layout = StridedLayoutAttr::get(
          b.getContext(), ShapedType::kDynamic,
          {choices.among<int64_t>(
              {1, 2, ShapedType::kDynamic, ShapedType::kDynamic})});
    // Twins are what a select or a loop can choose between.
    types.push_back(!types.empty() && choices.oneIn(3)
                        ? types.back()
                        : MemRefType::get(shape, element, layout));
  }
  if (profile.usesTiles && choices.oneIn(6))
    types.push_back(MemRefType::get({ShapedType::kDynamic}, mainElement));
  for (const Type type :
       {Type(b.getIndexType()), mainElement, Type(b.getI1Type())})
    if (choices.below(3) > 0)
      types.push_back(type);
  beginFunction(types);

  const unsigned distinctness = choices.below(4);
  for (const BlockArgument argument : function.getArguments()) {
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
      function.setArgAttr(argument.getArgNumber(), kSelfOverlapAttr,
                          b.getUnitAttr());
    }
    const unsigned promise = choices.below(4);
    if (promise < distinctness + (distinctness == 3))
      function.setArgAttr(argument.getArgNumber(), kNoAliasAttr,
                          b.getUnitAttr());
    else if (promise == 3)
      function.setArgAttr(argument.getArgNumber(), kAliasGroupsAttr,
                          b.getI64ArrayAttr({choices.between(0, 1)}));
  }
}

void Generator::endFunction(Value returned) {
  SmallVector<Value> results;
  if (returned)
    results.push_back(returned);
  if (!scope.scalars.empty() && choices.oneIn(2))
    results.push_back(scope.scalars.back());
  while (!scope.owned.empty())
    release(scope.owned.back());
  make<func::ReturnOp>(results);
  function.setType(b.getFunctionType(function.getArgumentTypes(),
                                     ValueRange(results).getTypes()));
}

void Generator::statements(unsigned least, unsigned most) {
  const auto weights = llvm::map_to_vector<16>(
      profile.statements, [](const Profile::Statement &s) { return s.weight; });
  for (int64_t count = choices.between(least, most); count > 0 && budget > 0;
       --count) {
    --budget;
    (this->*profile.statements[swarm.pick(choices, weights)].emit)();
  }
}

void Generator::inside(Block *block, function_ref<void()> body) {
  const OpBuilder::InsertionGuard guard(b);
  const llvm::SaveAndRestore<Scope> outer(scope);
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  scope.owned.clear();
  // Some builders make a terminator, but the body brings its own.
  block->clear();
  b.setInsertionPointToEnd(block);
  body();
  b.setInsertionPoint(&block->back());
  while (!scope.owned.empty())
    release(scope.owned.back());
}

void Generator::sequentialKernel() {
  declareArguments();
  budget = 14;
  statements(1, 8);
  endFunction();
}

void Generator::longKernel() {
  declareArguments();
  // An unrolled open loop would cost more than all the rest.
  isInOpenLoop = true;
  budget = 20;
  statements(11, 15);
  endFunction();
}

void Generator::allocatingStatements() {
  budget = 16;
  for (int round = 0; round < 2; ++round) {
    allocate();
    statements(0, 4);
  }
  // What is still live has to reach the outside, or no mistake would show.
  for (const Buffer &buffer : std::vector(scope.owned)) {
    const Buffer out = scope.buffers.front();
    const Value kept = make<memref::LoadOp>(buffer.value, indicesInto(buffer));
    make<memref::StoreOp>(convert(kept, out.type().getElementType()), out.value,
                          indicesInto(out));
  }
}

void Generator::allocatingKernel() {
  declareArguments();
  allocatingStatements();
  endFunction();
}

void Generator::returningKernel() {
  declareArguments();
  allocatingStatements();
  if (scope.owned.empty() || choices.oneIn(3))
    return endFunction();
  const Buffer kept = choices.among(scope.owned);
  llvm::erase_if(scope.owned, [&](const Buffer &buffer) {
    return buffer.value == kept.value;
  });
  endFunction(choices.oneIn(3) ? stridedView(kept) : Value(kept.value));
}
