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
  const Event *wait = nullptr;
  unsigned commits = 0, commitsAtWait = 0;
  for (const Event &event : llvm::make_range(start, race.events.end())) {
    if (event.thread != start->thread)
      continue;
    if (event.kind == Kind::Landing && event.node == start->node)
      return lacksBarrier(program, event, race.second);
    commits += event.kind == Kind::Commit;
    if (event.kind == Kind::GroupWait || event.kind == Kind::Wait) {
      wait = &event;
      commitsAtWait = commits;
    }
  }
  const unsigned line = program[start->location].line;
  std::string text =
      llvm::formatv("what line {0} has started is still in flight; ", line);
  llvm::raw_string_ostream out(text);
  if (!wait || wait->kind == Kind::Wait)
    out << llvm::formatv("a wait for it is missing before line {0}",
                         program[race.second.location].line);
  else if (commitsAtWait == 0)
    out << llvm::formatv("the wait on line {0} does not cover it, because no "
                         "group is committed between the two",
                         program[wait->location].line);
  else
    out << llvm::formatv(
        "the wait on line {0} would end it with numGroups = {1}",
        program[wait->location].line, commitsAtWait - 1);
  if (wait && wait->kind == Kind::Wait)
    out << llvm::formatv(", as that on line {0} is for other work",
                         program[wait->location].line);
  return text;
}

std::optional<std::string> oracle::findMissingOrder(const RaceWitness &race,
                                                    const Program &program) {
  using Gap = RaceWitness::Gap;
  const Side &first = race.first, &second = race.second;
  // Its own copies have landed, so the thread takes the others' to have too.
  for (auto [read, copy] : {std::pair(&first, &second), {&second, &first}})
    if (race.gap == Gap::Barrier && copy->work && !read->work && !read->writes)
      if (const Event *wait = findLoneWait(race, *read))
        return lacksBarrier(program, *wait, *read);
  if (first.work && first.work != second.work && race.gap != Gap::Blocks)
    return explainFlight(race, program);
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
  // The threads have run one after another, so the copy may come first in the
  // text.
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
