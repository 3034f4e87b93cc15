// What the generators of launches share. Every thread keeps a running value
// that takes in all that it reads.
#pragma once

#include "fuzz/generator/Scalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace memproof::fuzz {

class ThreadGenerator : protected Emitter {
protected:
  ThreadGenerator(KernelBuilder &kernel, Scalars &scalars)
      : Emitter(kernel), scalars(scalars) {}

  mlir::Type bufferIn(mlir::gpu::AddressSpace space, int64_t size,
                      mlir::Type element) {
    return mlir::MemRefType::get(
        {size}, element, mlir::MemRefLayoutAttrInterface(),
        mlir::gpu::AddressSpaceAttr::get(b.getContext(), space));
  }

  Value add(Value x, Value y) { return make<mlir::arith::AddIOp>(x, y); }
  Value scale(Value x, int64_t by) {
    return make<mlir::arith::MulIOp>(x, index(by));
  }
  Value wrap(Value x, int64_t size) {
    return make<mlir::arith::RemUIOp>(x, index(size));
  }
  Value compare(mlir::arith::CmpIPredicate predicate, Value x, int64_t y) {
    return make<mlir::arith::CmpIOp>(predicate, x,
                                     kernel.constant(x.getType(), y));
  }
  Value load(Value memref, Value at) {
    return make<mlir::memref::LoadOp>(memref, at);
  }
  void store(Value value, Value memref, Value at) {
    make<mlir::memref::StoreOp>(value, memref, at);
  }
  void absorb(Value value) { running = scalars.combine(running, value); }
  void barrier() { make<mlir::gpu::BarrierOp>(); }

  /// Both carry the running value.
  void loop(Value from, Value to, Value step,
            llvm::function_ref<void(Value)> body) {
    auto op = make<mlir::scf::ForOp>(from, to, step, running);
    kernel.inside(op.getBody(), [&] {
      running = op.getRegionIterArg(0);
      body(op.getInductionVar());
      make<mlir::scf::YieldOp>(running);
    });
    running = op.getResult(0);
  }
  void guarded(Value condition, llvm::function_ref<void()> body) {
    auto op = make<mlir::scf::IfOp>(running.getType(), condition,
                                    /*withElseRegion=*/true);
    kernel.inside(op.elseBlock(), [&] { make<mlir::scf::YieldOp>(running); });
    kernel.inside(op.thenBlock(), [&] {
      body();
      make<mlir::scf::YieldOp>(running);
    });
    running = op.getResult(0);
  }

  Scalars &scalars;
  Value running;
};

} // namespace memproof::fuzz
