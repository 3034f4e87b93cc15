#include "tools/memproof/Npy.h"

#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace memproof;
using namespace memproof::tool;

static uint64_t readWord(llvm::StringRef bytes, bool isBigEndian = false) {
  uint64_t word = 0;
  for (size_t i = 0; i < bytes.size(); ++i)
    word = (word << 8) |
           static_cast<uint8_t>(bytes[isBigEndian ? i : bytes.size() - 1 - i]);
  return word;
}

/// What the pattern's group matches after `key` in the header's dictionary.
static std::optional<llvm::StringRef> field(llvm::StringRef header,
                                            const std::string &key,
                                            const std::string &pattern) {
  llvm::SmallVector<llvm::StringRef, 2> groups;
  if (!llvm::Regex("['\"]" + key + "['\"] *: *" + pattern)
           .match(header, &groups))
    return std::nullopt;
  return groups[1];
}

static bool holds(llvm::StringRef descr, oracle::ScalarType element) {
  if (descr.substr(2) != std::to_string(element.bytes()) ||
      element.format == oracle::FloatFormat::BF16)
    return false;
  if (element.isFloat())
    return descr[1] == 'f';
  return descr[1] == 'i' || descr[1] == 'u' || descr[1] == 'b';
}

llvm::Expected<Array> tool::parseNpy(llvm::StringRef bytes,
                                     oracle::ScalarType element) {
  if (!bytes.consume_front("\x93NUMPY") || bytes.size() < 6)
    return makeError("it is no .npy file");
  const size_t lengthBytes = bytes[0] == 1 ? 2 : 4;
  const uint64_t length = readWord(bytes.substr(2, lengthBytes));
  const llvm::StringRef header = bytes.substr(2 + lengthBytes, length);
  const llvm::StringRef data = bytes.substr(2 + lengthBytes + length);
  const auto descr = field(header, "descr", "['\"]([<>|=][a-zA-Z][0-9]+)['\"]");
  const auto order = field(header, "fortran_order", "(True|False)");
  const auto sizes = field(header, "shape", "\\(([0-9, ]*)\\)");
  if (!descr || !order || !sizes)
    return makeError("its header describes no plain array");
  if (!holds(*descr, element))
    return makeError("it holds '" + *descr +
                     "', which is not the argument's element type");

  llvm::SmallVector<llvm::StringRef> parts;
  llvm::SplitString(*sizes, parts, ", ");
  llvm::SmallVector<uint64_t> shape(parts.size());
  uint64_t count = 1;
  for (auto [part, size] : llvm::zip(parts, shape))
    count = llvm::SaturatingMultiply(
        count, part.getAsInteger(10, size) ? UINT64_MAX : size);
  const unsigned width = element.bytes();
  if (llvm::SaturatingMultiply<uint64_t>(count, width) != data.size())
    return makeError("it has " + llvm::Twine(data.size()) +
                     " bytes of data, which does not match its shape (" +
                     *sizes + ")");

  Array array{shape, {}};
  for (uint64_t cell = 0; cell < count; ++cell) {
    uint64_t stored = cell;
    if (*order == "True") {
      stored = 0;
      for (uint64_t rest = cell; const uint64_t size : llvm::reverse(shape)) {
        stored = (stored * size) + (rest % size);
        rest /= size;
      }
    }
    array.cells.push_back(
        readWord(data.substr(stored * width, width), descr->front() == '>'));
    if (array.cells.back() > oracle::maskOf(element.width))
      return makeError("its cell " + llvm::Twine(cell) +
                       " does not fit the element type");
  }
  return array;
}
