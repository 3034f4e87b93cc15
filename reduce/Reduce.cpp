// The search runs in a child, which reports each smaller kernel. So stopping it
// is killing it, and MLIR's crashing on an edited kernel loses nothing found.
#include "reduce/Reduce.h"

#include "reduce/Reducer.h"
#include "reduce/Size.h"
#include "support/Terminal.h"
#include "support/Wire.h"

using namespace memproof;
using namespace memproof::fuzz;

namespace {

/// A message is this, then texts between zero bytes.
struct Header {
  enum class Tag : uint8_t { Smaller, Smallest, NoFailure };

  Tag tag;
  oracle::Verdict verdict = oracle::Verdict::Refuted;
  size_t step = 0, ops = 0, candidates = 0;
};

} // namespace

static void send(const Channel &channel, const Header &header,
                 llvm::ArrayRef<llvm::StringRef> texts) {
  std::string message;
  put(message, header);
  channel.send(message + llvm::join(texts, llvm::StringRef("\0", 1)));
}

static void searchAndReport(mlir::ModuleOp kernel, const Subject &subject,
                            ReduceOptions options, const Channel &channel) {
  auto report = [&](Header::Tag tag, const ReducedKernel &best,
                    llvm::StringRef cause) {
    send(channel,
         {tag, oracle::Verdict::Refuted, best.step, best.ops, best.candidates},
         {cause, best.kind, best.text});
  };
  options.onProgress = std::bind_front(report, Header::Tag::Smaller);
  const auto result = search(kernel, subject, options);
  if (const auto *none = std::get_if<NoFailure>(&result))
    send(channel, {Header::Tag::NoFailure, none->verdict}, {none->reason});
  else
    report(Header::Tag::Smallest, std::get<ReducedKernel>(result), "");
}

std::variant<ReducedKernel, NoFailure>
fuzz::reduce(mlir::ModuleOp kernel, const Subject &subject,
             const ReduceOptions &options) {
  constexpr Seconds kPollInterval{0.02};
  Child child([&](Channel &channel) {
    searchAndReport(kernel, subject, options, channel);
  });

  std::optional<Activity> activity;
  std::optional<ReducedKernel> best;
  Clock::time_point deadline = Clock::time_point::max();
  auto stop = [&](std::string why) -> std::variant<ReducedKernel, NoFailure> {
    if (!best)
      return NoFailure{oracle::Verdict::Unknown, std::move(why)};
    best->stoppedEarly = std::move(why);
    return std::move(*best);
  };
  while (true) {
    if (options.isInterrupted && options.isInterrupted())
      return stop(isOutOfTime() ? "out of time" : "interrupted");
    if (Clock::now() > deadline)
      return stop("out of time");
    if (!activity)
      activity.emplace("reducing");
    const std::optional<std::string> message =
        child.receive(after(kPollInterval));
    if (!message && child.state() != Child::State::Running)
      return stop("the reducer crashed: " + child.causeOfDeath());
    if (!message)
      continue;

    llvm::StringRef bytes = *message;
    const auto header = take<Header>(bytes);
    if (header.tag == Header::Tag::NoFailure)
      return NoFailure{header.verdict, bytes.str()};
    if (!best)
      deadline = after(options.budget);
    const auto [cause, rest] = bytes.split('\0');
    const auto [kind, text] = rest.split('\0');
    best = {text.str(), header.step,       kind.str(),
            header.ops, header.candidates, {}};
    if (header.tag == Header::Tag::Smallest)
      return std::move(*best);
    activity.reset();
    if (options.onProgress)
      options.onProgress(*best, cause);
  }
}
