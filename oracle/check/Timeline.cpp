#include "oracle/check/Timeline.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using Kind = Event::Kind;
using Side = RaceWitness::Side;

/// How many events come before the access.
static size_t positionOf(const RaceWitness &race, const Side &side) {
  return llvm::find_if(race.events,
                       [&](const Event &event) {
                         return llvm::is_contained(side.threads,
                                                   event.thread) &&
                                event.node > side.node;
                       }) -
         race.events.begin();
}

/// The last wait before the access that has ended work, unless a barrier lies
/// between the two.
static const Event *findLoneWait(const RaceWitness &race, const Side &side) {
  for (const Event &event : llvm::reverse(
           llvm::ArrayRef(race.events).take_front(positionOf(race, side))))
    if (event.thread == side.threads.front() &&
        (event.isBarrier() || event.kind == Kind::Landing))
      return event.isBarrier() ? nullptr : &event;
  return nullptr;
}

/// How many groups the thread has committed before the access.
static size_t stageOf(const RaceWitness &race, const Side &side) {
  return llvm::count_if(
      llvm::ArrayRef(race.events).take_front(positionOf(race, side)),
      [&](const Event &event) {
        return event.kind == Kind::Commit &&
               event.thread == side.threads.front();
      });
}

static std::string lacksBarrier(const Program &program, const Event &wait,
                                const Side &access) {
  return llvm::formatv("the wait on line {0} ends a copy only for the thread "
                       "that has started it; a gpu.barrier is missing between "
                       "that wait and line {1}",
                       program[wait.location].line,
                       program[access.location].line);
}

/// For a race whose first access is asynchronous.
static std::string explainFlight(const RaceWitness &race,
                                 const Program &program) {
  const auto start = llvm::find_if(race.events, [&](const Event &event) {
    return event.kind == Kind::Start && event.node == race.first.work;
  });
  // The last wait, and the last copy before it that is in no group by then.
  const Event *wait = nullptr, *open = nullptr, *openAtWait = nullptr;
  unsigned commits = 0, commitsAtWait = 0;
  for (const Event &event : llvm::make_range(start, race.events.end())) {
    if (event.thread != start->thread)
      continue;
    if (event.kind == Kind::Landing && event.node == start->node)
      return lacksBarrier(program, event, race.second);
    commits += event.kind == Kind::Commit;
    if (event.kind == Kind::Commit || event.kind == Kind::Start)
      open = event.kind == Kind::Start ? &event : nullptr;
    if (event.kind == Kind::GroupWait || event.kind == Kind::Wait)
      std::tie(wait, openAtWait, commitsAtWait) =
          std::tuple(&event, open, commits);
  }
  auto lineOf = [&](const auto &at) { return program[at.location].line; };
  std::string text;
  llvm::raw_string_ostream out(text);
  out << "what line " << lineOf(*start)
      << " has started is still in flight, and a wait for it is missing "
         "before line "
      << lineOf(race.second);
  if (!wait)
    return text;
  out << "; the wait on line " << lineOf(*wait);
  if (wait->kind == Kind::Wait)
    out << " is for other work";
  else if (openAtWait)
    out << " counts only groups, and the copy on line " << lineOf(*openAtWait)
        << " is not committed before it";
  else
    out << " would do with " << (program.isTileProgram ? "num" : "numGroups")
        << " = " << commitsAtWait - 1;
  return text;
}

std::optional<std::string> oracle::findMissingOrder(const RaceWitness &race,
                                                    const Program &program) {
  using Gap = RaceWitness::Gap;
  const Side &first = race.first, &second = race.second;
  // Threads run one after another, so either may be ahead of the other.
  for (auto [read, copy] : {std::pair(&first, &second), {&second, &first}}) {
    if (race.gap != Gap::Barrier || !copy->work || read->work || read->writes)
      continue;
    if (const size_t stage = stageOf(race, *read);
        stage != 0 && stage <= stageOf(race, *copy))
      return llvm::formatv("a gpu.barrier is missing between line {0} and the "
                           "copy on line {1}, which fills the buffer again",
                           program[read->location].line,
                           program[copy->location].line);
    if (const Event *wait = findLoneWait(race, *read))
      return lacksBarrier(program, *wait, *read);
  }
  if (first.work && first.work != second.work && race.gap != Gap::Blocks)
    return explainFlight(race, program);
  if (first.work && race.gap == Gap::Lanes)
    return "the copy overlaps itself";
  if (race.gap == Gap::Tokens && program.hasTokens())
    return llvm::formatv("the missing edge is a token from the access on line "
                         "{0} to the later one on line {1}",
                         program[first.location].line,
                         program[second.location].line);
  if (race.gap != Gap::Barrier)
    return std::nullopt;
  for (const Event &event :
       llvm::ArrayRef(race.events).drop_front(positionOf(race, first)))
    if (event.kind == Kind::WorkgroupBarrier)
      return llvm::formatv("the barrier on line {0} orders only workgroup "
                           "memory; a gpu.barrier there would order them",
                           program[event.location].line);
  if (llvm::any_of(race.events, [](const Event &event) {
        return event.kind == Kind::Arrival || event.kind == Kind::PhaseWait;
      }))
    return "an arrival after one of them and a wait for its phase before the "
           "other would order them, or a gpu.barrier between them";
  if (second.work && !first.work && !first.writes)
    return llvm::formatv("a gpu.barrier is missing between line {0} and the "
                         "copy, or if it is to read what is copied, a wait and "
                         "then a barrier",
                         program[first.location].line);
  return std::nullopt;
}

/// All events, with the accesses among them.
static std::vector<Moment> allMoments(const RaceWitness &race,
                                      const Program &program,
                                      const std::array<Note, 2> &accesses) {
  const std::array sides{&race.first, &race.second};
  const std::array positions{positionOf(race, race.first), race.events.size()};
  std::vector<Moment> moments;
  llvm::DenseMap<NodeId, size_t> starts;
  auto addAccessesAt = [&](size_t position) {
    for (const size_t side : {0, 1}) {
      if (positions[side] != position)
        continue;
      // A copy is drawn where it starts, unless both accesses are of it.
      const auto start = starts.find(sides[side]->node);
      Moment &moment = start == starts.end() || moments[start->second].isRacing
                           ? moments.emplace_back()
                           : moments[start->second];
      moment.side = Moment::Side(side);
      moment.event = accesses[side];
      moment.isRacing = true;
    }
  };
  for (auto [position, event] : llvm::enumerate(race.events)) {
    addAccessesAt(position);
    if (event.kind == Kind::Landing) {
      if (const auto start = starts.find(event.node); start != starts.end())
        moments[start->second].landsAt = moments.size() - 1;
      continue;
    }
    if (event.isBarrier() && position != 0 &&
        race.events[position - 1].node == event.node) {
      moments.back().side = Moment::Side::Both;
      continue;
    }
    Moment moment;
    if (const bool isFirst =
            llvm::is_contained(race.first.threads, event.thread);
        isFirst != llvm::is_contained(race.second.threads, event.thread))
      moment.side = isFirst ? Moment::Side::First : Moment::Side::Second;
    moment.event = {program[event.location], program[event.location].op};
    moment.startsWork = event.kind == Kind::Start;
    if (moment.startsWork)
      starts[event.node] = moments.size();
    moments.push_back(std::move(moment));
  }
  addAccessesAt(race.events.size());
  return moments;
}

std::vector<Moment> oracle::timelineOf(const RaceWitness &race,
                                       const Program &program,
                                       const std::array<Note, 2> &accesses) {
  constexpr size_t kContext = 8;
  const std::vector<Moment> all = allMoments(race, program, accesses);
  llvm::BitVector isShown(all.size());
  for (auto [at, moment] : llvm::enumerate(all))
    if (moment.isRacing)
      isShown.set(at - std::min(at, kContext),
                  std::min(at + kContext + 1, all.size()));
  for (auto [at, moment] : llvm::enumerate(all))
    if (isShown[at] && moment.landsAt)
      isShown.set(*moment.landsAt);

  const auto kept = llvm::to_vector(isShown.set_bits());
  std::vector<Moment> shown;
  size_t next = 0;
  for (const size_t at : kept) {
    Moment &moment = shown.emplace_back(all[at]);
    moment.skipped = at - std::exchange(next, at + 1);
    if (moment.landsAt)
      moment.landsAt = llvm::find(kept, *moment.landsAt) - kept.begin();
  }
  return shown;
}
