// What the generators of launches share. Every thread keeps a running value
// that takes in all that it reads.
#pragma once

#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace memproof::fuzz {

class ThreadGenerator {
protected:
  using Value = mlir::Value;

  explicit ThreadGenerator(Generator &g) : g(g), b(g.b), choices(g.choices) {}

  mlir::Type bufferIn(mlir::gpu::AddressSpace space, int64_t size,
                      mlir::Type element) {
    return mlir::MemRefType::get(
        {size}, element, mlir::MemRefLayoutAttrInterface(),
        mlir::gpu::AddressSpaceAttr::get(b.getContext(), space));
  }

  Value add(Value x, Value y) { return g.make<mlir::arith::AddIOp>(x, y); }
  Value scale(Value x, int64_t by) {
    return g.make<mlir::arith::MulIOp>(x, g.index(by));
  }
  Value wrap(Value x, int64_t size) {
    return g.make<mlir::arith::RemUIOp>(x, g.index(size));
  }
  Value compare(mlir::arith::CmpIPredicate predicate, Value x, int64_t y) {
    return g.make<mlir::arith::CmpIOp>(predicate, x,
                                       g.constant(x.getType(), y));
  }
  Value load(Value memref, Value at) {
    return g.make<mlir::memref::LoadOp>(memref, at);
  }
  void store(Value value, Value memref, Value at) {
    g.make<mlir::memref::StoreOp>(value, memref, at);
  }
  void absorb(Value value) { running = g.combine(running, value); }
  void barrier() { g.make<mlir::gpu::BarrierOp>(); }

  /// Both carry the running value.
  void loop(Value from, Value to, Value step,
            llvm::function_ref<void(Value)> body) {
    auto op = g.make<mlir::scf::ForOp>(from, to, step, running);
    g.inside(op.getBody(), [&] {
      running = op.getRegionIterArg(0);
      body(op.getInductionVar());
      g.make<mlir::scf::YieldOp>(running);
    });
    running = op.getResult(0);
  }
  void guarded(Value condition, llvm::function_ref<void()> body) {
    auto op = g.make<mlir::scf::IfOp>(running.getType(), condition,
                                      /*withElseRegion=*/true);
    g.inside(op.elseBlock(), [&] { g.make<mlir::scf::YieldOp>(running); });
    g.inside(op.thenBlock(), [&] {
      body();
      g.make<mlir::scf::YieldOp>(running);
    });
    running = op.getResult(0);
  }

  Generator &g;
  mlir::OpBuilder &b;
  Choices &choices;
  Value running;
};

} // namespace memproof::fuzz
