#include "tools/memproof/Process.h"

#include "support/Terminal.h"
#include "tools/memproof/Options.h"

#include <csignal>
#include <sys/time.h>
#include <unistd.h>

using namespace memproof;
using namespace memproof::tool;

static const Clock::time_point kStart = Clock::now();
static pid_t mainProcess = 0;
static volatile std::sig_atomic_t interruptions = 0;

Clock::time_point tool::startTime() { return kStart; }

/// It must not allocate, and `message` must need no escaping in JSON.
[[noreturn]] static void exitWith(llvm::StringRef message, ExitCode code) {
  auto print = [&](int stream, llvm::StringRef before, llvm::StringRef after) {
    for (const llvm::StringRef part : {before, message, after})
      std::ignore = write(stream, part.begin(), part.size());
  };
  print(STDERR_FILENO, "memproof: error: ", "\n");
  if (wantsJSON())
    print(STDOUT_FILENO, R"({"error": ")", "\", \"format\": 1}\n");
  _exit(static_cast<int>(code));
}

/// Under a cap such as `ulimit -v`.
static void onOutOfMemory(void *, const char *reason, bool) {
  // The death of a child is for its parent to report.
  if (getpid() != mainProcess) {
    llvm::remove_bad_alloc_error_handler();
    llvm::report_bad_alloc_error(reason);
  }
  exitWith("out of memory", ExitCode::Undecided);
}

/// Such as a full output, or no more processes.
static void onFatalError(void *, const char *reason, bool isCrash) {
  if (getpid() != mainProcess) {
    llvm::remove_fatal_error_handler();
    llvm::report_fatal_error(reason, isCrash);
  }
  if (!isCrash)
    exitWith(reason, ExitCode::BadUsage);
  llvm::errs() << "LLVM ERROR: " << reason << "\n";
}

void tool::installErrorHandlers() {
  mainProcess = getpid();
  llvm::install_bad_alloc_error_handler(onOutOfMemory);
  llvm::install_fatal_error_handler(onFatalError);
}

static void onTick(int) {
  constexpr Seconds kQuiet{2}, kLeastGrace{0.5};
  const int savedErrno = errno;
  const Clock::time_point now = Clock::now();
  if (isOutOfTime() &&
      now - commandDeadline >
          std::max(kLeastGrace, Seconds(commandDeadline - kStart) / 20))
    exitWith(kOutOfTime, ExitCode::Undecided);
  if (const Seconds elapsed = now - kStart;
      elapsed >= kQuiet && isatty(STDERR_FILENO))
    Activity::draw(static_cast<unsigned>(elapsed.count()));
  errno = savedErrno;
}

void tool::startTicking() {
  if (commandDeadline == Clock::time_point::max() && !isatty(STDERR_FILENO))
    return;
  struct sigaction action{};
  action.sa_handler = onTick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  constexpr timeval kTick{0, 200'000};
  const itimerval timer{kTick, kTick};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

bool tool::isInterrupted() { return interruptions != 0 || isOutOfTime(); }

void tool::catchInterruptions() {
  struct sigaction action{};
  action.sa_handler = [](int) { interruptions = 1; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int request : {SIGINT, SIGTERM})
    sigaction(request, &action, nullptr);
}
