// Where a child process crashed, which is what tells two crashes apart.
#pragma once

#include <array>
#include <string>

namespace memproof {

/// To be kept in memory that the child shares with its parent.
class CrashSite {
public:
  /// In the child: notes the stack here if a fatal signal comes.
  void watch();

  /// In the parent: the innermost function that has a name and is no part of a
  /// runtime or a container. Empty if there is none.
  std::string name() const;

private:
  static void onSignal(int signal);

  std::array<void *, 32> frames{};
  int depth = 0;
};

} // namespace memproof
