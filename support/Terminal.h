// What a command shows on the terminal besides its results.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace memproof {

/// `text` without what a terminal would act on or could not show: control
/// characters, and bytes that are no UTF-8.
std::string printable(llvm::StringRef text);

/// Prints a warning to standard error, unless this process has done so before.
void warnOnce(const llvm::Twine &message);

/// Names the work that is under way for as long as it lives. Nothing else may
/// be printed meanwhile.
class Activity {
public:
  explicit Activity(const llvm::Twine &description);
  Activity(const Activity &) = delete;
  Activity &operator=(const Activity &) = delete;
  ~Activity();

  /// Writes the innermost activity over the last line of the terminal. It is
  /// safe in a signal handler.
  static void draw(unsigned seconds);

private:
  std::string text;
  const Activity *outer;
};

} // namespace memproof
