// Unknowns are as narrow as the claim allows: the solver pays for every bit.
#include "oracle/symbolic/Unknowns.h"

#include "oracle/machine/Layout.h"

#include "llvm/ADT/IntEqClasses.h"

using namespace memproof::oracle;

namespace {

constexpr unsigned kMostSizeBits = 16;

class Maker {
public:
  Maker(Terms &terms, const Signature &signature, LayoutVisibility visibility,
        bool hasAllSizes)
      : t(terms), signature(signature), visibility(visibility),
        hasAllSizes(hasAllSizes),
        result{{{}, {}, History::initial(terms, kRepliesId, 8)},
               terms.truth(true),
               terms.truth(true),
               {},
               {}} {}

  Unknowns make() && {
    for (const Parameter &parameter : signature.parameters) {
      Argument<Term> &argument = result.inputs.arguments.emplace_back();
      if (parameter.type.isMemRef())
        makeShape(result.inputs.arguments.size() - 1);
      else
        for (size_t lane = 0; lane < parameter.type.lanes(); ++lane)
          argument.scalars.push_back(makeScalar(parameter));
    }
    makeSpaces();
    require(t.negate(breaksContract(t, result.inputs, signature).found));
    return std::move(result);
  }

private:
  void require(Term condition) {
    result.keepsContract = t.both(result.keepsContract, condition);
  }

  void prefer(Term value, int64_t low, int64_t high) {
    result.isSmall =
        t.both(result.isSmall, t.both(t.lessOrEqual(t.index(low), value),
                                      t.lessOrEqual(value, t.index(high))));
  }

  Term unknown(unsigned bits, Op extension, unsigned width = kIndexWidth) {
    return t.resize(t.variable(bits), bits, width, extension);
  }

  Term makeScalar(const Parameter &parameter) {
    const unsigned width = parameter.type.element.width;
    if (!parameter.range)
      return t.variable(width);
    const Term low = t.constant(width, parameter.range->low);
    const uint64_t spread =
        static_cast<uint64_t>(parameter.range->high) - parameter.range->low;
    if (spread == 0)
      return low;
    const Term above = unknown(llvm::bit_width(spread), Op::ZExt, width);
    require(t.negate(t.below(t.constant(width, spread), above, width)));
    return t.binary(Op::Add, above, low, width);
  }

  void lower(std::optional<uint64_t> &bound, unsigned bits) const {
    if (!hasAllSizes)
      bound = std::min(bound.value_or(UINT64_MAX), maskOf(bits));
  }

  void makeShape(unsigned index) {
    auto &arguments = result.inputs.arguments;
    Argument<Term> &argument = arguments[index];
    const Parameter &parameter = signature.parameters[index];
    const ValueType &type = parameter.type;
    // The product of all sizes has to stay within reach.
    unsigned fixedBits = 0, openSizes = 0;
    for (const Extent &size : type.sizes) {
      fixedBits += size ? llvm::Log2_64_Ceil(std::max<int64_t>(*size, 1)) : 0;
      openSizes += !size;
    }
    const unsigned sizeBits =
        hasAllSizes
            ? std::max(llvm::bit_width<uint64_t>(type.mostDynamicCells()), 1)
            : std::clamp((kReachBits - std::min(fixedBits, kReachBits)) /
                             std::max(openSizes, 1U),
                         3U, kMostSizeBits);
    for (const Extent &size : type.sizes) {
      const auto leader = signature.leaders.find(
          {index, static_cast<unsigned>(argument.sizes.size())});
      Term value = size ? t.index(*size) : unknown(sizeBits, Op::ZExt);
      if (!size) {
        lower(result.maxSize, sizeBits);
        if (leader != signature.leaders.end()) {
          value = arguments[leader->second.parameter].sizes[leader->second.dim];
          require(t.lessOrEqual(value, t.index(llvm::maxUIntN(sizeBits))));
        }
        prefer(value, 0, 8);
      }
      argument.sizes.push_back(value);
    }

    if (hasAllSizes && openSizes > 1)
      limitCells(argument, type);
    argument.strides.resize(type.sizes.size());
    Term rowMajor = t.index(1);
    for (size_t dim = type.sizes.size(); dim-- > 0;) {
      if (type.isDense)
        argument.strides[dim] = rowMajor;
      else if (type.strides[dim])
        argument.strides[dim] = t.index(*type.strides[dim]);
      else
        argument.strides[dim] =
            makeStride(type.sizes[dim], argument.sizes[dim], sizeBits);
      rowMajor = t.mul(rowMajor, argument.sizes[dim]);
    }
    argument.offset =
        type.offset ? t.index(*type.offset) : unknown(kReachBits + 1, Op::SExt);
    if (!type.offset)
      prefer(argument.offset, 0, 16);

    const auto open = llvm::count(type.strides, std::nullopt);
    argument.isDelinearized =
        !visibility.usesFlatAddresses && !type.isDense && open != 0 &&
        parameter.mayOverlap.empty() && !parameter.selfOverlap &&
        !llvm::is_contained(type.sizes, std::nullopt) &&
        open + llvm::is_contained(type.strides, 1) == std::ssize(type.strides);
  }

  /// Of factors that are not negative.
  void limitProduct(Term x, Term y, int64_t most) {
    require(t.butNot(t.lessOrEqual(t.mul(x, y), t.index(most)),
                     t.binary(Op::SMulOverflows, x, y)));
  }

  void limitCells(const Argument<Term> &argument, const ValueType &type) {
    Term cells = t.index(1);
    for (auto [fixed, size] : llvm::zip(type.sizes, argument.sizes)) {
      if (fixed)
        continue;
      const Term factor = t.max(size, t.index(1));
      limitProduct(cells, factor, type.mostDynamicCells());
      cells = t.mul(cells, factor);
    }
  }

  Term makeStride(Extent size, Term value, unsigned sizeBits) {
    if (!size && hasAllSizes) {
      const Term stride = unknown(kReachBits + 2, Op::SExt);
      limitProduct(t.max(stride, t.sub(t.index(0), stride)),
                   t.max(t.add(value, t.index(-1)), t.index(1)),
                   int64_t{1} << kReachBits);
      return stride;
    }
    unsigned bits = kReachBits - sizeBits;
    if (!size)
      lower(result.maxStride, bits);
    else
      bits = kReachBits - llvm::Log2_64(std::max<int64_t>(*size - 1, 1));
    const Term stride = unknown(bits + 1, Op::SExt);
    prefer(stride, -64, 64);
    return stride;
  }

  /// Arguments share a space if they are connected by possible overlaps.
  void makeSpaces() {
    const auto memRefs = signature.memRefs();
    llvm::IntEqClasses groups(signature.parameters.size());
    for (const unsigned i : memRefs)
      for (const unsigned j : signature.parameters[i].mayOverlap)
        groups.join(i, j);
    for (const unsigned leader : memRefs) {
      if (groups.findLeader(leader) != leader)
        continue;
      makeSpace(
          llvm::to_vector(llvm::make_filter_range(memRefs, [&](unsigned i) {
            return groups.findLeader(i) == leader;
          })));
    }
  }

  /// Whether the unknown can be the address of the first cell of `member`, and
  /// not its base pointer. Its offset then cancels out of every address.
  bool isPlacedByCells(unsigned member,
                       llvm::ArrayRef<unsigned> members) const {
    const Parameter &parameter = signature.parameters[member];
    return !visibility.observesBases && !parameter.type.offset &&
           parameter.alignment == parameter.type.element.bytes() &&
           llvm::all_of(members, [&](unsigned i) {
             return signature.parameters[i].mayOverlap.size() + 1 ==
                    members.size();
           });
  }

  void makeSpace(llvm::ArrayRef<unsigned> members) {
    auto &arguments = result.inputs.arguments;
    auto alignmentOf = [&](unsigned i) {
      return signature.parameters[i].alignment;
    };
    // Moving all members by the same distance changes only their alignment, so
    // the most aligned one is kept near address 0.
    const unsigned anchor =
        *llvm::max_element(members, [&](unsigned i, unsigned j) {
          return alignmentOf(i) < alignmentOf(j);
        });
    const unsigned period = std::max(alignmentOf(anchor), visibility.alignment);
    // Gaps between arguments can be closed without changing any outcome, so
    // room for all of them side by side is room enough.
    unsigned granule = 8;
    Wide room = 0;
    for (const unsigned i : members) {
      const ValueType &type = signature.parameters[i].type;
      granule = std::min(granule, type.element.bytes());
      Argument<Term> placed = arguments[i];
      if (isPlacedByCells(i, members))
        placed.offset = t.index(0);
      const Span<Term> span = spanOf(t, placed, type);
      room += Wide{t.facts(span.end).high} - t.facts(span.begin).low +
              (Wide{2} * period);
    }
    const unsigned addressBits =
        1 + llvm::bit_width(static_cast<uint64_t>(
                std::min(room, Wide{1} << (kReachBits + 8))));
    const unsigned space = result.inputs.spaces.size();
    result.inputs.spaces.push_back(
        {History::initial(t, space, granule), granule});
    for (const unsigned i : members) {
      const unsigned bits =
          (i == anchor ? llvm::Log2_32(period) : addressBits) -
          llvm::Log2_32(alignmentOf(i));
      Term place = t.index(0);
      if (bits != 0)
        place = unknown(bits, i == anchor ? Op::ZExt : Op::SExt);
      if (isPlacedByCells(i, members))
        place = t.sub(place, arguments[i].offset);
      arguments[i].space = space;
      arguments[i].address = t.mul(place, t.index(alignmentOf(i)));
    }
  }

  Terms &t;
  const Signature &signature;
  LayoutVisibility visibility;
  bool hasAllSizes;
  Unknowns result;
};

} // namespace

Unknowns memproof::oracle::makeUnknowns(Terms &terms,
                                        const Signature &signature,
                                        LayoutVisibility visibility,
                                        bool hasAllSizes) {
  return Maker(terms, signature, visibility, hasAllSizes).make();
}
