// Sequential structured control flow.
#include "oracle/import/Importer.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace memproof;
using namespace memproof::oracle;
namespace scf = mlir::scf;

Items Importer::emitIf(Reg condition, mlir::TypeRange types, Arm then,
                       Arm otherwise, uint32_t arms) {
  const Items results = fresh(types);
  const Regs merged = slots(results, types);
  const uint32_t begin = b.emit(Opcode::If, {}, condition, {}, arms);
  b.emitEach(Opcode::Move, merged, slots(then(), types));
  const uint32_t middle = b.emit(Opcode::Else);
  b.setJump(begin, b.label());
  if (otherwise)
    b.emitEach(Opcode::Merge, merged, slots(otherwise(), types));
  b.setJump(middle, b.label());
  b.emit(Opcode::EndIf);
  return results;
}

Items Importer::emitBranch(Reg condition, mlir::TypeRange types, Arm then,
                           Arm otherwise) {
  b.addRepetition(Repetition::Kind::Arm, 1);
  const LoopId second = b.addRepetition(Repetition::Kind::Arm, 1);
  return emitIf(condition, types, then, otherwise,
                static_cast<uint32_t>(second));
}

void Importer::importIf(mlir::Operation *op, Reg condition) {
  const mlir::TypeRange types = op->getResultTypes();
  set(op->getResults(),
      emitBranch(
          condition, types,
          [&] { return importRegion(op->getRegion(0), {}, types); },
          [&] { return importRegion(op->getRegion(1), {}, types); }));
}

LoopId Importer::addRepetition(const Range &range, Repetition::Kind kind) {
  const auto lower = b.known(range.lower), upper = b.known(range.upper),
             step = b.known(range.step);
  b.addLandmark(asSigned(step.value_or(0), range.width));
  if (!lower || !upper || !step || *step == 0)
    return b.addRepetition(kind, std::nullopt, range.upper);
  const Op less = range.isUnsigned ? Op::Ult : Op::Slt;
  if (evaluate(Operation::on(less, range.width), *lower, *upper, 0) == 0)
    return b.addRepetition(kind, 0);
  return b.addRepetition(
      kind, (((*upper - *lower - 1) & maskOf(range.width)) / *step) + 1);
}

void Importer::emitFor(Loop loop, Repetition::Kind kind,
                       llvm::function_ref<Regs(Reg)> body) {
  loop.id = addRepetition(loop.range, kind);
  const Reg counter = loop.range.counter = b.newReg();
  const uint32_t begin =
      b.emitWith(Opcode::For, program.loops, std::move(loop));
  const uint32_t index = program.code[begin].detail;
  const Regs yielded = body(counter);
  program.loops[index].yielded = yielded;
  b.setJump(b.emit(Opcode::ForNext, {}, {}, {}, index), begin + 1);
  b.setJump(begin, b.label());
}

void Importer::importFor(mlir::Operation *op, Range range,
                         mlir::ValueRange initial) {
  const mlir::TypeRange types = op->getResultTypes();
  Items arguments = fresh(types);
  const Items results = fresh(types);
  Loop loop;
  loop.range = range;
  loop.carried = slots(arguments, types);
  loop.results = slots(results, types);
  b.emitEach(Opcode::Move, loop.carried, slots(take(initial, op), types));
  emitFor(std::move(loop), Repetition::Kind::For, [&](Reg counter) {
    // A counter of 64 bits wraps only on inputs that are huge.
    if (range.width < kIndexWidth && b.known(range.step) != 1) {
      const Reg next = b.binary(Op::Add, counter, range.step, range.width);
      b.ambiguousIf(b.binary(range.isUnsigned ? Op::Ult : Op::Slt, next,
                             counter, range.width),
                    Ambiguity::CounterWraps);
    }
    arguments.insert(arguments.begin(), counter);
    return slots(importRegion(op->getRegion(0), arguments, types), types);
  });
  set(op->getResults(), results);
}

Regs Importer::emitLoop(Reg count, const Regs &initial,
                        llvm::function_ref<Regs(Reg, const Regs &)> body,
                        Repetition::Kind kind) {
  if (b.known(count) == 1)
    return body(b.index(0), initial);
  Loop loop;
  loop.range = {{}, b.index(0), count, b.index(1)};
  for (const Reg value : initial) {
    loop.carried.push_back(b.emitValue(Opcode::Move, value));
    loop.results.push_back(b.newReg());
  }
  emitFor(loop, kind, [&](Reg counter) { return body(counter, loop.carried); });
  return loop.results;
}

void Importer::emitLoops(llvm::ArrayRef<Reg> sizes, PointVisitor body,
                         Repetition::Kind kind) {
  Regs point;
  auto nest = [&](auto &self) -> void {
    if (point.size() == sizes.size())
      return body(point);
    emitLoop(
        sizes[point.size()], {},
        [&](Reg counter, const Regs &) {
          point.push_back(counter);
          self(self);
          return Regs{};
        },
        kind);
  };
  nest(nest);
}

void Importer::emitWhile(Loop loop, llvm::function_ref<Reg()> test,
                         llvm::function_ref<Regs()> body) {
  loop.id = b.addRepetition(Repetition::Kind::While, std::nullopt);
  const uint32_t begin =
      b.emitWith(Opcode::While, program.loops, std::move(loop));
  const uint32_t index = program.code[begin].detail;
  const uint32_t exit = b.emit(Opcode::WhileTest, {}, test(), {}, index);
  const Regs yielded = body();
  program.loops[index].yielded = yielded;
  b.setJump(b.emit(Opcode::WhileNext, {}, {}, {}, index), begin + 1);
  b.setJump(begin, b.label());
  b.setJump(exit, b.label());
}

static void importWhile(Importer &importer, scf::WhileOp op) {
  Builder &b = importer.b;
  const mlir::TypeRange carriedTypes = op.getInits().getTypes();
  const mlir::TypeRange types = op.getResultTypes();
  const Items carried = importer.fresh(carriedTypes),
              results = importer.fresh(types);
  Loop loop;
  loop.carried = importer.slots(carried, carriedTypes);
  for (auto [item, type] : llvm::zip(carried, carriedTypes))
    if (!mlir::isa<tile::TokenType>(type))
      loop.decisive.append(importer.slots(item, type));
  b.emitEach(Opcode::Move, loop.carried,
             importer.slots(importer.take(op.getInits(), op), carriedTypes));

  Items passed;
  importer.emitWhile(
      std::move(loop),
      [&] {
        passed = importer.importRegion(op.getBefore(), carried, {});
        const Reg condition = passed.front().scalars.front();
        passed.erase(passed.begin());
        b.emitEach(Opcode::Merge, importer.slots(results, types),
                   importer.slots(passed, types));
        return condition;
      },
      [&] {
        return importer.slots(
            importer.importRegion(op.getAfter(), passed, carriedTypes),
            carriedTypes);
      });
  importer.set(op.getResults(), results);
}

static Items importCases(Importer &importer, scf::IndexSwitchOp op,
                         unsigned first) {
  const mlir::TypeRange types = op.getResultTypes();
  Builder &b = importer.b;
  const Reg value = importer.scalar(op.getArg());
  if (first == op.getNumCases()) {
    b.faultIf(b.isPoison(value), FaultKind::PoisonCondition);
    return importer.importRegion(op.getDefaultRegion(), {}, types);
  }
  b.addLandmark(op.getCases()[first]);
  return importer.emitBranch(
      b.equal(value, b.index(op.getCases()[first])), types,
      [&] {
        return importer.importRegion(op.getCaseRegions()[first], {}, types);
      },
      [&] { return importCases(importer, op, first + 1); });
}

static void importInPlace(Importer &importer, mlir::Operation *op) {
  importer.set(op->getResults(), importer.importRegion(op->getRegion(0), {},
                                                       op->getResultTypes()));
}

void oracle::addControlOps(OpTable &table) {
  table.add<scf::IfOp>([](Importer &importer, scf::IfOp op) {
    importer.importIf(op, importer.scalar(op.getCondition()));
  });
  table.add<scf::ForOp>([](Importer &importer, scf::ForOp op) {
    importer.importFor(op,
                       {{},
                        importer.scalar(mlir::Value(op.getLowerBound())),
                        importer.scalar(mlir::Value(op.getUpperBound())),
                        importer.scalar(mlir::Value(op.getStep())),
                        elementOf(op.getStep().getType()).width,
                        op.getUnsignedCmp()},
                       op.getInitArgs());
  });
  table.add<scf::WhileOp>(importWhile);
  table.add<scf::IndexSwitchOp>([](Importer &importer, scf::IndexSwitchOp op) {
    importer.set(op.getResults(), importCases(importer, op, 0));
  });
  table.add<scf::ExecuteRegionOp>(importInPlace);
  table.add<mlir::memref::AllocaScopeOp>(importInPlace);
  table.addTerminators<scf::YieldOp, scf::ConditionOp,
                       mlir::memref::AllocaScopeReturnOp>();
}
