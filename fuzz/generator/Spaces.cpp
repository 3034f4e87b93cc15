#include "fuzz/generator/Spaces.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof::fuzz;

/// `type` in the default space, or in global memory under either of its names.
MemRefType SpaceStatements::inAnySpace(MemRefType type) {
  return MemRefType::Builder(type).setMemorySpace(choices.among<Attribute>(
      {Attribute(), b.getI64IntegerAttr(1),
       gpu::AddressSpaceAttr::get(b.getContext(), gpu::AddressSpace::Global)}));
}

Buffer SpaceStatements::castToAnySpace(const Buffer &buffer) {
  const MemRefType type = inAnySpace(buffer.type());
  if (type == buffer.type())
    return buffer;
  const Value view = make<memref::MemorySpaceCastOp>(type, buffer.value);
  return {cast<MemRefValue>(view), buffer.roots};
}

void SpaceStatements::castSpace() {
  scope.buffers.push_back(castToAnySpace(buffers.any()));
}

void SpaceStatements::spaceKernel() {
  buffers.declareArguments();
  statements.budget = 12;
  if (choices.oneIn(4)) {
    // Without a call, it is the entry point's arguments that differ in space.
    for (Buffer &buffer : scope.buffers)
      buffer.value.setType(inAnySpace(buffer.type()));
    kernel.function().setType(
        b.getFunctionType(kernel.function().front().getArgumentTypes(), {}));
    statements.emit(2, 7);
    return kernel.endFunction();
  }

  Scope inner;
  SmallVector<Value> arguments;
  const Buffer favourite = buffers.any();
  for (int64_t count = choices.between(2, 3); count > 0; --count) {
    Buffer buffer = choices.oneIn(4) ? buffers.any() : favourite;
    if (choices.oneIn(4)) {
      Shape shape(buffer.type().getShape());
      shape.back() = choices.between(2, shape.back());
      buffer = views.window(buffer, shape);
    }
    arguments.push_back(
        inner.buffers.emplace_back(castToAnySpace(buffer)).value);
  }
  llvm::append_range(arguments, scope.scalars);

  func::FuncOp callee =
      kernel.declareCallee("helper", ValueRange(arguments).getTypes());
  kernel.defineCallee(callee, [&] {
    for (auto [buffer, value] : llvm::zip(inner.buffers, callee.getArguments()))
      buffer.value = cast<MemRefValue>(Value(value));
    llvm::append_range(inner.scalars,
                       callee.getArguments().drop_front(inner.buffers.size()));
    const llvm::SaveAndRestore outerScope(scope, inner);
    statements.emit(2, 7);
    kernel.endFunction();
  });
  llvm::append_range(scope.scalars,
                     make<func::CallOp>(callee, arguments).getResults());
  kernel.endFunction();
}
