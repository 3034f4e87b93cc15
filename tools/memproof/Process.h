// What holds for the process as a whole: signals, timers, and the ways in which
// it can end early.
#pragma once

#include "support/Clock.h"

namespace memproof::tool {

/// When the command was started.
Clock::time_point startTime();

/// Gives fatal errors their exit codes. LLVM's own is 1, which means a finding.
void installErrorHandlers();

/// Shows long work on a terminal, and ends the process if it is still running
/// well after the command's deadline.
void startTicking();

/// From now on the first SIGINT or SIGTERM is only noted, and a second ends the
/// process.
void catchInterruptions();
/// Also once the command's time has run out.
bool isInterrupted();

} // namespace memproof::tool
