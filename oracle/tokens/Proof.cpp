#include "oracle/tokens/Proof.h"

#include "oracle/tiles/Questions.h"
#include "oracle/tokens/Flow.h"
#include "oracle/tokens/Instance.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tokens;

namespace {

class Prover {
public:
  Prover(const Problem &problem, const Outline &outline, uint64_t &queries)
      : problem(problem), contract(problem.contract), outline(outline),
        kernel(outline.kernel), questions(t, problem, queries),
        present(t, outline),
        isWatched(llvm::any_of(outline.accesses, [](const Access &access) {
          return access.atomic &&
                 (access.atomic->acquires || access.atomic->releases ||
                  access.atomic->isResultUsed);
        })) {}

  Proof prove(const Flow &flow) && {
    constexpr unsigned kMostSuspectPairs = 4;
    unsigned failures = 0;
    for (const Pair &pair : flow.unordered) {
      const bool areAtomics = outline.accesses[pair.earlier].atomic &&
                              outline.accesses[pair.later].atomic;
      if (failures >= kMostSuspectPairs &&
          (!areAtomics || proof.needsOtherThreads))
        continue;
      const Term need = needsOrder(pair);
      if (isImpossible(need))
        continue;
      if (!proof.obstacle)
        proof.obstacle = {placeOf(pair.later),
                          "this access, which may have to wait for " +
                              describeEarlier(pair) + ", and may not"};
      proof.needsOtherThreads |= areAtomics && isWatched;
      if (failures++ < kMostSuspectPairs)
        addSuspects(pair, need);
    }
    if (!proof.obstacle)
      findSpareEdges(flow.edges);
    return std::move(proof);
  }

private:
  const Location &placeOf(unsigned access) const {
    return problem.target[outline.accesses[access].location];
  }

  std::string describeEarlier(const Pair &pair) const {
    const Access &access = outline.accesses[pair.earlier];
    return llvm::formatv("the {0} on line {1}{2}",
                         access.atomic   ? "atomic"
                         : access.writes ? "store"
                                         : "load",
                         placeOf(pair.earlier).line,
                         pair.carrier ? " of an earlier trip" : "");
  }

  Instance &earlierIn(const Pair &pair) {
    if (!pair.carrier)
      return present;
    return pasts.try_emplace(pair.carrier, t, outline, &present, pair.carrier)
        .first->second;
  }

  bool isImpossible(Term need) {
    return t.isFalse(need) ||
           (!problem.budget.isSpent() &&
            questions.isImpossible("tokens", t.both(need, isInput())));
  }

  /// Some of what the contract says.
  Term isInput() {
    Term all = t.truth(true);
    for (auto [parameter, own] :
         llvm::zip(contract.parameters, kernel.parameters)) {
      if (own.view)
        for (const Reg size : own.view->sizes)
          all = t.both(all, t.below(present.bitsOf(size),
                                    t.index(int64_t{1} << kReachBits)));
      if (!parameter.range || own.scalars.empty())
        continue;
      const Term value = wordOf(own.scalars.front());
      all = t.both(
          all, t.both(t.lessOrEqual(t.index(parameter.range->low), value),
                      t.lessOrEqual(value, t.index(parameter.range->high))));
    }
    return all;
  }

  Term wordOf(Reg scalar) {
    const Term bits = present.bitsOf(scalar);
    return t.resize(bits, bits.width(), kIndexWidth, Op::SExt);
  }

  /// Whether different indices of the view are different cells, as they are in
  /// the layout of an argument.
  bool hasDistinctCells(const Touch &touch) {
    const std::optional<uint64_t> object = t.known(touch.object);
    if (!object || *object >= kernel.parameters.size() ||
        contract.parameters[*object].selfOverlap)
      return false;
    const std::optional<View> &own = kernel.parameters[*object].view;
    auto isSame = [&](Reg ours, Term theirs) {
      return present.bitsOf(ours) == theirs;
    };
    return own && std::ranges::equal(own->strides, touch.strides, isSame) &&
           std::ranges::equal(own->sizes, touch.sizes, isSame);
  }

  /// Of two touches of one object.
  Term shareByte(const Touch &a, const Touch &b, const Pair &pair) {
    const unsigned first = outline.accesses[pair.earlier]
                               .cell->view.element.bytes(),
                   second =
                       outline.accesses[pair.later].cell->view.element.bytes();
    if (a.base == b.base && a.offset == b.offset && first == second &&
        hasDistinctCells(a) && hasDistinctCells(b) &&
        first == contract.parameters[t.known(a.object).value_or(0)]
                     .type.element.bytes()) {
      Term same = t.truth(true);
      for (auto [x, y] : llvm::zip(a.indices, b.indices))
        same = t.both(same, t.equal(x, y));
      return same;
    }
    return t.below(t.add(t.sub(a.byte, b.byte), t.index(first - 1)),
                   t.index(first + second - 1));
  }

  Term mayOverlap(Term a, Term b) {
    Term some = t.truth(false);
    for (const unsigned i : contract.memRefs())
      if (const Term isFirst = t.equal(a, t.index(i)); !t.isFalse(isFirst))
        for (const unsigned j : contract.parameters[i].mayOverlap)
          some = t.either(some, t.both(isFirst, t.equal(b, t.index(j))));
    return some;
  }

  /// Whether they leave the same in a cell in either order, and are no wiser.
  static bool areOrderFree(const Access &a, const Access &b) {
    auto isOblivious = [](const Atomic *atomic) {
      return atomic && atomic->isOrderFree && !atomic->isResultUsed;
    };
    return isOblivious(a.atomic) && isOblivious(b.atomic) &&
           a.atomic->op == b.atomic->op &&
           a.cell->view.element == b.cell->view.element;
  }

  /// Whether their order makes no difference even on one cell.
  bool commute(const Access &a, const Access &b) const {
    return (!a.writes && !b.writes) || (!isWatched && areOrderFree(a, b));
  }

  Term needsOrder(const Pair &pair) {
    const Access &first = outline.accesses[pair.earlier],
                 &second = outline.accesses[pair.later];
    const bool isFenced = (first.atomic && first.atomic->acquires) ||
                          (second.atomic && second.atomic->releases);
    if (!isFenced && commute(first, second))
      return t.truth(false);
    Instance &past = earlierIn(pair);
    const Touch &a = past.touchOf(pair.earlier),
                &b = present.touchOf(pair.later);
    Term need = t.truth(true);
    if (!isFenced) {
      const Term isSame = t.equal(a.object, b.object);
      need = t.either(t.isFalse(isSame) ? isSame
                                        : t.both(isSame, shareByte(a, b, pair)),
                      mayOverlap(a.object, b.object));
    }
    if (const Range *range = pair.carrier ? pair.carrier->range : nullptr)
      need =
          t.both(need, t.binary(range->isUnsigned ? Op::Ult : Op::Slt,
                                past.bitsOf(range->counter),
                                present.bitsOf(range->counter), range->width));
    return t.both(need, t.both(a.happens, b.happens));
  }

  /// An input whose arrays have so many tiles along each open dimension.
  Input inputOf(uint64_t tiles) const {
    constexpr uint64_t kLeastTile = 4;
    Input input = blankInput(contract);
    for (const unsigned index : contract.memRefs()) {
      const Parameter &parameter = contract.parameters[index];
      llvm::SmallVector<uint64_t> sizes(parameter.tileSizes.begin(),
                                        parameter.tileSizes.end());
      sizes.resize(parameter.type.sizes.size(), kLeastTile);
      for (uint64_t &size : sizes)
        size = llvm::alignTo(size * tiles, parameter.multipleOf);
      setShape(input, contract, index, sizes);
    }
    placeApart(input, contract);
    return input;
  }

  /// That the arrays are those of `input`, and the integers up to `most`. Adds
  /// the integers to `observed`.
  Term isLike(const Input &input, int64_t most, std::vector<Term> &observed) {
    Term all = t.truth(true);
    auto fix = [&](llvm::ArrayRef<Reg> values,
                   llvm::ArrayRef<uint64_t> numbers) {
      for (auto [value, number] : llvm::zip(values, numbers))
        all = t.both(all, t.equal(present.bitsOf(value),
                                  t.constant(kIndexWidth, number)));
    };
    for (auto [parameter, own, given] :
         llvm::zip(contract.parameters, kernel.parameters, input.arguments))
      if (own.view) {
        fix(own.view->sizes, given.sizes);
        fix(own.view->strides, given.strides);
        fix(own.view->offset, given.offset);
      } else if (isInteger(parameter)) {
        observed.push_back(present.bitsOf(own.scalars.front()));
        const Term value = wordOf(own.scalars.front());
        all = t.both(all, t.below(t.add(value, t.index(1)),
                                  t.index((most * parameter.multipleOf) + 2)));
      }
    return all;
  }

  static bool isInteger(const Parameter &parameter) {
    return parameter.type.kind == ValueType::Kind::Scalar &&
           !parameter.type.element.isFloat();
  }

  /// The solver picks the integers, and the lanes that are to meet. Arrays that
  /// are much larger than those need keep the other accesses defined.
  void addSuspects(const Pair &pair, Term need) {
    const Touch &a = earlierIn(pair).touchOf(pair.earlier),
                &b = present.touchOf(pair.later);
    int64_t alignment = 1;
    for (const Parameter &parameter : contract.parameters)
      if (!parameter.mayOverlap.empty())
        alignment = std::max<int64_t>(alignment, parameter.alignment);
    const Term distance = t.sub(a.byte, b.byte);
    need = t.both(
        t.both(need, isInput()),
        t.either(t.equal(a.object, b.object),
                 t.equal(t.binary(Op::And, distance, t.index(alignment - 1)),
                         t.index(0))));
    unsigned found = 0;
    for (const auto &[tiles, most] :
         {std::pair(3, 2), std::pair(16, 4), std::pair(256, 64),
          std::pair(8192, 4096)}) {
      if (found == 2 || problem.budget.isSpent())
        return;
      Input input = inputOf(tiles);
      std::vector<Term> observed{a.object, b.object, distance};
      const Term condition = t.both(need, isLike(input, most, observed));
      const Answer answer = questions.ask("tokens-input", condition, observed);
      if (answer.kind != Answer::Kind::Possible)
        continue;
      ++found;
      auto next = answer.values.begin() + 3;
      for (auto [parameter, given] :
           llvm::zip(contract.parameters, input.arguments))
        if (isInteger(parameter))
          given.scalars.front() = *next++;
      const uint64_t first = answer.values[0], second = answer.values[1];
      if (std::max(first, second) < contract.parameters.size() &&
          contract.mayOverlap(first, second))
        input.arguments[second].address =
            input.arguments[first].address + answer.values[2];
      if (keepsContract(input, contract))
        proof.suspects.push_back(std::move(input));
    }
  }

  void findSpareEdges(llvm::ArrayRef<Pair> edges) {
    Problem brief = problem;
    brief.budget = problem.budget.partOfRest(share::kSpareEdges);
    uint64_t queries = 0;
    tiles::Questions own(t, brief, queries);
    for (const Pair &pair : edges)
      if (const Term need = needsOrder(pair);
          t.isFalse(need) ||
          (!brief.budget.isSpent() &&
           own.isImpossible("spare-edge", t.both(need, isInput()))))
        proof.spareEdges.push_back(
            {placeOf(pair.later), "this access waits for " +
                                      describeEarlier(pair) +
                                      ", though the two need no order"});
  }

  const Problem &problem;
  const Signature &contract;
  const Outline &outline;
  const Kernel &kernel;
  Terms t;
  tiles::Questions questions;
  Instance present;
  std::map<const Nest *, Instance> pasts;
  /// Some atomic may tell in which order two others have run.
  const bool isWatched;
  Proof proof;
};

} // namespace

Proof tokens::prove(const Problem &problem, uint64_t &queries) {
  const Outline outline(problem.target);
  Flow flow;
  flow.obstacle = outline.obstacle;
  if (!flow.obstacle)
    flow = followTokens(outline, problem.budget);
  if (flow.obstacle) {
    Proof refusal;
    refusal.obstacle = {problem.target[flow.obstacle->location],
                        flow.obstacle->reason};
    return refusal;
  }
  return Prover(problem, outline, queries).prove(flow);
}
