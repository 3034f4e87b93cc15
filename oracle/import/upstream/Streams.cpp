#include "oracle/import/upstream/Streams.h"

#include "oracle/import/core/Functions.h"
#include "oracle/import/upstream/Memory.h"
#include "oracle/import/upstream/Upstream.h"

using namespace memproof;
using namespace memproof::oracle;
namespace gpu = mlir::gpu;

void oracle::runInStream(Importer &importer, gpu::AsyncOpInterface op,
                         llvm::function_ref<void()> work) {
  Builder &b = importer.b;
  const Regs dependencies = importer.scalars(op.getAsyncDependencies());
  const mlir::Value result = op.getAsyncToken();
  if (!result && dependencies.empty())
    return work();
  requireProgramOrder(importer, op);
  if (b.forkDepth() != 0)
    return importer.unsupported(
        op, "asynchronous work on a stream, in a launch or a parallel loop");
  const Reg token = b.newToken();
  b.append(ops::Join{token, dependencies});
  if (result)
    return importer.set(result, b.start(Completion::ByToken, work, token));
  b.emit(Opcode::WaitToken, token);
  work();
}

template <typename OpT>
static void addInStream(Registry &registry, void (*work)(Importer &, OpT)) {
  registry.add<OpT>([=](Importer &importer, OpT op) {
    requireProgramOrder(importer, op);
    runInStream(importer, op, [&] { work(importer, op); });
  });
}

void oracle::addStreamOps(Registry &registry) {
  registry.typeRules.emplace_back(convertToken<gpu::AsyncTokenType>);
  addInStream<gpu::WaitOp>(registry, [](Importer &, gpu::WaitOp) {});
  // The runtime has the memory ready when the op returns, token or not.
  addInStream<gpu::AllocOp>(registry, [](Importer &importer, gpu::AllocOp op) {
    importer.set(op.getMemref(),
                 allocate(importer, op, op.getType(), op.getDynamicSizes(),
                          Allocation::Kind::Heap));
  });
  addInStream<gpu::DeallocOp>(registry,
                              [](Importer &importer, gpu::DeallocOp op) {
                                deallocate(importer, op.getMemref());
                              });
  addInStream<gpu::MemcpyOp>(
      registry, [](Importer &importer, gpu::MemcpyOp op) {
        importer.b.copy(importer.view(op.getSrc()), importer.view(op.getDst()));
      });
  addInStream<gpu::MemsetOp>(registry, [](Importer &importer,
                                          gpu::MemsetOp op) {
    Builder &b = importer.b;
    const View to = importer.view(op.getDst());
    b.faultIf(b.isPoison(to.object), FaultKind::PoisonAddress);
    b.loops(to.sizes, [&](Point point) {
      b.store(b.cell(to, point), importer.scalar(mlir::Value(op.getValue())));
    });
  });
}
