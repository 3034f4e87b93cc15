// libFuzzer on the reader of CUDA Tile IR, and on the translation.
#include "ir/cutile/Translate.h"

// NOLINTBEGIN(readability-identifier-naming): the runtimes' names.

/// The uninstrumented libraries would never unpoison what our copies of LLVM's
/// allocators poison.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  llvm::consumeError(memproof::cutile::translateToText(
                         llvm::toStringRef(llvm::ArrayRef(data, size)))
                         .takeError());
  return 0;
}

// NOLINTEND(readability-identifier-naming)
