#include "pipeline/checking/ReportBytes.h"

#include "support/Wire.h"

using namespace memproof;
using namespace memproof::oracle;

// A structured binding stops compiling when its type gains a member.
#define MEMBERS(Type, ...)                                                     \
  static auto membersOf(Type &value) {                                         \
    auto &[__VA_ARGS__] = value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }

MEMBERS(Location, file, line, column, op)
MEMBERS(Note, location, text)
MEMBERS(ValueType, kind, element, sizes, strides, offset, isDense, isUnbounded,
        isOpaque, spelling)
MEMBERS(Bounds, trips, size, stride, index, schedules, tested, uncoveredLoops,
        omissions)
MEMBERS(Counterexample::MemRef, sizes, strides, offset, position, sourceCells,
        targetCells)
MEMBERS(Counterexample::ParameterValue, name, type, cells, memRef)
MEMBERS(Counterexample::Overlap, first, second, distanceBytes)
MEMBERS(Counterexample::WrongValue, place, type, source, target)
MEMBERS(Counterexample::RacingAccess, thread, access)
MEMBERS(Moment, side, event, isRacing, startsWork, landsAt, skipped)
MEMBERS(Counterexample, kind, fault, notes, race, timeline, difference,
        parameters, overlaps, memory, input, needsOverlap, needsSelfOverlap,
        needsOddLayout, needsHugeScalar, isOverlapUndecided, restsOnPoison,
        restsOnReassociation, restsOnUnbarrieredOrder)
MEMBERS(FunctionReport, name, file, verdict, reason, bounds, obstacle, pairing,
        assumes, counterexample, spareEdges, chain, threadedChain, pass,
        solverQueries)

/// Shows `copy` each plain value in `value`. It may write the value or read it,
/// so sizes and presence go first.
template <typename T>
static void transfer(T &value, auto &copy) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    copy(value);
  } else if constexpr (requires { value.has_value(); }) {
    bool isPresent = value.has_value();
    copy(isPresent);
    if (isPresent)
      transfer(value ? *value : value.emplace(typename T::value_type()), copy);
  } else if constexpr (requires { value.size(); }) {
    size_t size = value.size();
    copy(size);
    if constexpr (requires { value.resize(size); })
      value.resize(size);
    for (auto &element : value)
      transfer(element, copy);
  } else {
    std::apply([&](auto &...members) { (transfer(members, copy), ...); },
               membersOf(value));
  }
}

std::string memproof::packReport(FunctionReport report) {
  std::string bytes;
  auto write = [&](const auto &value) { put(bytes, value); };
  transfer(report, write);
  return bytes;
}

FunctionReport memproof::unpackReport(llvm::StringRef bytes) {
  FunctionReport report;
  auto read = [&]<typename T>(T &value) { value = take<T>(bytes); };
  transfer(report, read);
  return report;
}
