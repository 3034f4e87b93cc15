#include "oracle/check/Tidy.h"

#include "oracle/check/Tester.h"
#include "oracle/machine/Layout.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

class Tidier {
public:
  Tidier(const Problem &problem, Refutation refutation)
      : problem(problem), signature(problem.contract),
        best(std::move(refutation)) {}

  Refutation run() && {
    options.budget = problem.budget.part(share::kTidying);
    options.maxSteps = std::min(
        options.maxSteps,
        (4 * (best.failure.target->steps +
              (best.failure.source ? best.failure.source->steps : 0))) +
            10'000);
    separate();
    // Smaller scalars can allow smaller shapes, and the other way round.
    for (int round = 0; round < 2; ++round) {
      shrinkScalars();
      shrinkShapes();
    }
    simplifyData();
    return std::move(best);
  }

private:
  static constexpr uint64_t kMostCells = 4096;

  bool isSpent() const {
    constexpr uint64_t kMostSteps = 4'000'000;
    return spent > kMostSteps || options.budget.isSpent();
  }

  bool adopt(Input input) {
    if (isSpent())
      return false;
    Trial trial = replay(problem, input, options);
    spent += trial.steps + 1000;
    if (!trial.failure || trial.failure->kind != best.failure.kind ||
        (trial.failure->restsOnPoison && !best.failure.restsOnPoison))
      return false;
    best = {std::move(input), std::move(*trial.failure)};
    return true;
  }

  /// Tries a new layout, in which each cell keeps its value if it can.
  bool adoptLayout(Input input) {
    const Bytes &old = best.input.spaces[0].contents;
    for (const unsigned index : signature.memRefs()) {
      const ValueType &type = signature.parameters[index].type;
      const Argument<uint64_t> &before = best.input.arguments[index];
      const unsigned bytes = type.element.bytes();
      forEachCell(input.arguments[index], type, kMostCells,
                  [&](llvm::ArrayRef<uint64_t> point, uint64_t address) {
                    input.spaces[0].contents.store(
                        address, bytes,
                        old.load(addressOf(before, type, point), bytes));
                  });
    }
    return adopt(std::move(input));
  }

  /// Moves away each argument that need not overlap anything.
  void separate() {
    for (const unsigned i : signature.memRefs()) {
      if (llvm::none_of(signature.parameters[i].mayOverlap, [&](unsigned j) {
            return overlaps(Concrete::get(), best.input, signature, i, j) != 0;
          }))
        continue;
      Input input = best.input;
      input.arguments[i].address += uint64_t{i + 1} << 53;
      adoptLayout(std::move(input));
    }
  }

  /// Tries values nearer to zero than `value`, nearest first.
  static void shrink(int64_t value, llvm::function_ref<bool(int64_t)> attempt) {
    for (const int64_t small : {0, 1, 2, 3, 4, -1, 5, 6, 7, 8})
      if (small == value || attempt(small))
        return;
    while (llvm::AbsoluteValue(value) > 16 && attempt(value / 2))
      value /= 2;
    // What fails from some size on is shown at that size.
    for (int64_t passing = value / 2; value > 16 && value - passing > 1;) {
      const int64_t middle = passing + ((value - passing) / 2);
      (attempt(middle) ? value : passing) = middle;
    }
  }

  static uint64_t bitsOf(int64_t value, ScalarType type) {
    return type.isFloat() ? fromDouble(type.format, static_cast<double>(value))
                          : value & maskOf(type.width);
  }

  /// Tries `assign` with simple values of `type` in place of `bits`.
  static void shrinkValue(uint64_t bits, ScalarType type,
                          llvm::function_ref<bool(uint64_t)> assign) {
    shrink(type.isFloat() ? 9 : asSigned(bits, type.width), [&](int64_t value) {
      return bitsOf(value, type) == bits || assign(bitsOf(value, type));
    });
  }

  void shrinkScalars() {
    for (auto [index, parameter] : llvm::enumerate(signature.parameters))
      for (size_t lane = 0;
           lane < best.input.arguments[index].scalars.size() && !isSpent();
           ++lane)
        shrinkValue(best.input.arguments[index].scalars[lane],
                    parameter.type.element, [&](uint64_t bits) {
                      Input input = best.input;
                      input.arguments[index].scalars[lane] = bits;
                      return adopt(std::move(input));
                    });
  }

  void shrinkShapes() {
    for (const unsigned index : signature.memRefs()) {
      const ValueType &type = signature.parameters[index].type;
      auto edit = [&](auto change) {
        Input input = best.input;
        change(input, input.arguments[index]);
        return adoptLayout(std::move(input));
      };
      auto current = [&]() -> auto & { return best.input.arguments[index]; };
      if (!type.offset)
        shrink(static_cast<int64_t>(current().offset), [&](int64_t offset) {
          return edit([&](Input &, auto &argument) {
            argument.address +=
                (argument.offset - offset) * type.element.bytes();
            argument.offset = offset;
          });
        });
      for (size_t dim = type.sizes.size(); dim-- > 0;) {
        if (!type.sizes[dim])
          shrink(static_cast<int64_t>(current().sizes[dim]), [&](int64_t size) {
            return size >= 0 && edit([&](Input &input, auto &argument) {
                     argument.sizes[dim] = size;
                     if (type.isDense)
                       setShape(input, signature, index,
                                llvm::to_vector(argument.sizes));
                   });
          });
        if (type.isDense || type.strides[dim])
          continue;
        auto setStride = [&](int64_t stride) {
          return edit(
              [&](Input &, auto &argument) { argument.strides[dim] = stride; });
        };
        if (current().strides[dim] != 1 && !setStride(1))
          shrink(static_cast<int64_t>(current().strides[dim]), setStride);
      }
    }
    // Sizes that have to stay equal only shrink together.
    for (const uint64_t size : {1, 2, 3, 4}) {
      Input input = best.input;
      bool isSmaller = false;
      for (const unsigned index : signature.memRefs()) {
        auto sizes = input.arguments[index].sizes;
        const ValueType &type = signature.parameters[index].type;
        for (auto [fixed, value] : llvm::zip(type.sizes, sizes))
          isSmaller |=
              !fixed && std::exchange(value, std::min(value, size)) > size;
        if (type.isDense)
          setShape(input, signature, index, sizes);
        input.arguments[index].sizes = sizes;
      }
      if (!isSmaller || adoptLayout(std::move(input)))
        return;
    }
  }

  void simplifyData() {
    // These styles draw nothing.
    std::mt19937_64 unused(1); // NOLINT(bugprone-random-generator-seed)
    for (const DataStyle style : {DataStyle::Counting, DataStyle::Zero}) {
      Input input = best.input;
      fillMemory(input, problem, style, unused);
      if (adopt(std::move(input)))
        return;
    }
    constexpr uint64_t kCellsOneByOne = 32;
    for (const unsigned index : signature.memRefs()) {
      const ValueType &type = signature.parameters[index].type;
      const unsigned bytes = type.element.bytes();
      const Argument<uint64_t> argument = best.input.arguments[index];
      forEachCell(argument, type, kCellsOneByOne, [&](auto, uint64_t address) {
        shrinkValue(best.input.spaces[0].contents.load(address, bytes).bits,
                    type.element, [&](uint64_t bits) {
                      Input input = best.input;
                      input.spaces[0].contents.store(address, bytes, {bits, 0});
                      return adopt(std::move(input));
                    });
      });
    }
  }

  const Problem &problem;
  const Signature &signature;
  RunOptions options = problem.runOptions();
  Refutation best;
  uint64_t spent = 0;
};

} // namespace

Refutation oracle::tidy(const Problem &problem, Refutation refutation) {
  return Tidier(problem, std::move(refutation)).run();
}
