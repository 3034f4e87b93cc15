#include "support/Terminal.h"

#include "support/Files.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/WithColor.h"

#include <atomic>
#include <charconv>
#include <unistd.h>

using namespace memproof;
using llvm::StringRef;

std::string memproof::printable(StringRef text) {
  const std::string valid = validUTF8(text);
  std::string shown;
  for (StringRef rest = valid; !rest.empty();) {
    const auto first = static_cast<unsigned char>(rest.front());
    // U+0080 to U+009F are control characters too.
    const bool isLong =
        first == 0xC2 && static_cast<unsigned char>(rest[1]) < 0xA0;
    const bool isControl = isLong || first == 0x7F ||
                           (first < ' ' && first != '\n' && first != '\t');
    shown += isControl ? "?" : rest.take_front();
    rest = rest.drop_front(isLong ? 2 : 1);
  }
  return shown;
}

void memproof::warnOnce(const llvm::Twine &message) {
  static llvm::StringSet<> given;
  if (given.insert(message.str()).second)
    llvm::WithColor::warning(llvm::errs(), "memproof")
        << printable(message.str()) << "\n";
}

static std::atomic<const Activity *> innermost = nullptr;
/// The process that has drawn a line and not erased it, or zero.
static std::atomic<pid_t> drawer = 0;

static void writeToTerminal(StringRef text) {
  std::ignore = write(STDERR_FILENO, text.begin(), text.size());
}

Activity::Activity(const llvm::Twine &description)
    : text(printable(StringRef(description.str()).split('\n').first)),
      outer(innermost.exchange(this)) {}

Activity::~Activity() {
  innermost = outer;
  if (drawer != 0 && drawer.exchange(0) == getpid())
    writeToTerminal("\r\033[K");
}

void Activity::draw(unsigned seconds) {
  const Activity *activity = innermost;
  if (!activity)
    return;
  std::array<char, 16> digits{};
  const char *end = std::to_chars(digits.begin(), digits.end(), seconds).ptr;
  drawer = getpid();
  // A line that wrapped could not be rewritten, so wrapping is off meanwhile.
  for (const StringRef part :
       {StringRef("\r\033[?7l"), StringRef(digits.data(), end - digits.data()),
        StringRef(" s: "), StringRef(activity->text),
        StringRef("\033[K\033[?7h\r")})
    writeToTerminal(part);
}
