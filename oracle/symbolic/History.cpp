#include "oracle/symbolic/History.h"

#include "llvm/ADT/SetVector.h"

using namespace memproof::oracle;

static Operation structural(Op op) { return Operation::on(op, kIndexWidth); }

History::History(Terms &terms, unsigned origin, unsigned granule)
    : t(&terms), granule(granule),
      closed(terms.intern(structural(Op::Origin), {terms.index(origin)})),
      isFresh(origin == 0), mayHoldPoison(origin == 0),
      closedMayHoldPoison(origin == 0) {}

History History::arbitrary(Terms &terms, unsigned id, unsigned granule) {
  History history = initial(terms, kFirstArbitraryId + (2 * id), granule);
  history.mayHoldPoison = history.closedMayHoldPoison = true;
  // It stands for stores anywhere.
  history.highest = int64_t{1} << 60;
  history.lowest = -history.highest;
  return history;
}

std::optional<unsigned> History::initialId(const TermNode &origin) {
  const int64_t number = origin.operands[0].smallValue();
  return number == 0 ? std::nullopt : std::optional<unsigned>(number - 1);
}

Term History::bitsOf(const Cell &cell) {
  const unsigned width = 8 * granule;
  if (cell.whole.width() == width)
    return cell.whole;
  return t->apply(Operation::cast(Op::Extract, cell.whole.width(), width,
                                  width * cell.part),
                  cell.whole, {}, {});
}

/// Offsets are ordered as unsigned keys.
static uint64_t keyOf(int64_t offset) {
  return static_cast<uint64_t>(offset) + (uint64_t{1} << 62);
}

/// Adds the cells at the sorted `offsets` to a Patricia trie, whose shape
/// depends on its keys alone and not on the order in which they came.
Term History::insert(Term into, llvm::ArrayRef<int64_t> offsets) {
  if (offsets.empty())
    return into;
  uint64_t low = keyOf(offsets.front()), high = keyOf(offsets.back());
  uint64_t itsKey = 0;
  const bool isBranch = into && t->is(into, Op::Branch);
  if (into) {
    const auto first =
        static_cast<int64_t>(t->known(t->node(into).operands[0]).value_or(0));
    itsKey = keyOf(first);
    // A branch's key is the middle of its range.
    const uint64_t half = isBranch ? itsKey & -itsKey : 0;
    low = std::min(low, itsKey - half);
    high = std::max(high, itsKey);
  }
  if (low == high) {
    Cell &cell = cells[offsets.front()];
    cell.isDirty = false;
    return t->intern(structural(Op::Cell),
                     {t->index(offsets.front()), bitsOf(cell), cell.poison});
  }

  const unsigned bit = llvm::Log2_64(low ^ high);
  const uint64_t middle = high >> bit << bit;
  Term below, above;
  if (isBranch && itsKey == middle) {
    below = t->node(into).operands[1];
    above = t->node(into).operands[2];
  } else {
    (itsKey < middle ? below : above) = into;
  }
  const size_t count =
      llvm::partition_point(
          offsets, [&](int64_t offset) { return keyOf(offset) < middle; }) -
      offsets.begin();
  below = insert(below, offsets.take_front(count));
  above = insert(above, offsets.drop_front(count));
  return t->intern(structural(Op::Branch),
                   {t->constant(kIndexWidth, middle - keyOf(0)), below, above});
}

void History::forEachCell(
    const Terms &terms, Term trie,
    llvm::function_ref<void(int64_t, Value<Term>)> visit) {
  const auto [key, a, b] = terms.node(trie).operands;
  if (terms.is(trie, Op::Cell)) {
    visit(static_cast<int64_t>(terms.known(key).value_or(0)), {a, b});
    return;
  }
  forEachCell(terms, a, visit);
  forEachCell(terms, b, visit);
}

/// The whole history as a term.
Term History::snapshot() {
  if (cells.empty())
    return closed;
  llvm::sort(dirty);
  trie = insert(trie, dirty);
  dirty.clear();
  return t->intern(structural(Op::Run), {closed, root, trie});
}

Term History::read(Term history, Term from, int64_t offset) {
  if (std::exchange(readHistory, history) != history || readRoot != from)
    reads.shrink_and_clear();
  readRoot = from;
  Term &value = reads[offset];
  if (!value)
    value = t->intern(Operation::cast(Op::Read, kIndexWidth, 8 * granule),
                      {history, t->add(from, t->index(offset))});
  return value;
}

History::Cell History::cellAt(Address<Term> at, int64_t offset) {
  offset += at.offset;
  const bool isInOpenRun = at.root == root;
  if (isInOpenRun)
    if (const auto found = cells.find(offset); found != cells.end())
      return found->second;

  const Term history = isInOpenRun ? closed : snapshot();
  const unsigned width = 8 * granule;
  if (t->is(history, Op::Origin) && !initialId(t->node(history)))
    return {t->constant(width, 0), t->truth(true)};
  return {read(history, at.root, offset),
          (isInOpenRun ? closedMayHoldPoison : mayHoldPoison)
              ? t->intern(Operation::cast(Op::ReadPoison, kIndexWidth, 1),
                          {history, t->add(at.root, t->index(offset))})
              : t->truth(false)};
}

/// The conditions and values of an unknown address into an allocation, if it
/// has only a few. As choices between constant addresses, accesses give the
/// same terms whether or not other buffers share the allocation.
llvm::SmallVector<std::pair<Term, Term>> History::enumerate(Address<Term> at,
                                                            unsigned bytes) {
  constexpr int64_t kMostValues = 32, kMostBytes = 1 << 16;
  if (!isFresh || !at.root.isNode() || !t->simplifies())
    return {};
  const Facts facts = t->facts(at.root);
  const int64_t step = int64_t{1}
                       << std::min<unsigned>(facts.trailingZeros, 16);
  if (facts.low < -kMostBytes || facts.high > kMostBytes || step < bytes ||
      (facts.high - facts.low) / step >= kMostValues)
    return {};
  llvm::SmallVector<std::pair<Term, Term>> cases;
  for (int64_t value = facts.high & -step; value >= facts.low; value -= step)
    cases.emplace_back(t->equal(at.root, t->index(value)),
                       t->index(value + at.offset));
  return cases;
}

Value<Term> History::load(Term address, unsigned bytes) {
  const Address<Term> at = t->split(address);
  if (bytes == granule && (!isFresh || !at.root.isNode())) {
    const Cell cell = cellAt(at, 0);
    return {bitsOf(cell), cell.poison};
  }
  if (const auto cases = enumerate(at, bytes); !cases.empty()) {
    Value<Term> value = load(cases.front().second, bytes);
    for (const auto &[when, constant] : llvm::drop_begin(cases)) {
      const Value<Term> other = load(constant, bytes);
      value = {t->choose(when, other.bits, value.bits),
               t->choose(when, other.poison, value.poison)};
    }
    return value;
  }
  llvm::SmallVector<Cell, 8> parts;
  Term poison = t->truth(false);
  bool isWhole = true;
  for (unsigned offset = 0; offset < bytes; offset += granule) {
    const Cell &cell = parts.emplace_back(cellAt(at, offset));
    poison = t->either(poison, cell.poison);
    isWhole &= cell.whole == parts[0].whole && cell.part * granule == offset;
  }
  if (isWhole && parts[0].whole.width() == 8 * bytes)
    return {parts[0].whole, poison};
  Term bits = bitsOf(parts[0]);
  for (const Cell &cell : llvm::drop_begin(parts))
    bits = t->apply(
        Operation::cast(Op::Concat, bits.width(), bits.width() + (8 * granule)),
        bits, bitsOf(cell), {});
  return {bits, poison};
}

void History::store(Term address, unsigned bytes, Value<Term> value,
                    Term guard) {
  const Address<Term> at = t->split(address);
  if (const auto cases = enumerate(at, bytes); !cases.empty()) {
    for (const auto &[when, constant] : cases)
      if (const Term hits = t->both(guard, when); !t->isFalse(hits))
        store(constant, bytes, value, hits);
    return;
  }
  if (at.root != root) {
    closed = snapshot();
    closedMayHoldPoison = mayHoldPoison;
    root = at.root;
    cells.shrink_and_clear();
    trie = {};
  }
  // A guarded store puts the old value back where it does not happen.
  const bool isGuarded = !t->isTrue(guard);
  if (isGuarded) {
    value = {t->assume(guard, value.bits), t->assume(guard, value.poison)};
    bool wasPoison = true;
    for (unsigned offset = 0; offset < bytes; offset += granule)
      wasPoison &= t->isTrue(cellAt(at, offset).poison);
    if (!wasPoison)
      value.bits = t->choose(guard, value.bits, load(address, bytes).bits);
  }
  for (unsigned offset = 0; offset < bytes; offset += granule) {
    const Term poison =
        isGuarded ? t->choose(guard, value.poison, cellAt(at, offset).poison)
                  : value.poison;
    mayHoldPoison |= !t->isFalse(poison);
    Cell &cell = cells[at.offset + offset];
    if (!cell.isDirty)
      dirty.push_back(at.offset + offset);
    cell = {value.bits, poison, static_cast<uint8_t>(offset / granule), true};
  }

  const Facts facts = t->facts(t->add(at.root, t->index(at.offset)));
  lowest = std::min(lowest, facts.low);
  highest = std::max(highest, std::min(facts.high, INT64_MAX - 8) + 8);
}

/// Where either side has stored since their histories were last equal, unless
/// that is too many places: each costs a pass over all those stores.
std::optional<std::vector<Term>> History::storesSinceParting(History &other) {
  constexpr size_t kMostAddresses = 64;
  llvm::SetVector<Term, std::vector<Term>> addresses;
  // A history is younger than those that it continues.
  for (Term ours = snapshot(), theirs = other.snapshot(); ours != theirs;) {
    Term &later = ours.id() > theirs.id() ? ours : theirs;
    if (t->is(later, Op::Origin))
      return std::nullopt;
    const auto [earlier, base, stored] = t->node(later).operands;
    forEachCell(*t, stored, [&](int64_t offset, Value<Term>) {
      if (addresses.size() <= kMostAddresses)
        addresses.insert(t->add(base, t->index(offset)));
    });
    if (addresses.size() > kMostAddresses)
      return std::nullopt;
    later = earlier;
  }
  return addresses.takeVector();
}

/// An unknown address that can be any granule that either side has stored to.
Term History::probe(const History &other) {
  const int64_t low = std::min(lowest, other.lowest) & -int64_t{granule};
  const uint64_t granules =
      (static_cast<uint64_t>(std::max(highest, other.highest)) - low) / granule;
  const unsigned width = std::max(llvm::bit_width(granules), 1);
  return t->add(t->mul(t->resize(t->variable(width), width, kIndexWidth),
                       t->index(granule)),
                t->index(low));
}

void History::forEachDifference(History &other, unsigned /*granule*/,
                                llvm::function_ref<bool(Term)> visit) {
  if (closed != other.closed ||
      (root != other.root && !cells.empty() && !other.cells.empty())) {
    if (const auto addresses = storesSinceParting(other))
      llvm::find_if(*addresses, visit);
    else
      visit(probe(other));
    return;
  }
  // They differ in one run at most, so cell by cell.
  std::vector<int64_t> offsets;
  for (const auto &[offset, cell] : cells) {
    const auto theirs = other.cells.find(offset);
    if (theirs == other.cells.end() || cell.poison != theirs->second.poison ||
        bitsOf(cell) != bitsOf(theirs->second))
      offsets.push_back(offset);
  }
  for (const auto &[offset, cell] : other.cells)
    if (!cells.contains(offset))
      offsets.push_back(offset);
  llvm::sort(offsets);
  const Term common = cells.empty() ? other.root : root;
  for (const int64_t offset : offsets)
    if (visit(t->add(common, t->index(offset))))
      return;
}
