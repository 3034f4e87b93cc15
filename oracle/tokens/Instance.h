// The values of a kernel in one arbitrary trip of each loop, as terms.
//
// They are worked out on demand, so a tile costs one lane. Whatever is loaded,
// reduced or carried round a loop is a new unknown.
#pragma once

#include "oracle/symbolic/Terms.h"
#include "oracle/tokens/Outline.h"

#include <map>

namespace memproof::oracle::tokens {

/// The cell of an arbitrary lane of an access.
struct Touch {
  /// What is so if a run that is defined touches it.
  Term happens;
  Term object, base, offset;
  llvm::SmallVector<Term, 2> indices, sizes, strides;
  /// From the base pointer of the object.
  Term byte;
};

class Instance {
public:
  /// With `later`, this is an earlier trip of `carrier`, and shares with that
  /// all values from outside the loop.
  Instance(Terms &terms, const Outline &outline, Instance *later = nullptr,
           const Nest *carrier = nullptr)
      : t(terms), outline(outline), kernel(outline.kernel), later(later),
        carrier(carrier) {}

  Term bitsOf(Reg scalar) { return valueOf(scalar, {}, top).bits; }
  const Touch &touchOf(unsigned access);

private:
  using Lane = llvm::SmallVector<Term, 2>;
  /// `poison` may miss some of the cases in which it is.
  struct Value {
    Term bits, poison;
  };
  /// One point of a Map, or the kernel itself.
  struct Frame {
    const ops::Map *map = nullptr;
    Frame *outer = nullptr;
    Lane point;
    std::map<std::pair<Reg, Lane>, Value> values;
    std::map<std::pair<const ops::Map *, Lane>, std::unique_ptr<Frame>> inner;
  };

  /// A scalar is the same in each lane.
  Value valueOf(Reg value, Lane lane, Frame &from);
  /// Nothing if nothing is known.
  std::optional<Value> evaluate(const Definition &definition, const Lane &lane,
                                Frame &frame);
  std::optional<Value> evaluate(const ops::Simple &op, const Lane &lane,
                                Frame &frame);
  std::optional<Value> select(const Lane &lane, Reg tile, size_t count,
                              llvm::function_ref<Value(size_t)> cellAt);
  Value choose(Value condition, Value a, Value b);
  static Frame &enter(const ops::Map &map, const Lane &point, Frame &outer);
  Term holds(const Fact *facts);
  Term isInside(const Range &range);

  Terms &t;
  const Outline &outline;
  const Kernel &kernel;
  Instance *later;
  const Nest *carrier;
  Frame top;
  unsigned depth = 0;
  llvm::DenseMap<const Fact *, Term> known;
  std::map<unsigned, Touch> touches;
};

} // namespace memproof::oracle::tokens
