// When one outcome fails to refine another, in either value domain.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/machine/Layout.h"
#include "oracle/program/Floats.h"

namespace memproof::oracle {

/// One way in which two outcomes differ. It is only filled in concrete runs.
struct Difference {
  enum class What : uint8_t {
    Cell,
    Shape,
    Freshness,
    Memory,
    CallCount,
    Callee,
    Sharing,
    Constancy,
    Leaks
  };

  What what = What::Cell;
  /// The result, or the argument of `call`.
  unsigned operand = 0;
  struct Call {
    uint64_t number = 0;
    LocationId source{}, target{};
  };
  std::optional<Call> call;
  llvm::SmallVector<uint64_t, 4> indices;
  ScalarType element;
  Value<uint64_t> source, target;
  /// Of Memory.
  uint64_t address = 0;
  /// Of a returned Cell: where the target holds it.
  std::optional<ByteRef> place;
};

/// Which differences count.
enum class Mismatch : uint8_t { Any, OtherBits, Poison };

template <typename D>
class Refinement {
  using Word = typename D::Word;
  using What = Difference::What;

public:
  Refinement(D &d, const Problem &problem, const Inputs<D> &inputs,
             Mismatch counted = Mismatch::Any)
      : d(d), signature(problem.contract), inputs(inputs), counted(counted),
        sourceComputes(problem.source && problem.source->computesFloats),
        targetComputes(problem.target.computesFloats) {}

  /// The condition under which `target` is not what `source` allows.
  Word fails(Outcome<D> &source, Outcome<D> &target) {
    result = d.truth(false);
    compareCalls(source, target);
    context = {};
    for (size_t i = 0; i < source.results.size(); ++i) {
      context.operand = i;
      compare(source.results[i], target.results[i], d.truth(true));
      compareFreshness(source.results, target.results, i);
    }
    for (unsigned space = 0; space < inputs.spaces.size(); ++space)
      compareMemory(space, source.memory[space], target.memory[space]);
    note(ifBitsCount(d.less(source.leaks, target.leaks)), What::Leaks,
         {source.leaks, {}}, {target.leaks, {}});
    return result;
  }

  /// The first difference that surely holds.
  const Difference &difference() const { return first; }

private:
  bool note(Word when, What what, Value<Word> source = {},
            Value<Word> target = {}) {
    if constexpr (!D::kSymbolic)
      if (when != 0 && result == 0) {
        first = context;
        first.what = what;
        first.source = source;
        first.target = target;
      }
    result = d.either(result, when);
    return d.isTrue(result);
  }

  Word ifBitsCount(Word when) {
    return counted == Mismatch::Poison ? d.truth(false) : when;
  }

  Word areMatchingNaNs(Word a, Word b, FloatFormat format) {
    auto matches = [&](bool computes, Word own, Word other) {
      return computes ? d.both(d.isComputed(own, format),
                               d.both(d.isComputedNaN(own, format),
                                      d.isNaN(other, format)))
                      : d.truth(false);
    };
    return d.either(matches(sourceComputes, a, b),
                    matches(targetComputes, b, a));
  }

  Word mismatch(Value<Word> source, Value<Word> target, unsigned width,
                llvm::function_ref<Word()> isExcused) {
    const Word isDefined = d.negate(source.poison);
    Word differs = d.differ(d.assume(isDefined, source.bits),
                            d.assume(isDefined, target.bits), width);
    if (!d.isFalse(differs))
      differs = ifBitsCount(d.butNot(differs, isExcused()));
    if (counted == Mismatch::OtherBits)
      return d.both(isDefined, d.butNot(differs, target.poison));
    return d.both(isDefined, d.either(target.poison, differs));
  }

  Word mismatch(Value<Word> source, Value<Word> target, ScalarType type) {
    return mismatch(source, target, type.width, [&] {
      return type.isFloat()
                 ? areMatchingNaNs(source.bits, target.bits, type.format)
                 : d.truth(false);
    });
  }

  void compare(const Snapshot<Word> &source, const Snapshot<Word> &target,
               Word when) {
    context.element = {kIndexWidth, FloatFormat::None, true};
    for (auto [dim, a, b] : llvm::enumerate(source.sizes, target.sizes)) {
      context.indices = {dim};
      note(d.both(when, mismatch(a, b, context.element)), What::Shape, a, b);
    }
    // A cell that the target lacks shows as a shape, or lies beyond its cut.
    context.element = source.element;
    auto theirs = target.cells.begin();
    for (const auto &cell : source.cells) {
      while (theirs != target.cells.end() && theirs->indices < cell.indices)
        ++theirs;
      if (theirs == target.cells.end() || theirs->indices != cell.indices)
        continue;
      context.indices = cell.indices;
      context.place = theirs->place;
      if (note(d.both(d.both(when, cell.exists),
                      mismatch(cell.value, theirs->value, source.element)),
               What::Cell, cell.value, theirs->value))
        return;
    }
  }

  void compareFreshness(llvm::ArrayRef<Snapshot<Word>> source,
                        llvm::ArrayRef<Snapshot<Word>> target, size_t i) {
    Word isShared = d.negate(target[i].isFresh);
    for (size_t j = 0; j < source.size(); ++j)
      isShared = d.either(isShared,
                          d.both(d.differ(source[i].object, source[j].object),
                                 d.equal(target[i].object, target[j].object)));
    note(ifBitsCount(d.both(source[i].isFresh, isShared)), What::Freshness);
  }

  static bool isSameCall(const ExternalCall &a, const ExternalCall &b) {
    auto isAlike = [](const Operand &x, const Operand &y) {
      return x.type.kind == y.type.kind && x.type.element == y.type.element &&
             x.type.sizes.size() == y.type.sizes.size() &&
             x.scalars.size() == y.scalars.size();
    };
    return a.callee == b.callee &&
           std::ranges::equal(a.arguments, b.arguments, isAlike) &&
           std::ranges::equal(a.results, b.results, isAlike);
  }

  void compareCalls(const Outcome<D> &source, const Outcome<D> &target) {
    for (auto [index, ours] : llvm::enumerate(source.calls)) {
      llvm::ArrayRef<CallRecord<Word>> candidates = target.calls;
      if (!D::kSymbolic)
        candidates = candidates.drop_front(std::min(index, candidates.size()))
                         .take_front(1);
      for (const CallRecord<Word> &theirs : candidates) {
        const Word when = d.both(d.both(ours.when, theirs.when),
                                 d.equal(ours.number, theirs.number));
        if (d.isFalse(when))
          continue;
        context.call = {index, ours.location, theirs.location};
        if (!isSameCall(*ours.call, *theirs.call)) {
          note(ifBitsCount(when), What::Callee);
          continue;
        }
        for (size_t i = 0; i < ours.arguments.size(); ++i) {
          context.operand = i;
          compare(ours.arguments[i], theirs.arguments[i], when);
          note(ifBitsCount(d.both(
                   when, d.butNot(ours.isWritable[i], theirs.isWritable[i]))),
               What::Constancy);
          for (auto [earlier, a, b] :
               llvm::enumerate(ours.meets[i], theirs.meets[i])) {
            context.indices = {earlier};
            note(ifBitsCount(d.both(when, d.differ(a, b, 1))), What::Sharing,
                 {a, {}}, {b, {}});
          }
        }
      }
    }
    context = {};
    note(ifBitsCount(d.differ(source.callCount, target.callCount)),
         What::CallCount, {source.callCount, {}}, {target.callCount, {}});
  }

  void compareMemory(unsigned space, typename D::Storage &source,
                     typename D::Storage &target) {
    llvm::SmallVector<FloatFormat> formats;
    for (const unsigned i : signature.memRefs())
      if (const ScalarType type = signature.parameters[i].type.element;
          type.isFloat() && inputs.arguments[i].space == space &&
          !llvm::is_contained(formats, type.format))
        formats.push_back(type.format);

    // Among terms each has a space of its own.
    llvm::SmallVector<Span<Word>> scratch;
    for (auto [parameter, argument] :
         llvm::zip(signature.parameters, inputs.arguments)) {
      if (!parameter.isScratch || argument.space != space)
        continue;
      if (D::kSymbolic)
        return;
      const Span<Word> span = spanOf(d, argument, parameter.type);
      scratch.push_back({d.add(argument.address, span.begin),
                         d.add(argument.address, span.end)});
    }

    const unsigned granule = inputs.spaces[space].granule;
    context = {};
    source.forEachDifference(target, granule, [&](Word address) {
      if (llvm::any_of(scratch, [&](const Span<Word> &span) {
            return span.begin <= address && address < span.end;
          }))
        return false;
      auto isInsideNaN = [&] {
        Word excused = d.truth(false);
        for (const FloatFormat format : formats) {
          const unsigned bytes = widthOf(format) / 8;
          const Word start =
              bytes == granule
                  ? address
                  : d.binary(Op::And, address, d.index(-int64_t{bytes}));
          excused = d.either(
              excused, areMatchingNaNs(source.load(start, bytes).bits,
                                       target.load(start, bytes).bits, format));
        }
        return excused;
      };
      context.address = d.known(address).value_or(0);
      return note(mismatch(source.load(address, granule),
                           target.load(address, granule), 8 * granule,
                           isInsideNaN),
                  What::Memory);
    });
  }

  D &d;
  const Signature &signature;
  const Inputs<D> &inputs;
  Mismatch counted;
  /// Otherwise the bits of a computed NaN are there by chance.
  bool sourceComputes, targetComputes;

  Word result{};
  Difference context, first;
};

} // namespace memproof::oracle
