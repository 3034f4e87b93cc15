#include "ir/cutile/Cursor.h"

#include "llvm/Support/LEB128.h"
#include "llvm/Support/MathExtras.h"

using namespace memproof::cutile;
using llvm::StringRef;
using llvm::Twine;

void Cursor::fail(const Twine &cause) {
  if (!hasFailed())
    file->failure = ("byte " + Twine(position()) + ": " + cause).str();
}

void Cursor::finish() {
  if (!atEnd())
    fail(Twine(part) + " goes on past its contents");
}

StringRef Cursor::bytes(uint64_t count) {
  if (count > rest.size())
    fail(Twine(part) + " ends too early");
  const StringRef taken = rest.take_front(hasFailed() ? 0 : count);
  rest = rest.drop_front(taken.size());
  return taken;
}

uint64_t Cursor::fixed(unsigned width) {
  uint64_t value = 0;
  for (const uint8_t byte : llvm::reverse(bytes(width)))
    value = (value << 8) | byte;
  return value;
}

uint64_t Cursor::varint() {
  unsigned length = 0;
  const char *error = nullptr;
  // LLVM shifts too far on a longer one.
  const StringRef longest = rest.take_front(10);
  const uint64_t value = llvm::decodeULEB128(longest.bytes_begin(), &length,
                                             longest.bytes_end(), &error);
  if (error)
    fail(length == rest.size() ? Twine(part) + " ends too early"
                               : "a number has more than 64 bits");
  bytes(length);
  return hasFailed() ? 0 : value;
}

int64_t Cursor::signedVarint() {
  const uint64_t zigzag = varint();
  return static_cast<int64_t>((zigzag >> 1) ^ -(zigzag & 1));
}

uint64_t Cursor::floatBits() {
  constexpr size_t kLast = 9;
  const auto isLast = [](char byte) { return (byte & 0x80) == 0; };
  if (rest.find_if(isLast) != kLast || (rest[kLast] & ~1) != 2)
    return signedVarint();
  const uint64_t lowest = (fixed(1) & 0x7F) >> 1;
  return (varint() << 6) | lowest;
}

uint64_t Cursor::count(unsigned width) {
  const uint64_t value = varint();
  if (value > rest.size() / width)
    fail(Twine(part) + " is too short for a list of " + Twine(value));
  return hasFailed() ? 0 : value;
}

std::optional<size_t> Cursor::index(size_t size, const char *table) {
  const uint64_t value = varint();
  if (value >= size)
    fail("there is no " + Twine(table) + " " + Twine(value));
  return hasFailed() ? std::nullopt : std::optional(value);
}

Numbers Cursor::numbers(unsigned width) {
  const uint64_t size = count(width);
  if (size > kMostDimensions)
    fail("there are more than " + Twine(kMostDimensions) + " dimensions");
  Numbers list;
  while (list.size() < size && !hasFailed())
    list.push_back(llvm::SignExtend64(fixed(width), 8 * width));
  return list;
}

void Cursor::align(uint64_t alignment) {
  if (!llvm::isPowerOf2_64(alignment))
    return fail("an alignment of " + Twine(alignment) + " is no power of two");
  const auto offset = static_cast<uint64_t>(rest.begin() - start);
  bytes(-offset & (alignment - 1));
}

std::vector<Cursor> Cursor::table(unsigned width, const char *entry) {
  std::vector<uint64_t> offsets(count(width));
  // An empty table may stop here.
  if (!atEnd() || !offsets.empty())
    align(width);
  for (uint64_t &offset : offsets)
    offset = fixed(width);
  offsets.push_back(rest.size());
  if (!llvm::is_sorted(offsets))
    fail(Twine(part) + " has offsets that are out of order, or out of range");
  const StringRef data = all();
  std::vector<Cursor> entries;
  for (size_t next = 1; next < offsets.size() && !hasFailed(); ++next)
    entries.emplace_back(*file, data.slice(offsets[next - 1], offsets[next]),
                         entry);
  return entries;
}
