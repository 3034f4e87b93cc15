#include "oracle/check/Explain.h"
#include "oracle/check/Report.h"
#include "oracle/check/Timeline.h"

#include "oracle/check/Describe.h"
#include "oracle/machine/Layout.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::formatv;

namespace {

class Explainer {
public:
  Explainer(const Problem &problem, const Refutation &refutation)
      : problem(problem), signature(problem.contract), target(problem.target),
        source(problem.source ? *problem.source : problem.target),
        input(refutation.input), failure(refutation.failure) {}

  Counterexample run() && {
    result.kind = failure.kind;
    result.restsOnPoison = failure.restsOnPoison;
    std::visit([&](const auto &cause) { explainCause(cause); }, failure.cause);
    if (failure.sourceSchedules > 1 && failure.kind >= FailureKind::Order)
      note({}, formatv("none of the source's {0} schedules gives this outcome",
                       failure.sourceSchedules));
    if (problem.focus && !problem.target.isLaunch)
      note({}, "a whole run takes too long, so only the iterations that this "
               "depends on were run");
    for (unsigned index = 0; index < signature.parameters.size(); ++index)
      describeParameter(index);
    describeMemory();
    describeOverlaps();
    return std::move(result);
  }

private:
  void note(const Location &at, std::string text) {
    result.notes.push_back({at, std::move(text)});
  }

  /// Replays the failure, and records the last writer of `watchedByte`, or else
  /// a trace of all accesses.
  std::optional<Failure> rerun(std::optional<ByteRef> watchedByte) const {
    RunOptions options = problem.runOptions();
    options.watchedByte = watchedByte;
    options.tracesAccesses |= !watchedByte;
    return replay(problem, input, options).failure;
  }

  void explainCause(const Fault<uint64_t> &fault) {
    result.notes = describeFault(fault, target, input, signature);
    result.fault = fault.kind;
    if (fault.race) {
      const auto &sides = result.race.emplace(std::array{
          describeSide(fault.race->first), describeSide(fault.race->second)});
      result.timeline =
          timelineOf(*fault.race, target, {sides[0].access, sides[1].access});
    }
    if (!problem.source)
      return;
    const size_t before = result.notes.size();
    constexpr uint64_t kMostTracedSteps = 1 << 22;
    if (fault.race && fault.race->first.place.parameter &&
        failure.source->steps < kMostTracedSteps)
      if (const std::optional<Failure> traced = rerun(std::nullopt))
        findInSource(*fault.race, traced->source->trace);
    if (result.notes.size() == before)
      note(source[source.entry],
           problem.options.checksTokens
               ? "in the order of its text, it is defined on this input"
               : "the source is defined on this input");
  }

  Counterexample::RacingAccess
  describeSide(const RaceWitness::Side &side) const {
    const char *verb = side.writes ? "writes " : "reads ";
    return {side.thread,
            {target[side.location],
             (side.isAtomic ? "atomically updates " : verb) +
                 describePlace(side.place, target, input, signature)}};
  }

  /// Points at two accesses of the source to the same bytes as the racing ones.
  void findInSource(const RaceWitness &race,
                    llvm::ArrayRef<TracedAccess<uint64_t>> trace) {
    auto isLike = [](const RaceWitness::Side &side) {
      return [&side](const TracedAccess<uint64_t> &access) {
        return access.parameter == side.place.parameter &&
               access.writes == side.writes &&
               side.place.address - access.address < access.bytes;
      };
    };
    const auto *first = llvm::find_if(trace, isLike(race.first));
    if (first == trace.end())
      return;
    const auto *second =
        std::find_if(first + 1, trace.end(), isLike(race.second));
    if (second == trace.end() || problem.options.checksTokens)
      return;
    note(source[first->location],
         "in the source, this access to those bytes...");
    note(source[second->location], "...does not race with this one");
  }

  void explainCause(const LostOrder &lost) {
    const char *atomic = lost.isRelease ? "release" : "acquire";
    const char *side = lost.isRelease ? "before" : "after";
    const std::string cell =
        describePlace(lost.place, source, input, signature);
    using What = LostOrder::What;
    if (lost.what == What::NewStore) {
      note(target[lost.access],
           formatv("the source does not write {0}, so this store can race with "
                   "another program, even if it changes nothing",
                   cell));
      return;
    }
    if (lost.what == What::NotAtomic) {
      note(target[lost.access],
           formatv(
               "this access to {0} is no atomic read-modify-write, so it can "
               "lose the update of another thread that runs the function",
               cell));
      note(source[lost.sourceAtomic], "the source updates it only atomically");
      return;
    }
    if (lost.what == What::NarrowerScope) {
      note(target[lost.access],
           formatv("the scope of this atomic on {0} leaves out threads that "
                   "the source's covers",
                   cell));
      note(source[lost.sourceAtomic], "the source's atomic is here");
      return;
    }
    if (lost.what == What::OtherValue || lost.what == What::NewValue) {
      note(target[lost.targetAtomic],
           formatv("another thread can see a value in {0} here that the source "
                   "does not publish at this point",
                   cell));
      note(source[lost.sourceAtomic], "the source's atomic is here");
      return;
    }
    if (lost.what == What::Dropped) {
      note(source[lost.sourceAtomic],
           formatv("the target has dropped or weakened this {0} of {1}", atomic,
                   cell));
      return;
    }
    note(target[lost.access],
         formatv("this access to {0} is not ordered {1} the {2}",
                 describePlace(lost.place, target, input, signature), side,
                 atomic));
    note(target[lost.targetAtomic],
         formatv("the {0} is here{1}", atomic,
                 !target.hasTokens() ? ""
                 : lost.isRelease ? ", and lacks a token from that access"
                                  : ", and that access lacks a token from it"));
    note(source[lost.sourceAtomic],
         formatv("the source touches those bytes only {0} this {1}", side,
                 atomic));
  }

  void explainMemory(uint64_t address) {
    const Failure watched = rerun(ByteRef{0, address}).value_or(failure);
    const auto &ourWriter = watched.source->lastWriter,
               &theirWriter = watched.target->lastWriter;
    // Several arguments may hold the byte. Use the one that the store shown
    // wrote through.
    std::optional<unsigned> parameter;
    if (const auto &writer = theirWriter ? theirWriter : ourWriter)
      parameter = writer->parameter;
    const NamedCell cell =
        findCell(input, signature, address, parameter)
            .value_or(NamedCell{
                "a byte between the cells of an argument", address, {8}});
    auto valueIn = [&](const Outcome<Concrete> &outcome) {
      return outcome.memory[0].load(cell.address, cell.element.bytes());
    };
    const Value<uint64_t> ours = valueIn(*failure.source),
                          theirs = valueIn(*failure.target);
    result.difference = {cell.name, cell.element, ours, theirs};
    note(target[theirWriter ? theirWriter->location : target.entry],
         formatv("{0} ends as {1}, but as {2} in the source; the target {3}",
                 cell.name, formatValue(theirs, cell.element),
                 formatValue(ours, cell.element),
                 theirWriter ? "last writes it here" : "never writes it"));
    note(source[ourWriter ? ourWriter->location : source.entry],
         ourWriter ? "the source last writes it here"
                   : "the source never writes it");
  }

  void explainAbort(bool isTargets) {
    if (!isTargets) {
      note(source[failure.source->lastAssertion],
           "this assertion aborts the source, but the target carries on");
      return;
    }
    result.fault = FaultKind::AssertionFailed;
    note(target[failure.target->lastAssertion],
         describe(FaultKind::AssertionFailed));
    note(source[source.entry], "the source does not abort on this input");
  }

  static const char *homeOf(const Snapshot<uint64_t> &result) {
    if (result.isTensor)
      return "a tensor";
    if (result.isGlobal != 0)
      return "a view of a mutable global";
    if (result.isParameter != 0)
      return "a view of an argument";
    return result.isConstant != 0 ? "a constant" : "a buffer of its own";
  }

  void explainCause(const Difference &difference) {
    using What = Difference::What;
    if (difference.what == What::Memory)
      return explainMemory(difference.address);
    if (difference.what == What::Leaks)
      return note(target[failure.target->lastLeak],
                  formatv("the target leaks {0} of its allocations, this one "
                          "among them; the source leaks {1}",
                          difference.target.bits, difference.source.bits));
    if (difference.what == What::Abort)
      return explainAbort(difference.target.bits != 0);
    const auto &call = difference.call;
    std::string subject = call
                              ? formatv("argument {0} of external call {1}",
                                        difference.operand, call->number)
                                    .str()
                              : formatv("result {0}", difference.operand).str();
    if (call && call->isReached)
      subject =
          formatv("{0}, as external call {1} may read it,",
                  signature.parameters[difference.operand].name, call->number);
    std::string text;
    if (difference.what == What::Freed && call) {
      text = formatv("the target has freed {0} before this call, which may use "
                     "what an earlier call was given",
                     signature.parameters[difference.operand].name);
    } else if (difference.what == What::SelfOverlap) {
      text = "the layout of " + subject +
             " overlaps itself, so a store to one cell would change others";
    } else if (difference.what == What::Freed) {
      text = formatv(difference.target.bits != 0
                         ? "the target frees {0}, but the source does not"
                         : "the source frees {0}, but the target does not",
                     signature.parameters[difference.operand].name);
    } else if (difference.what == What::Home) {
      const llvm::StringRef ours = homeOf(
                                failure.source->results[difference.operand]),
                            theirs = homeOf(
                                failure.target->results[difference.operand]);
      text = ours == theirs
                 ? subject + " views other cells than it does in the source"
                 : formatv("{0} is {1}, but {2} in the source", subject, theirs,
                           ours);
    } else if (difference.what == What::ResultSharing) {
      text =
          formatv("{0} shares other cells with result {1} than it does in the "
                  "source",
                  subject, difference.indices[0]);
    } else if (difference.what == What::CallCount) {
      const auto &longer =
          (difference.target.bits > difference.source.bits ? failure.target
                                                           : failure.source)
              ->calls;
      text = formatv(
          "the number of external calls is {0}, but {1} in the source; the "
          "first without a match is to @{2}",
          difference.target.bits, difference.source.bits,
          longer[std::min(difference.target.bits, difference.source.bits)]
              .call->callee);
    } else if (difference.what == What::Callee) {
      text = "this external call is to another function than the source's";
    } else if (difference.what == What::Caller) {
      text = "another thread makes this external call than in the source";
    } else if (difference.what == What::CallOrder) {
      text = formatv(
          "this external call may come before the one on line {0}, "
          "which it follows in the source",
          target[failure.target->calls[difference.indices[0]].location].line);
    } else if (difference.what == What::Sharing) {
      text = formatv(
          difference.target.bits != 0
              ? "{0} shares bytes with argument {1}, but not in the source"
              : "{0} shares bytes with argument {1} in the source, but not "
                "here",
          subject, difference.indices[0]);
    } else if (difference.what == What::Constancy) {
      text =
          subject + " is a constant, but the callee may write it in the source";
    } else if (difference.what == What::Freshness) {
      text =
          subject + " is a fresh buffer of its own in the source, but not here";
    } else {
      const bool isScalar =
          !call &&
          signature.results[difference.operand].kind == ValueType::Kind::Scalar;
      if (difference.what == What::Shape)
        subject = formatv("size {0} of {1}", difference.indices[0], subject);
      else if (!isScalar)
        subject =
            "element " + formatIndices(difference.indices) + " of " + subject;
      result.difference = {subject, difference.element, difference.source,
                           difference.target};
      text = formatv("{0} is {1}, but {2} in the source", subject,
                     formatValue(difference.target, difference.element),
                     formatValue(difference.source, difference.element));
    }
    note(target[call ? call->target : target.exit], text);
    if (difference.what == What::Cell && difference.place)
      if (const std::optional<Failure> watched = rerun(difference.place);
          watched && watched->target->lastWriter)
        note(target[watched->target->lastWriter->location],
             "the target last writes it here");
    note(source[call ? call->source : source.exit],
         call ? "the source's call is here" : "the source returns here");
  }

  Counterexample::Cells reportedCells(unsigned index,
                                      const Bytes &memory) const {
    // A finding of Triton's stores the whole input, to run it on a GPU.
    constexpr size_t kLaunchCells = 1 << 20;
    return cellsOf(input, signature, index, memory,
                   target.isLaunch && failure.source ? kLaunchCells
                                                     : kReportedCells);
  }

  Counterexample::MemRef describeMemRef(unsigned index) const {
    const Argument<uint64_t> &argument = input.arguments[index];
    Counterexample::MemRef memRef;
    memRef.sizes.assign(argument.sizes.begin(), argument.sizes.end());
    memRef.strides.assign(argument.strides.begin(), argument.strides.end());
    memRef.offset = static_cast<int64_t>(argument.offset);
    if (failure.source && !problem.focus &&
        std::holds_alternative<Difference>(failure.cause)) {
      memRef.sourceCells = reportedCells(index, failure.source->memory[0]);
      memRef.targetCells = reportedCells(index, failure.target->memory[0]);
    }
    return memRef;
  }

  void describeParameter(unsigned index) {
    constexpr size_t kShownCells = 16;
    const Parameter &parameter = signature.parameters[index];
    const ValueType &type = parameter.type;
    const Argument<uint64_t> &argument = input.arguments[index];
    Counterexample::ParameterValue value{parameter.name, type, {}, {}};
    for (const uint64_t bits : argument.scalars)
      value.cells.push_back({bits, 0});
    if (type.isMemRef()) {
      value.cells = reportedCells(index, input.spaces[0].contents);
      value.memRef = describeMemRef(index);
    }

    std::string line =
        parameter.name + " : " + type.spelling + " = " +
        (type.kind == ValueType::Kind::Scalar
             ? formatValue(value.cells[0], type.element)
             : formatCells(value.cells, type.element, kShownCells));
    if (type.isMemRef()) {
      if (llvm::is_contained(target.signature.parameters[index].type.sizes,
                             std::nullopt))
        line += ", sizes " + formatIndices(argument.sizes);
      if (!type.isDense && llvm::is_contained(type.strides, std::nullopt))
        line += ", strides " + formatIndices(argument.strides);
      if (!type.offset)
        line +=
            ", offset " + llvm::itostr(static_cast<int64_t>(argument.offset));
    }
    result.input.push_back(std::move(line));
    result.parameters.push_back(std::move(value));
  }

  /// Moves the memrefs close together, keeping their overlaps and alignments,
  /// and gives each its position in that one stretch of memory.
  void describeMemory() {
    constexpr uint64_t kAlignment = 64, kMostBytes = 1 << 14;
    auto reachOf = [&](unsigned index) {
      const Argument<uint64_t> &argument = input.arguments[index];
      const Span<uint64_t> span =
          spanOf(Concrete::get(), argument, signature.parameters[index].type);
      return std::pair(
          llvm::alignDown(argument.address + span.begin, kAlignment),
          argument.address + span.end);
    };
    llvm::SmallVector<unsigned> order = signature.memRefs();
    llvm::sort(order,
               [&](unsigned a, unsigned b) { return reachOf(a) < reachOf(b); });
    std::string bytes;
    // The addresses below `end` are done, and have taken `size` bytes.
    uint64_t end = 0, size = 0;
    for (const unsigned index : order) {
      const auto [first, last] = reachOf(index);
      if (first >= end) {
        end = first;
        size = llvm::alignTo(size, kAlignment);
      }
      result.parameters[index].memRef->position =
          static_cast<int64_t>(size + input.arguments[index].address - end);
      const uint64_t added = std::max(last, end) - end;
      if (size + added <= kMostBytes) {
        bytes.resize(size);
        for (uint64_t at = 0; at < added; ++at)
          bytes += static_cast<char>(
              input.spaces[0].contents.load(end + at, 1).bits);
      }
      end += added;
      size += added;
    }
    if (size <= kMostBytes)
      result.memory = std::move(bytes);
  }

  void describeOverlaps() {
    for (const unsigned i : signature.memRefs())
      for (const unsigned j : signature.parameters[i].mayOverlap) {
        if (j < i || overlaps(Concrete::get(), input, signature, i, j) == 0)
          continue;
        const Parameter &first = signature.parameters[i],
                        &second = signature.parameters[j];
        const auto distance = static_cast<int64_t>(
            addressOf(input.arguments[j], second.type, {}) -
            addressOf(input.arguments[i], first.type, {}));
        result.overlaps.push_back({first.name, second.name, distance});
        const uint64_t bytes = llvm::AbsoluteValue(distance);
        const unsigned unit = first.type.element.bytes();
        const bool isWhole =
            unit == second.type.element.bytes() && bytes % unit == 0;
        const uint64_t count = isWhole ? bytes / unit : bytes;
        result.input.push_back(
            distance == 0
                ? formatv("{0} starts where {1} does", second.name, first.name)
                      .str()
                : formatv("{0} starts {1} {2}{3} {4} {5}", second.name, count,
                          isWhole ? "element" : "byte", count == 1 ? "" : "s",
                          distance > 0 ? "after" : "before", first.name)
                      .str());
      }
  }

  const Problem &problem;
  const Signature &signature;
  const Program &target, &source;
  const Input &input;
  const Failure &failure;
  Counterexample result;
};

} // namespace

Counterexample oracle::explain(const Problem &problem,
                               const Refutation &refutation) {
  return Explainer(problem, refutation).run();
}
