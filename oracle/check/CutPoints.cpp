#include "oracle/check/CutPoints.h"

#include "oracle/machine/Unset.h"

using namespace memproof::oracle;
using Kind = Slot::Kind;

static uint32_t indexOf(Reg reg) { return static_cast<uint32_t>(reg); }

bool CutPoint::has(const Slot &slot) const {
  return slot.index <
         (slot.kind == Kind::Carried ? carried.size() : spaces.size());
}

Value<Term> CutPoint::valueOf(Terms &terms, const Slot &slot) {
  if (slot.kind == Kind::Carried)
    return carried[slot.index];
  History &space = spaces[slot.index];
  const Term address = terms.index(slot.offset);
  const auto masks = unsetBits.find(slot.index);
  return masks == unsetBits.end()
             ? space.load(address, slot.bytes)
             : loadUnsetBits(terms, space, masks->second, address, slot.bytes,
                             space.granuleBytes());
}

/// Adds the registers to which those of `regs` are handed on.
static void spread(const Program &program, llvm::BitVector &regs) {
  for (size_t before = 0;
       std::exchange(before, regs.count()) != regs.count();) {
    auto flow = [&](llvm::ArrayRef<Reg> from, llvm::ArrayRef<Reg> to) {
      for (auto [x, y] : llvm::zip(from, to))
        if (regs[indexOf(x)] && y != Reg{})
          regs.set(indexOf(y));
    };
    for (const Instruction &each : program.code)
      if (each.code == Opcode::Select)
        flow({each.b, each.c}, {each.dst, each.dst});
      else if (llvm::is_contained({Opcode::Move, Opcode::Merge, Opcode::Refine,
                                   Opcode::PoisonIf, Opcode::Inherit},
                                  each.code))
        flow(each.a, each.dst);
    for (const Loop &loop : program.loops) {
      flow(loop.yielded, loop.carried);
      flow(loop.carried, loop.results);
    }
    for (const ParallelRegion &region : program.parallels)
      flow(region.contributed, region.incoming);
  }
}

CutPoints::CutPoints(const Program &program, unsigned trips,
                     const CutPoints *leader)
    : trips(trips), leader(leader), names(program.registerCount),
      tokens(program.registerCount) {
  for (const Operand &parameter : program.parameters)
    if (parameter.view)
      names.set(indexOf(parameter.view->object));
  for (const ConstantGlobal &global : program.constantGlobals)
    names.set(indexOf(global.object));
  for (const Allocation &allocation : program.allocations)
    names.set(indexOf(allocation.object));
  for (const Instruction &each : program.code)
    if (each.code == Opcode::Distinguish)
      for (const Reg name : program.operandLists[each.detail])
        names.set(indexOf(name));
    else if ((each.code == Opcode::EndAccess || each.code == Opcode::Join) &&
             each.dst != Reg{})
      tokens.set(indexOf(each.dst));
  spread(program, names);
  spread(program, tokens);
}

void CutPoints::restart() {
  points.clear();
  changed.clear();
  open.clear();
  losesOrder = Term::truth(false);
  obstacle.reset();
  hasNewObjects = false;
  histories = 0;
}

bool CutPoints::enter(const Loop &loop) {
  if (!loops.contains(loop.id))
    return false;
  open.push_back({&loop, static_cast<unsigned>(changed.size())});
  changed.emplace_back();
  plans.resize(std::max(plans.size(), changed.size()));
  objects.resize(plans.size());
  return true;
}

void CutPoints::noteTrip(const Run<Terms> &run, Term guard) {
  // The test of a `while` may have loops of its own.
  const bool isLast = open.back().cuts > trips;
  CutPoint &point = points[open.back().point];
  point.runs = guard;
  point.outsideAtTrip = run.outcome.outside;
  if (isLast)
    open.pop_back();
}

void CutPoints::noteStore(unsigned space, Term address, unsigned bytes) {
  constexpr int64_t kMostCells = 64;
  for (const Open &loop : open) {
    if (space >= loop.spaces)
      continue;
    std::set<Slot> &slots = changed[loop.number];
    const Facts facts = t->facts(address);
    const int64_t size = bytes;
    if (space < sharedSpaces || facts.low < 0 ||
        facts.high - facts.low >= kMostCells * size) {
      slots.insert({Kind::Space, space});
      continue;
    }
    // Each store is aligned to its size.
    for (int64_t at = facts.low & -size; at <= facts.high; at += size)
      slots.insert({Kind::Cell, space, at, bytes});
  }
}

static std::vector<Term> livesOf(Memory<Terms> &memory, size_t count) {
  std::vector<Term> lives;
  lives.reserve(count);
  for (uint32_t id = 0; id < count; ++id)
    lives.push_back(memory[ObjectId(id)].isLive);
  return lives;
}

void CutPoints::endTrip(State state, Open &loop) {
  const Outcome<Terms> &outcome = state.run.outcome;
  const CutPoint &began = points[loop.point];
  if (livesOf(state.memory, loop.lives.size()) != loop.lives)
    obstacle = "a loop that frees what it has not allocated";
  if (outcome.calls.size() != loop.calls)
    obstacle = "an external call in a loop";
  // What follows a trip that aborts need not be defined for any state.
  if (outcome.aborts != began.aborts)
    obstacle = "an assertion in a loop";
  for (auto [index, reg, before] :
       llvm::enumerate(loop.loop->carried, loop.carried)) {
    const Value<Term> now = state.thread[reg];
    if (now == before)
      continue;
    if (names[indexOf(reg)])
      for (const Term name : {began.carried[index].bits, now.bits})
        noteObjects(loop, index, name);
    if (!tokens[indexOf(reg)]) {
      changed[loop.number].insert(
          {Kind::Carried, static_cast<unsigned>(index)});
      continue;
    }
    losesOrder = t->either(losesOrder, t->both(began.runs, now.poison));
    if (loop.cuts < 2)
      continue;
    t->forEachCase(
        began.carried[index].bits, [&](uint64_t first, Term isFirst) {
          t->forEachCase(now.bits, [&](uint64_t second, Term isSecond) {
            if (first != second)
              losesOrder = t->either(
                  losesOrder,
                  t->butNot(t->both(began.runs, t->both(isFirst, isSecond)),
                            state.run.order().precedes(NodeId(first),
                                                       NodeId(second))));
          });
        });
  }
}

void CutPoints::noteObjects(const Open &loop, unsigned index, Term name) {
  t->forEachCase(name, [&](uint64_t id, Term) {
    if (id >= loop.lives.size())
      obstacle = "a loop that hands on a buffer that it has allocated";
    else
      hasNewObjects |= objects[loop.number][index].insert(id).second;
  });
}

Term CutPoints::anyObject(const Open &loop, unsigned index) {
  Term name = points.back().carried[index].bits;
  for (const uint64_t id : objects[loop.number][index])
    if (id < loop.lives.size())
      name =
          t->choose(t->variable(1), t->index(static_cast<int64_t>(id)), name);
  return name;
}

/// Gives each carried token a node of its own, so that the first trip cannot
/// rely on two of them being the same.
void CutPoints::renewTokens(State state, const Open &loop) {
  for (const Reg reg : loop.loop->carried) {
    if (!tokens[indexOf(reg)])
      continue;
    Value<Term> &token = state.thread[reg];
    llvm::SmallVector<Order<Terms>::Edge> edges;
    t->forEachCase(token.bits, [&](uint64_t node, Term when) {
      edges.push_back({NodeId(node), when});
    });
    token.bits = t->index(static_cast<uint32_t>(state.run.order().add(
        {state.thread.id, state.thread.barriers}, edges)));
  }
}

void CutPoints::forgetSpace(State state, const Slot &slot,
                            const History *shared) {
  auto &space = state.memory.space(slot.index);
  auto unknown = [&] {
    return History::arbitrary(*t, (2 * histories++) + (leader != nullptr),
                              space.granule);
  };
  space.contents =
      shared && shared->granuleBytes() == space.granule ? *shared : unknown();
  space.beforeThreads.reset();
  // The contents alone do not say what is poison then, so no one may share
  // them.
  if (space.unsetBits)
    space.unsetBits = unknown();
  else
    points.back().contents.emplace(slot, space.contents);
}

/// Whether `term` is a choice among the first `count` objects.
bool CutPoints::namesOnly(Term term, size_t count) const {
  if (!t->is(term, Op::Ite))
    return term.width() == kIndexWidth &&
           t->known(term).value_or(count) < count;
  const auto [condition, first, second] = t->node(term).operands;
  return namesOnly(first, count) && namesOnly(second, count);
}

void CutPoints::forgetValue(State state, const Open &loop, const Slot &slot,
                            const Value<Term> *shared) {
  const unsigned width = points.back().valueOf(*t, slot).bits.width();
  Value<Term> value{t->variable(width), t->variable(1)};
  const bool isName = slot.kind == Kind::Carried &&
                      names[indexOf(loop.loop->carried[slot.index])];
  if (isName && (!shared || !namesOnly(shared->bits, loop.lives.size())))
    value.bits = anyObject(loop, slot.index);
  else if (shared && shared->bits.width() == width)
    value = {shared->bits, shared->poison};
  else if (state.run.options.tracksUnsetBits)
    value =
        partlyUnset(*t, value.bits, t->variable(width), value.poison, width);
  points.back().unknowns.emplace(slot, value);
  if (slot.kind == Kind::Carried) {
    state.thread[loop.loop->carried[slot.index]] = value;
    return;
  }
  auto &space = state.memory.space(slot.index);
  // The source's real state has to be among those that are tried, and there a
  // part of the cell alone may be poison.
  if (!leader && slot.bytes != space.granule)
    obstacle = "a loop that stores to a buffer with cells of several sizes";
  const Term address = t->index(slot.offset), always = t->truth(true);
  space.contents.store(
      address, slot.bytes,
      {value.bits, space.unsetBits ? isIncurable(*t, value) : value.poison},
      always);
  if (space.unsetBits)
    space.unsetBits->store(address, slot.bytes,
                           {unsetOf(*t, value, width), t->truth(false)},
                           always);
}

template <typename T>
static const T *find(const std::map<Slot, T> &map, const Slot &slot) {
  const auto found = map.find(slot);
  return found == map.end() ? nullptr : &found->second;
}

void CutPoints::forget(State state, const Open &loop, const CutPoint *theirs) {
  const LoopPlan &plan = plans[loop.number];
  // Cells may overlap, and one that has a partner is to keep its unknown.
  for (const bool isPaired : {false, true})
    for (const auto &[slot, partner] : plan) {
      if (partner.has_value() != isPaired || !points.back().has(slot))
        continue;
      const bool shares = partner && theirs;
      if (slot.kind == Kind::Space)
        forgetSpace(state, slot,
                    shares ? find(theirs->contents, *partner) : nullptr);
      else if (slot.kind == Kind::Carried ||
               !plan.contains({Kind::Space, slot.index}))
        forgetValue(state, loop, slot,
                    shares ? find(theirs->unknowns, *partner) : nullptr);
    }
}

std::optional<Term> CutPoints::cut(State state) {
  t = &state.run.d;
  sharedSpaces = state.memory.countSharedSpaces();
  Open &loop = open.back();
  if (loop.cuts == 0) {
    loop.spaces = state.memory.countSpaces();
    loop.lives = livesOf(state.memory, state.memory.countObjects());
    loop.calls = state.run.outcome.calls.size();
  } else {
    endTrip(state, loop);
  }

  const Outcome<Terms> &outcome = state.run.outcome;
  loop.point = points.size();
  CutPoint &point = points.emplace_back(
      CutPoint{loop.number, {}, {}, {}, outcome.outside, outcome.aborts});
  for (const Reg reg : loop.loop->carried)
    point.carried.push_back(state.thread[reg]);
  for (unsigned index = 0; index < loop.spaces; ++index) {
    const auto &space = state.memory.space(index);
    point.spaces.push_back(space.contents);
    if (space.unsetBits)
      point.unsetBits.emplace(index, *space.unsetBits);
  }
  state.run.spend(16 * loop.spaces);

  const CutPoint *theirs = leader && loop.point < leader->points.size()
                               ? &leader->points[loop.point]
                               : nullptr;
  forget(state, loop, theirs);
  renewTokens(state, loop);
  loop.carried.clear();
  for (const Reg reg : loop.loop->carried)
    loop.carried.push_back(state.thread[reg]);
  if (loop.cuts++ == trips)
    return std::nullopt;
  point.tripNumber = theirs && theirs->tripNumber ? theirs->tripNumber
                                                  : t->variable(kIndexWidth);
  return point.tripNumber;
}
