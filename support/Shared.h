// A value that a process and the children that it forks all see.
#pragma once

#include "llvm/Support/ErrorHandling.h"

#include <new>
#include <sys/mman.h>
#include <type_traits>

namespace memproof {

/// Unlike a message, it costs no system call and outlives a crash.
template <typename T>
  requires std::is_trivially_destructible_v<T>
class Shared {
public:
  Shared() {
    void *page = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map a shared page");
    value = new (page) T();
  }
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;
  ~Shared() { munmap(value, sizeof(T)); }

  T &operator*() const { return *value; }
  T *operator->() const { return value; }

private:
  T *value;
};

} // namespace memproof
