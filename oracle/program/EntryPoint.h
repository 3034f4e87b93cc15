// What an importer makes of one entry point.
#pragma once

#include "oracle/program/Program.h"

#include <variant>

namespace memproof::oracle {

/// Something that the oracle gives no meaning to.
struct Unsupported {
  Location location;
  std::string reason;
};

struct EntryPoint {
  std::string name;
  Location location;
  std::variant<Program, Unsupported> program;
  /// How its signature was paired with that of the other side, if they differ.
  std::vector<std::string> pairing = {};
  /// Why the two sides may differ even if their programs agree.
  std::optional<std::string> obstacle = std::nullopt;

  const Program *getProgram() const { return std::get_if<Program>(&program); }
};

} // namespace memproof::oracle
