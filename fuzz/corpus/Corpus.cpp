#include "fuzz/corpus/Corpus.h"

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
