#include "oracle/import/core/Regions.h"

using namespace memproof;
using namespace memproof::oracle;

Items oracle::emitBranch(Importer &importer, Reg condition,
                         mlir::TypeRange types, Arm then, Arm otherwise,
                         bool isInText) {
  Builder &b = importer.b;
  auto build = [&](Arm arm) {
    return b.region({}, [&] { return importer.slots(arm(), types); });
  };
  ops::If op{{}, condition, build(then), build(otherwise), isInText};
  const Items results = importer.fresh(types);
  op.results = importer.slots(results, types);
  b.append(std::move(op));
  return results;
}

void oracle::importIf(Importer &importer, mlir::Operation *op, Reg condition) {
  const mlir::TypeRange types = op->getResultTypes();
  importer.set(
      op->getResults(),
      emitBranch(
          importer, condition, types,
          [&] { return importer.importRegion(op->getRegion(0), {}, types); },
          [&] { return importer.importRegion(op->getRegion(1), {}, types); }));
}

void oracle::importFor(Importer &importer, mlir::Operation *op, Range range,
                       mlir::ValueRange initial) {
  Builder &b = importer.b;
  const mlir::TypeRange types = op->getResultTypes();
  Items arguments = importer.fresh(types);
  const Items results = importer.fresh(types);
  b.addLandmark(asSigned(b.known(range.step).value_or(0), range.width));
  const Reg counter = range.counter = b.newScalar(range.width);
  auto body = [&] {
    // A counter of 64 bits wraps only on inputs that are huge.
    if (range.width < kIndexWidth && b.known(range.step) != 1) {
      const Reg next = b.binary(Op::Add, counter, range.step, range.width);
      b.ambiguousIf(b.binary(range.isUnsigned ? Op::Ult : Op::Slt, next,
                             counter, range.width),
                    Ambiguity::CounterWraps);
    }
    arguments.insert(arguments.begin(), counter);
    return importer.slots(
        importer.importRegion(op->getRegion(0), arguments, types), types);
  };
  b.append(ops::For{importer.slots(results, types), range,
                    importer.slots(importer.passOn(initial), types),
                    b.region(importer.slots(arguments, types), body),
                    Repetition::Kind::For});
  importer.set(op->getResults(), results);
}
