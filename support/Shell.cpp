#include "support/Shell.h"

#include "support/Files.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <fstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace memproof;
using llvm::StringRef;

/// Zero if the process at `folder` of /proc is gone.
static pid_t parentOf(const std::string &folder) {
  std::string stat;
  std::getline(std::ifstream(folder + "/stat"), stat, '\0');
  // It reads "PID (NAME) STATE PARENT ...", and the name may hold anything.
  StringRef rest = StringRef(stat).rsplit(") ").second.split(' ').second;
  pid_t parent = 0;
  return rest.consumeInteger(10, parent) ? 0 : parent;
}

/// False if there was none that this process may kill.
static bool killChildren() {
  bool hasKilled = false;
  for (const std::string &folder : llvm::expectedToOptional(listFolder("/proc"))
                                       .value_or(std::vector<std::string>()))
    if (pid_t pid = 0;
        !llvm::sys::path::filename(folder).getAsInteger(10, pid) &&
        parentOf(folder) == getpid())
      hasKilled |= kill(pid, SIGKILL) == 0;
  return hasKilled;
}

/// The children of each process that dies become ours, and die in turn.
static void killDescendants() {
  while (true) {
    const pid_t collected = waitpid(-1, nullptr, WNOHANG);
    if (collected < 0 || (collected == 0 && !killChildren()))
      return;
    if (collected == 0)
      waitpid(-1, nullptr, 0);
  }
}

/// Gives the status of `shell`, or nothing if we are told to end first.
static std::optional<int> awaitShell(pid_t shell, const sigset_t &awaited) {
  for (int signal = 0; signal != SIGHUP; sigwait(&awaited, &signal))
    for (int status = 0; const pid_t pid = waitpid(-1, &status, WNOHANG);)
      if (pid == shell || pid < 0)
        return status;
  return std::nullopt;
}

static void supervise(const std::string &command, std::array<int, 3> streams,
                      llvm::ArrayRef<int> otherEnds, const Channel &channel) {
  sigset_t awaited, usual;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGHUP);
  sigaddset(&awaited, SIGCHLD);
  sigprocmask(SIG_BLOCK, &awaited, &usual);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t shell = checked(fork(), "start a process");
  if (shell == 0) {
    sigprocmask(SIG_SETMASK, &usual, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    for (auto [standard, stream] : llvm::enumerate(streams))
      dup2(stream, static_cast<int>(standard));
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  // A copy of a pipe's end that stayed open here would hide its closing.
  llvm::for_each(streams, close);
  llvm::for_each(otherEnds, close);
  const std::optional<int> status = awaitShell(shell, awaited);
  killDescendants();
  channel.send(status ? describeFailure(*status).value_or("") : "stopped");
}

Shell::Shell(const std::string &command, std::array<int, 3> streams,
             llvm::ArrayRef<int> otherEnds)
    : supervisor([&](Channel &channel) {
        supervise(command, streams, otherEnds, channel);
      }) {}

Shell::~Shell() {
  if (isOver)
    return;
  supervisor.hangUp();
  hasEnded(Clock::now() + std::chrono::seconds(1));
}

bool Shell::hasEnded(Clock::time_point deadline) {
  if (isOver)
    return true;
  const std::optional<std::string> ending = supervisor.receive(deadline);
  isOver = ending || supervisor.state() != Child::State::Running;
  if (isOver && ending != "")
    how = ending.value_or(supervisor.causeOfDeath());
  return isOver;
}

namespace {

/// A nameless file: unlike a pipe it never blocks, and it leaves nothing
/// behind.
class MemoryFile {
public:
  MemoryFile()
      : descriptor(
            checked(memfd_create("memproof", MFD_CLOEXEC), "create a file")) {}
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  size_t size() const {
    struct stat status{};
    fstat(descriptor, &status);
    return status.st_size;
  }

  std::string contents(size_t most) const {
    std::string text(std::min(size(), most), '\0');
    text.resize(
        std::max<ssize_t>(pread(descriptor, text.data(), text.size(), 0), 0));
    return text;
  }

  const int descriptor;
};

} // namespace

CommandResult memproof::runCommand(const std::string &command, StringRef input,
                                   Seconds timeout) {
  constexpr size_t kMostMiB = 256, kMostBytes = kMostMiB << 20;
  const MemoryFile in, out, err;
  llvm::raw_fd_ostream(in.descriptor, /*shouldClose=*/false,
                       /*unbuffered=*/true)
      << input;
  lseek(in.descriptor, 0, SEEK_SET);
  // A limit on file sizes would hold for the command's own files too.
  auto isFlooded = [&] { return out.size() + err.size() > kMostBytes; };

  CommandResult result;
  {
    const Clock::time_point deadline = after(timeout);
    Shell shell(command, {in.descriptor, out.descriptor, err.descriptor});
    while (!shell.hasEnded(std::min(deadline, after(Seconds(0.02)))) &&
           !isFlooded() && !result.timedOut)
      result.timedOut = Clock::now() >= deadline;
    result.failure = result.timedOut ? "timed out" : shell.failure();
  }
  if (isFlooded()) {
    result.failure =
        "it printed more than " + std::to_string(kMostMiB) + " MiB";
    return result;
  }
  result.hasReadInput = lseek(in.descriptor, 0, SEEK_CUR) != 0;
  result.output = out.contents(kMostBytes);
  result.errors = err.contents(kMostBytes);
  return result;
}
