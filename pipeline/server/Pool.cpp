#include "pipeline/server/Pool.h"

#include "pipeline/server/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace memproof;
using namespace memproof::server;
using llvm::sys::RetryAfterSignal;

using Kind = StepFailure::Kind;

/// A short --timeout is meant for passes, and not for loading a compiler.
constexpr Seconds kLeastStartTime{30};

static std::pair<Descriptor, Descriptor> socketPair(int type) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()),
          "connect to a server");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

static bool hasLeft(int client) {
  pollfd request{client, 0, 0};
  return poll(&request, 1, 0) > 0;
}

namespace {

/// One byte, with room for a file descriptor to go along.
struct Envelope {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{nullptr, 0, &data, 1, control.data(), control.size(), 0};
};

/// The keeper's side: a server that is started whenever none is running.
class Restarter {
public:
  Restarter(const std::string &command, Seconds timeout)
      : command(command), timeout(timeout) {}

  ~Restarter() {
    if (process && process->isUsable())
      process->dismiss();
  }

  /// A `ready` request gives the text of the server's own `ready`.
  Reply answer(const Message &request, int client) {
    const bool isFresh = !process || !process->isUsable();
    if (isFresh) {
      process.reset();
      process.emplace(command);
      if (std::optional<StepFailure> failure =
              process->awaitReady(std::max(timeout, kLeastStartTime)))
        return std::move(*failure);
    }
    if (request.word == kReady)
      return process->greeting();
    // A client may leave while the server starts. Killing the server for that
    // would have the next client wait just as long.
    if (isFresh && hasLeft(client))
      return "";
    Reply reply = process->ask(request, timeout, client);
    // A server may exit between requests, and this one may have crossed that.
    return process->hasRetired() ? answer(request, client) : reply;
  }

private:
  const std::string &command;
  Seconds timeout;
  std::optional<Process> process;
};

} // namespace

static bool sendDescriptor(int socket, const Descriptor &sent) {
  Envelope envelope;
  cmsghdr *control = CMSG_FIRSTHDR(&envelope.header);
  const int number = sent.get();
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  control->cmsg_len = CMSG_LEN(sizeof number);
  std::memcpy(CMSG_DATA(control), &number, sizeof number);
  return RetryAfterSignal(-1, sendmsg, socket, &envelope.header, MSG_NOSIGNAL) >
         0;
}

/// Gives nothing once the socket is shut down.
static std::optional<Descriptor> receiveDescriptor(int socket) {
  Envelope envelope;
  if (RetryAfterSignal(-1, recvmsg, socket, &envelope.header,
                       MSG_CMSG_CLOEXEC) <= 0)
    return std::nullopt;
  int number = -1;
  if (const cmsghdr *control = CMSG_FIRSTHDR(&envelope.header))
    std::memcpy(&number, CMSG_DATA(control), sizeof number);
  return Descriptor(number);
}

/// Gives nothing if the other process has gone.
static std::optional<Message> receiveMessage(const Descriptor &socket) {
  std::string pending;
  return llvm::expectedToOptional(readMessage(socket.get(), pending))
      .value_or(std::nullopt);
}

class Pool::Keeper {
public:
  Keeper(const std::string &command, Seconds timeout)
      : lockFile(
            checked(memfd_create("memproof", MFD_CLOEXEC), "create a file")) {
    Descriptor inner;
    std::tie(door, inner) = socketPair(SOCK_SEQPACKET);
    process.emplace([&](Channel &) {
      std::signal(SIGPIPE, SIG_IGN);
      Restarter server(command, timeout);
      while (const std::optional<Descriptor> client =
                 receiveDescriptor(inner.get()))
        if (const std::optional<Message> request = receiveMessage(*client))
          writeAll(client->get(),
                   toMessage(server.answer(*request, client->get())).encode());
    });
  }

  /// A keeper that ends by itself collects its server.
  ~Keeper() {
    shutdown(door.get(), SHUT_WR);
    process->receive(after(Seconds(2)));
  }

  /// Gives nothing if another process is using it.
  std::optional<Reply> tryAsk(const Message &request) {
    if (!setLock(F_WRLCK))
      return std::nullopt;
    auto [ours, theirs] = socketPair(SOCK_STREAM);
    // What fits into the socket goes first, so that the keeper wakes only once.
    const std::string bytes = request.encode();
    const ssize_t early =
        send(ours.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    std::optional<Message> reply;
    if (sendDescriptor(door.get(), std::exchange(theirs, Descriptor())) &&
        writeAll(ours.get(), llvm::StringRef(bytes).drop_front(
                                 std::max<ssize_t>(early, 0))))
      reply = receiveMessage(ours);
    setLock(F_UNLCK);
    if (!reply)
      return StepFailure{Kind::Crash, "the server's parent process was killed"};
    return toReply(std::move(*reply));
  }

private:
  /// A record lock belongs to one process, and ends when that dies.
  bool setLock(short type) const {
    struct flock lock{};
    lock.l_type = type;
    return fcntl(lockFile.get(), F_SETLK, &lock) == 0;
  }

  Descriptor lockFile;
  /// Clients send their sockets through this.
  Descriptor door;
  std::optional<Child> process;
};

Pool::Pool(std::string command, Seconds timeout)
    : command(std::move(command)), timeout(timeout) {}

Pool::~Pool() = default;

Reply Pool::ask(const Message &request) {
  // The newest is shared with the fewest other processes.
  for (const std::unique_ptr<Keeper> &keeper : llvm::reverse(keepers))
    if (std::optional<Reply> reply = keeper->tryAsk(request))
      return std::move(*reply);
  keepers.push_back(std::make_unique<Keeper>(command, timeout));
  std::optional<Reply> reply = keepers.back()->tryAsk(request);
  checked(reply ? 0 : -1, "lock a file");
  return std::move(*reply);
}

std::variant<Format, StepFailure> Pool::start() {
  Reply reply = ask({kReady.str(), ""});
  if (auto *failure = std::get_if<StepFailure>(&reply))
    return std::move(*failure);
  return std::get<std::string>(reply) == kBytecode ? Format::Bytecode
                                                   : Format::Text;
}

Reply Pool::transform(std::string module) {
  return ask({kModule.str(), std::move(module)});
}
