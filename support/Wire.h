// Plain values as bytes, between processes of this same program.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <string>
#include <utility>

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

inline void putText(std::string &bytes, llvm::StringRef text) {
  put(bytes, text.size());
  bytes += text;
}

inline std::string takeText(llvm::StringRef &bytes) {
  const auto size = take<size_t>(bytes);
  return std::exchange(bytes, bytes.drop_front(size)).take_front(size).str();
}

} // namespace memproof
