#include "fuzz/campaign/Status.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

using namespace memproof;
using namespace memproof::fuzz;

llvm::raw_ostream &Status::message() {
  return out.is_displayed() ? out << "\r\033[K" : out;
}

llvm::raw_ostream &Status::warning() {
  return llvm::WithColor::warning(message(), "memproof");
}

static double share(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0
                    : static_cast<double>(part) / static_cast<double>(whole);
}

void Status::update(Seconds elapsed, const Tally &tally, size_t features,
                    size_t findings) {
  const bool isLive = out.is_displayed();
  const Seconds pause =
      isLive ? Seconds(0.25)
             : std::clamp(elapsed / 10, Seconds(5), Seconds(300));
  if (elapsed < lastShown + pause)
    return;
  lastShown = elapsed;
  const std::string line = llvm::formatv(
      "{0} kernels, {1:F0}/s: {2:P0} changed, {3:P1} proved, {4:P1} unknown, "
      "{5:P1} discarded; {6} found, {7} features",
      tally.kernels, static_cast<double>(tally.kernels) / elapsed.count(),
      share(tally.changed, tally.kernels), share(tally.proved, tally.changed),
      share(tally.unknown, tally.changed),
      share(tally.discarded, tally.changed), findings, features);
  // A line that wraps could not be rewritten.
  const unsigned columns = llvm::sys::Process::StandardErrColumns();
  if (isLive)
    message() << line.substr(0, columns > 1 ? columns - 1 : line.size());
  else
    out << line << "\n";
}
