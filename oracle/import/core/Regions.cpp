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

/// Whether the counter may step past the largest value of its type.
static bool mayWrap(Builder &b, const Range &range) {
  const std::optional<uint64_t> upper = b.known(range.upper),
                                step = b.known(range.step);
  const uint64_t half = maskOf(range.width) / 4;
  return step != 1 && (!upper || !step || *upper > half || *step > half);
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
    if (mayWrap(b, range)) {
      const Reg next = b.binary(Op::Add, counter, range.step, range.width);
      Reg wraps = b.binary(range.isUnsigned ? Op::Ult : Op::Slt, next, counter,
                           range.width);
      // With 64 bits it is an overflow of an index, which a huge input excuses.
      if (range.width == kIndexWidth && !importer.kernel.isTileProgram)
        wraps = b.isPoison(b.overflowIf(
            counter, range.isUnsigned
                         ? wraps
                         : b.binary(Op::SAddOverflows, counter, range.step)));
      b.ambiguousIf(wraps, Ambiguity::CounterWraps);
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
