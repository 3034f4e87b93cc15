#include "pipeline/server/Process.h"

#include <array>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

using namespace memproof;
using namespace memproof::server;
using llvm::StringRef;

using Kind = StepFailure::Kind;

/// For a server to exit, once one of its streams is closed.
constexpr Seconds kExitTime{1};

namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "connect to a server");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }

  Descriptor reader, writer;
};

} // namespace

Process::Process(const std::string &command) {
  Pipe in, out, err;
  shell.emplace(
      command, std::array{in.reader.get(), out.writer.get(), err.writer.get()},
      std::array{in.writer.get(), out.reader.get(), err.reader.get()});
  input = std::move(in.writer);
  output = std::move(out.reader);
  errors = std::move(err.reader);
  // A server that does not read must not block us.
  fcntl(input.get(), F_SETFL, O_NONBLOCK);
}

bool Process::isUsable() { return !isBroken && !shell->hasEnded(Clock::now()); }

void Process::dismiss() {
  input = Descriptor();
  shell->hasEnded(after(kExitTime));
}

static bool isReadable(const Descriptor &descriptor) {
  pollfd request{descriptor.get(), POLLIN, 0};
  return poll(&request, 1, 0) > 0;
}

void Process::readErrors() {
  constexpr size_t kKeptBytes = size_t{1} << 20;
  if (!readSome(errors.get(), printed))
    errors = Descriptor();
  if (printed.size() > 2 * kKeptBytes)
    printed.erase(0, printed.size() - kKeptBytes);
}

StepFailure Process::fail(Kind kind, const std::string &what) {
  isBroken = true;
  // One read takes all that a pipe holds.
  if (isReadable(errors))
    readErrors();
  return {kind, StringRef(what + "\n" + printed).trim().str()};
}

std::variant<Message, StepFailure>
Process::exchange(StringRef request, Seconds timeout, int client) {
  constexpr int kPollMilliseconds = 20;
  const Clock::time_point deadline = after(timeout);
  std::string received;
  while (Clock::now() < deadline) {
    if (!request.empty()) {
      const ssize_t count = write(input.get(), request.begin(), request.size());
      if (count >= 0)
        request = request.drop_front(count);
      else if (errno == EPIPE)
        request = {};
    }
    std::array<pollfd, 4> events{
        {{output.get(), POLLIN, 0},
         {errors.get(), POLLIN, 0},
         {client, 0, 0},
         {request.empty() ? -1 : input.get(), POLLOUT, 0}}};
    if (poll(events.data(), events.size(), kPollMilliseconds) < 0)
      continue;
    if (events[1].revents != 0)
      readErrors();
    if (events[2].revents != 0)
      break;
    // A process that the shell left behind may hold the output open.
    const bool isOver =
        events[0].revents != 0
            ? !readSome(output.get(), received)
            : shell->hasEnded(Clock::now()) && !isReadable(output);
    if (isOver && !shell->hasEnded(after(kExitTime)))
      return fail(Kind::Invalid, "the server closed its standard output");
    if (isOver) {
      const std::optional<std::string> &failure = shell->failure();
      isRetired = hasAnswered && !failure && received.empty();
      return fail(failure ? Kind::Crash : Kind::Invalid,
                  failure.value_or("the server ended without a whole reply"));
    }

    llvm::Expected<std::optional<Message>> message = takeMessage(received);
    if (!message)
      return fail(Kind::Invalid, llvm::toString(message.takeError()));
    if (!*message)
      continue;
    if (!received.empty())
      return fail(Kind::Invalid, "a message is longer than it says");
    if (!request.empty())
      return fail(Kind::Invalid, "the server did not read the whole request");
    printed.clear();
    return std::move(**message);
  }
  isBroken = true;
  return StepFailure::hang(timeout);
}

std::optional<StepFailure> Process::awaitReady(Seconds timeout) {
  const auto first = exchange("", timeout, /*client=*/-1);
  const auto *failure = std::get_if<StepFailure>(&first);
  if (failure && failure->kind != Kind::Hang)
    return *failure;
  if (failure || std::get<Message>(first).word != kReady)
    return fail(Kind::Invalid, "it did not start with the message 'ready 0'");
  readyText = std::get<Message>(first).text;
  if (!readyText.empty() && readyText != kBytecode)
    return fail(Kind::Invalid, "'ready' takes no text but 'bytecode'");
  return std::nullopt;
}

Reply Process::ask(const Message &request, Seconds timeout, int client) {
  auto answer = exchange(request.encode(), timeout, client);
  if (auto *failure = std::get_if<StepFailure>(&answer))
    return std::move(*failure);
  hasAnswered = true;
  Reply reply = toReply(std::get<Message>(std::move(answer)));
  // After a crash or a hang that it reports itself, its state is in doubt.
  if (const auto *failure = std::get_if<StepFailure>(&reply))
    isBroken = failure->kind == Kind::Crash || failure->kind == Kind::Hang;
  return reply;
}
