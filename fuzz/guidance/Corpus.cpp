#include "fuzz/guidance/Corpus.h"

using namespace memproof;
using namespace memproof::fuzz;

void Corpus::offer(Entry entry, llvm::ArrayRef<Feature> features) {
  bool isNew = false;
  for (const Feature feature : features) {
    isNew |= !seen.test(feature);
    seen.set(feature);
  }
  if (isNew)
    entries.push_back(std::move(entry));
}

/// Half of the time one of the latest, whose features took longest to find.
static const Bytes &pick(llvm::ArrayRef<Corpus::Entry> entries,
                         std::mt19937_64 &random) {
  if (random() % 2 == 0)
    entries = entries.take_back((entries.size() / 8) + 1);
  return entries[random() % entries.size()].bytes;
}

static void mutateOnce(Bytes &bytes, size_t fixed, llvm::ArrayRef<uint8_t> mate,
                       std::mt19937_64 &random) {
  const size_t at = fixed + (random() % (bytes.size() - fixed + 1));
  const size_t length = 1 + (random() % 12);
  const auto position = bytes.begin() + static_cast<ptrdiff_t>(at);
  switch (random() % 8) {
  case 0:
    bytes.erase(position, position + static_cast<ptrdiff_t>(
                                         std::min(length, bytes.size() - at)));
    return;
  case 1:
    mate = mate.drop_front(random() % mate.size()).take_front(2 * length);
    bytes.insert(position, mate.begin(), mate.end());
    return;
  case 2:
    // The kernel keeps its beginning, and gets a new end.
    bytes.resize(at);
    return;
  default:
    if (at < bytes.size())
      bytes[at] = random();
  }
}

std::optional<Bytes> Corpus::breed(uint64_t horizon, size_t fixed,
                                   std::mt19937_64 &random) const {
  const llvm::ArrayRef<Entry> parents(
      entries.data(), llvm::partition_point(entries, [&](const Entry &e) {
                        return e.number < horizon;
                      }) - entries.begin());
  if (parents.empty())
    return std::nullopt;
  Bytes bytes = pick(parents, random);
  for (uint64_t rounds = 1 + (random() % 6); rounds > 0; --rounds)
    mutateOnce(bytes, fixed, pick(parents, random), random);
  // Past its end every choice would be the simplest.
  constexpr size_t kSpare = 512;
  for (size_t count = 0; count < kSpare; ++count)
    bytes.push_back(random());
  return bytes;
}
