#include "oracle/concrete/Bytes.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof::oracle;

Bytes::Page &Bytes::addPage(uint64_t number) {
  indices[number] = pages.size();
  Page &page = pages.emplace_back();
  page.number = number;
  for (auto [index, word] : llvm::enumerate(page.words))
    word = initialWord((number * kPageBytes) + (8 * index));
  page.poison.fill(startsAsPoison ? ~uint64_t{0} : 0);
  return page;
}

void Bytes::forEachDifference(const Bytes &other, unsigned granule,
                              llvm::function_ref<bool(uint64_t)> visit) const {
  std::vector<uint64_t> numbers;
  for (const auto &[number, index] : indices) {
    const std::optional<uint32_t> theirs = other.find(number);
    if (!theirs || pages[index] != other.pages[*theirs])
      numbers.push_back(number);
  }
  for (const auto &[number, index] : other.indices)
    if (!find(number))
      numbers.push_back(number);
  llvm::sort(numbers);
  for (const uint64_t number : numbers)
    for (uint64_t at = 0; at < kPageBytes; at += granule) {
      const uint64_t address = (number * kPageBytes) + at;
      if (load(address, granule) != other.load(address, granule) &&
          visit(address))
        return;
    }
}
