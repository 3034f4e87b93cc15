// Kernels that reach one memory through several memory spaces.
//
// The entry point only makes casts and views of its buffers, and passes some to
// a private function. That holds the statements, and its signature does not
// show which of its arguments are the same memory.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace memproof::fuzz;

/// `type` in the default space, or in global memory under either of its names.
MemRefType Generator::inAnySpace(MemRefType type) {
  return MemRefType::Builder(type).setMemorySpace(choices.among<Attribute>(
      {Attribute(), b.getI64IntegerAttr(1),
       gpu::AddressSpaceAttr::get(b.getContext(), gpu::AddressSpace::Global)}));
}

Buffer Generator::castToAnySpace(const Buffer &buffer) {
  const MemRefType type = inAnySpace(buffer.type());
  if (type == buffer.type())
    return buffer;
  const Value view = make<memref::MemorySpaceCastOp>(type, buffer.value);
  return {cast<MemRefValue>(view), buffer.roots};
}

void Generator::castSpace() {
  scope.buffers.push_back(castToAnySpace(anyBuffer()));
}

void Generator::spaceKernel() {
  declareArguments();
  budget = 12;
  if (choices.oneIn(4)) {
    // Without a call, it is the entry point's arguments that differ in space.
    for (Buffer &buffer : scope.buffers)
      buffer.value.setType(inAnySpace(buffer.type()));
    function.setType(
        b.getFunctionType(function.front().getArgumentTypes(), {}));
    statements(2, 7);
    return endFunction();
  }

  Scope inner;
  SmallVector<Value> arguments;
  const Buffer favourite = anyBuffer();
  for (int64_t count = choices.between(2, 3); count > 0; --count) {
    Buffer buffer = choices.oneIn(4) ? anyBuffer() : favourite;
    if (choices.oneIn(4)) {
      Shape shape(buffer.type().getShape());
      shape.back() = choices.between(2, shape.back());
      buffer = window(buffer, shape);
    }
    arguments.push_back(
        inner.buffers.emplace_back(castToAnySpace(buffer)).value);
  }
  llvm::append_range(arguments, scope.scalars);

  func::FuncOp callee;
  {
    const OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointAfter(function);
    callee = make<func::FuncOp>(
        "helper", b.getFunctionType(ValueRange(arguments).getTypes(), {}));
    callee.setPrivate();
    b.setInsertionPointToStart(callee.addEntryBlock());
    for (auto [buffer, value] : llvm::zip(inner.buffers, callee.getArguments()))
      buffer.value = cast<MemRefValue>(Value(value));
    llvm::append_range(inner.scalars,
                       callee.getArguments().drop_front(inner.buffers.size()));
    const llvm::SaveAndRestore outerFunction(function, callee);
    const llvm::SaveAndRestore outerConstants(constants, {});
    const llvm::SaveAndRestore outerScope(scope, inner);
    statements(2, 7);
    endFunction();
  }
  llvm::append_range(scope.scalars,
                     make<func::CallOp>(callee, arguments).getResults());
  endFunction();
}
