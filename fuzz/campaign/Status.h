// Progress and messages on one stream.
#pragma once

#include "fuzz/campaign/Tally.h"

namespace memproof::fuzz {

/// On a terminal the status is one line that is rewritten. In a log it is a new
/// line now and then.
class Status {
public:
  explicit Status(llvm::raw_ostream &out) : out(out) {}

  /// The stream, with the status line out of the way.
  llvm::raw_ostream &message();
  llvm::raw_ostream &warning();

  void update(Seconds elapsed, const Tally &tally, size_t features,
              size_t findings);

private:
  llvm::raw_ostream &out;
  Seconds lastShown{};
};

} // namespace memproof::fuzz
