// One run of a server's command, from its start until it dies or is killed.
#pragma once

#include "pipeline/server/Protocol.h"
#include "support/Shell.h"

namespace memproof::server {

/// The process that holds one must ignore SIGPIPE.
class Process {
public:
  /// Starts `command` through /bin/sh.
  explicit Process(const std::string &command);

  /// Waits for the server's first message, and says why if it is not `ready`.
  std::optional<StepFailure> awaitReady(Seconds timeout);

  /// The text of that message.
  const std::string &greeting() const { return readyText; }

  /// Sends a module, and waits for the reply. Gives up early if the other end
  /// of the socket `client` is closed.
  Reply ask(const Message &request, Seconds timeout, int client);

  /// Whether it can take a request: it is alive, and has kept to the protocol.
  bool isUsable();
  /// It answered earlier requests, and exited with 0 instead of answering the
  /// last one.
  bool hasRetired() const { return isRetired; }

  /// Closes its input, and gives it a moment to exit by itself.
  void dismiss();

private:
  std::variant<Message, StepFailure> exchange(llvm::StringRef request,
                                              Seconds timeout, int client);
  void readErrors();
  StepFailure fail(StepFailure::Kind kind, const std::string &what);

  /// Our ends of its standard streams.
  Descriptor input, output, errors;
  std::optional<Shell> shell;
  std::string readyText;
  /// Its standard error since the last reply.
  std::string printed;
  bool isBroken = false, hasAnswered = false, isRetired = false;
};

} // namespace memproof::server
