// The running copies of a `--server` command.
//
// Steps are applied in forked processes, which come and go and may be killed at
// any point. So that the server outlasts them, it belongs to a keeper: a
// process that starts it, passes requests on, and replaces it when it fails.
// Every process forked since can use that keeper. A request brings a socket of
// its own, so a client that dies leaves no half message for the next one.
//
// A keeper serves one client at a time. A client that finds all of them busy
// adds one, so parallel jobs never wait for each other's hangs.
#pragma once

#include "pipeline/server/Protocol.h"
#include "support/Clock.h"

#include <memory>
#include <vector>

namespace memproof::server {

class Pool {
public:
  /// `timeout` is for each request.
  Pool(std::string command, Seconds timeout);
  ~Pool();

  /// Starts the first server, and gives the format that it asks for.
  std::variant<Format, StepFailure> start();

  /// What the server makes of a serialized module.
  Reply transform(std::string module);

private:
  class Keeper;

  Reply ask(const Message &request);

  std::string command;
  Seconds timeout;
  std::vector<std::unique_ptr<Keeper>> keepers;
};

} // namespace memproof::server
