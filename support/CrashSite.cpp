#include "support/CrashSite.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Demangle/Demangle.h"

#include <csignal>
#include <dlfcn.h>
#include <execinfo.h>

using namespace memproof;

static CrashSite *watched = nullptr;

// The first call loads the unwinder, which a signal handler cannot do safely.
[[maybe_unused]] static const int kPrimed = [] {
  void *frame = nullptr;
  return backtrace(&frame, 1);
}();

void CrashSite::onSignal(int signal) {
  watched->depth = backtrace(watched->frames.data(), watched->frames.size());
  raise(signal);
}

void CrashSite::watch() {
  watched = this;
  // A stack that has overflowed has no room for the handler.
  static std::array<char, 1 << 16> room;
  const stack_t stack{room.data(), 0, room.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (const int fatal : {SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
    sigaction(fatal, &action, nullptr);
}

/// Without parameters and template arguments, which are long and unstable.
static std::string plainName(const char *symbol) {
  const std::string full = llvm::demangle(symbol);
  const llvm::StringRef name = llvm::StringRef(full).take_until(
      [](char c) { return c == '(' || c == '<'; });
  return name.substr(name.rfind(' ') + 1).str();
}

std::string CrashSite::name() const {
  // A fork keeps every address, so the parent can look them up.
  for (const void *frame : llvm::ArrayRef(frames).take_front(depth)) {
    Dl_info info{};
    if (dladdr(frame, &info) == 0 || !info.dli_sname ||
        llvm::StringRef(info.dli_fname).contains("/libc.so"))
      continue;
    const std::string function = plainName(info.dli_sname);
    const llvm::StringRef name = function;
    if (!name.empty() && !name.starts_with("std::") &&
        !name.starts_with("llvm::") && !name.starts_with("__") &&
        !name.contains("CrashSite"))
      return function;
  }
  return "";
}
