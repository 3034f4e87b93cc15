// What the threads of a concrete run do to order their accesses. The report of
// a race is made from these.
#pragma once

#include "oracle/machine/Order.h"

namespace memproof::oracle {

struct Event {
  enum class Kind : uint8_t {
    /// These two are of the whole block of `thread`.
    Barrier,
    WorkgroupBarrier,
    /// Of asynchronous work, whose first node is `node`. It lands just after
    /// the wait that ends it.
    Start,
    Landing,
    Commit,
    GroupWait,
    /// For a tag or a token.
    Wait,
    Arrival,
    PhaseWait,
  };

  Kind kind{};
  ThreadId thread{};
  /// The thread's accesses before the event have lower nodes.
  NodeId node{};
  LocationId location{};

  bool isBarrier() const { return kind <= Kind::WorkgroupBarrier; }
};

} // namespace memproof::oracle
