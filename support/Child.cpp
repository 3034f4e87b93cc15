#include "support/Child.h"

#include "support/Wire.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace memproof;
using llvm::sys::RetryAfterSignal;

using Length = uint64_t;

int memproof::checked(int result, const char *action) {
  if (result < 0)
    llvm::reportFatalUsageError(llvm::Twine("cannot ") + action + ": " +
                                llvm::sys::StrError());
  return result;
}

void Channel::send(llvm::StringRef message) const {
  std::string frame;
  put<Length>(frame, message.size());
  frame += message;
  for (llvm::StringRef rest = frame; !rest.empty();) {
    const ssize_t count = RetryAfterSignal(-1, ::send, descriptor, rest.begin(),
                                           rest.size(), MSG_NOSIGNAL);
    if (count < 0)
      return;
    rest = rest.drop_front(count);
  }
}

std::optional<std::string> Channel::receive() const {
  auto fill = [&](char *bytes, size_t size) {
    for (ssize_t count = 0; size != 0; bytes += count, size -= count) {
      count = RetryAfterSignal(-1, read, descriptor, bytes, size);
      if (count <= 0)
        return false;
    }
    return true;
  };
  Length length = 0;
  if (!fill(reinterpret_cast<char *>(&length), sizeof length))
    return std::nullopt;
  std::string message(length, '\0');
  return fill(message.data(), length) ? std::optional(std::move(message))
                                      : std::nullopt;
}

/// The sizes of the address space, and of its resident part.
static std::pair<uint64_t, uint64_t> memoryUse() {
  uint64_t mapped = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  const uint64_t page = sysconf(_SC_PAGESIZE);
  return {mapped * page, resident * page};
}

uint64_t memproof::residentBytes() { return memoryUse().second; }

static void limitGrowth(uint64_t extraBytes) {
  const rlim_t bytes = memoryUse().first + extraBytes;
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_AS, &limit);
}

/// Gives the child a process group of its own, which ends with the parent.
static void bindToParent(pid_t parent) {
  setpgid(0, 0);
  for (const int request : {SIGINT, SIGTERM, SIGALRM})
    std::signal(request, SIG_DFL);
  // Outside the terminal's group, writing to it must not stop the process.
  std::signal(SIGTTOU, SIG_IGN);
  std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  if (getppid() != parent)
    _exit(1);
  const rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
}

/// The children of this process that have not been collected.
static llvm::SmallVector<pid_t> &offspring() {
  static llvm::SmallVector<pid_t> pids;
  return pids;
}

/// In a container nobody may collect orphans, and a campaign would pile them
/// up.
static void collectOffspring() {
  for (const pid_t pid : offspring()) {
    kill(-pid, SIGKILL);
    RetryAfterSignal(-1, waitpid, pid, nullptr, 0);
  }
}

Child::Child(llvm::function_ref<void(Channel &)> body,
             std::optional<uint64_t> extraBytes) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()),
          "connect to a process");
  llvm::outs().flush();
  const pid_t parent = getpid();
  pid = checked(fork(), "start a process");
  if (pid == 0) {
    close(ends[0]);
    offspring().clear();
    bindToParent(parent);
    crashSite->watch();
    // Standard output belongs to the parent's report.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (extraBytes)
      limitGrowth(*extraBytes);
    Channel channel(ends[1]);
    body(channel);
    llvm::outs().flush();
    collectOffspring();
    _exit(0);
  }
  offspring().push_back(pid);
  setpgid(pid, pid);
  close(ends[1]);
  descriptor = ends[0];
}

Child::~Child() {
  if (current == State::Running) {
    kill(-pid, SIGKILL);
    reap();
  }
  close(descriptor);
}

void Child::hangUp() const {
  if (current == State::Running)
    kill(pid, SIGHUP);
}

std::optional<std::string> memproof::describeFailure(int status) {
  if (WIFSIGNALED(status))
    return std::string(strsignal(WTERMSIG(status)));
  if (WEXITSTATUS(status) != 0)
    return "exit status " + std::to_string(WEXITSTATUS(status));
  return std::nullopt;
}

void Child::reap() {
  // The group is swept before the child is collected, while its id is ours.
  siginfo_t info{};
  RetryAfterSignal(-1, waitid, P_PID, pid, &info, WEXITED | WNOWAIT);
  kill(-pid, SIGKILL);
  int status = 0;
  RetryAfterSignal(-1, waitpid, pid, &status, 0);
  llvm::erase(offspring(), pid);
  const std::optional<std::string> failure = describeFailure(status);
  current = failure ? State::Died : State::Finished;
  cause = failure.value_or("");
  if (const std::string site = crashSite->name(); failure && !site.empty())
    cause += " in " + site;
}

std::optional<std::string> Child::takeMessage() {
  llvm::StringRef rest = buffer;
  if (rest.size() < sizeof(Length))
    return std::nullopt;
  const auto length = take<Length>(rest);
  if (rest.size() < length)
    return std::nullopt;
  std::string message = rest.take_front(length).str();
  buffer.erase(0, sizeof length + length);
  return message;
}

static int millisecondsUntil(Clock::time_point deadline) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return static_cast<int>(std::clamp<int64_t>(left.count(), 0, INT_MAX));
}

std::optional<std::string> Child::receive(Clock::time_point deadline) {
  while (true) {
    if (std::optional<std::string> message = takeMessage())
      return message;
    if (current != State::Running)
      return std::nullopt;
    pollfd request{descriptor, POLLIN, 0};
    const int ready = poll(&request, 1, millisecondsUntil(deadline));
    if (ready == 0)
      return std::nullopt;
    if (ready < 0)
      continue;
    std::array<char, 16384> chunk;
    const ssize_t count =
        RetryAfterSignal(-1, read, descriptor, chunk.data(), chunk.size());
    if (count > 0)
      buffer.append(chunk.data(), count);
    else
      reap();
  }
}

void Child::waitForAny(llvm::ArrayRef<const Child *> children,
                       Clock::time_point deadline) {
  llvm::SmallVector<pollfd> requests;
  for (const Child *child : children)
    requests.push_back({child->descriptor, POLLIN, 0});
  poll(requests.data(), requests.size(), millisecondsUntil(deadline));
}
