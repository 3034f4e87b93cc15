// Launches of two threads that copy asynchronously, wait, and meet at barriers
// and barrier objects. Like the tiny kernels they share no code with the
// oracle.
//
// A kernel takes a flag, two cells of global memory, and an output for what its
// threads load. It has two cells of workgroup memory, and two barrier objects.
#pragma once

#include "fuzz/generator/Choices.h"

#include <string>

namespace memproof::waits {

enum class Kind : uint8_t {
  Load,
  Store,
  /// From the global cell `other` to the workgroup cell `place`.
  Copy,
  Commit,
  /// It leaves `number` groups in flight.
  Wait,
  Barrier,
  /// At the barrier object `number`; `place` is the parity to wait for.
  Arrive,
  WaitPhase,
};

enum class Guard : uint8_t { Always, FirstThread, SecondThread, Flag, NoFlag };

/// 0 or 1: a sum modulo 2.
struct Bit {
  bool constant = false, addsThread = false, addsTrip = false;

  unsigned at(unsigned thread, unsigned trip) const {
    return (constant + (addsThread * thread) + (addsTrip * trip)) % 2;
  }
};

struct Statement {
  Kind kind = Kind::Load;
  Guard guard = Guard::Always;
  Bit place = {}, other = {};
  bool isGlobal = false;
  /// Of a load, its column of the output; of a store, the value.
  unsigned number = 0;
};

inline constexpr unsigned kTrips = 3, kColumns = 8;

struct Kernel {
  /// Before the loop, in it, and after it.
  std::array<std::vector<Statement>, 3> parts;
  /// The arrivals that each barrier object needs.
  std::array<unsigned, 2> counts{2, 2};
};

/// A kernel with few waits and barriers to spare.
Kernel generate(fuzz::Choices &choices);
Kernel mutate(Kernel kernel, fuzz::Choices &choices);
std::string toMlir(const Kernel &kernel);

} // namespace memproof::waits
