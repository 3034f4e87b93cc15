// Plain values as bytes, between processes of this same program.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <string>

namespace memproof {

template <typename T>
  requires std::is_trivially_copyable_v<T>
void put(std::string &bytes, const T &value) {
  bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
}

/// Removes a value from the front of `bytes`.
template <typename T>
  requires std::is_trivially_copyable_v<T>
T take(llvm::StringRef &bytes) {
  T value;
  std::memcpy(&value, bytes.begin(), sizeof value);
  bytes = bytes.drop_front(sizeof value);
  return value;
}

} // namespace memproof
