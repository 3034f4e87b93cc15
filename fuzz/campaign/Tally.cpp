#include "fuzz/campaign/Tally.h"

#include "support/Wire.h"

using namespace memproof;
using namespace memproof::fuzz;
using oracle::Verdict;
namespace json = llvm::json;

bool KernelOutcome::isDiscarded() const {
  return result.verdict == Verdict::Vacuous ||
         (measured.isOnlyTested && result.verdict == Verdict::Unknown &&
          measured.testedInputs == 0);
}

bool KernelOutcome::isUnknown() const {
  return result.verdict == Verdict::Unsupported ||
         (result.verdict == Verdict::Unknown && !measured.isOnlyTested);
}

std::string KernelOutcome::pack() const {
  std::string bytes;
  put(bytes, measured);
  put(bytes, result.isChanged);
  put(bytes, result.isRefused);
  put(bytes, result.verdict);
  putText(bytes, result.reason);
  put(bytes, result.symptom.has_value());
  if (result.symptom) {
    put(bytes, result.symptom->step);
    putText(bytes, result.symptom->kind);
    putText(bytes, llvm::formatv("{0}", toJSON(*signature)).str());
  }
  for (const Feature feature : features)
    put(bytes, feature);
  return bytes;
}

KernelOutcome KernelOutcome::unpack(llvm::StringRef bytes) {
  KernelOutcome outcome;
  outcome.measured = take<Measurements>(bytes);
  KernelResult &result = outcome.result;
  result.isChanged = take<bool>(bytes);
  result.isRefused = take<bool>(bytes);
  result.verdict = take<Verdict>(bytes);
  result.reason = takeText(bytes);
  if (take<bool>(bytes)) {
    result.symptom = {take<size_t>(bytes), takeText(bytes)};
    outcome.signature =
        llvm::cantFail(json::parse<BugSignature>(takeText(bytes)));
  }
  while (!bytes.empty())
    outcome.features.push_back(take<Feature>(bytes));
  return outcome;
}

void Tally::add(const KernelOutcome &outcome) {
  const KernelResult &result = outcome.result;
  ++kernels;
  failed += result.symptom.has_value();
  refused += result.isRefused;
  if (!result.isChanged)
    return;
  ++changed;
  tested += outcome.measured.testedInputs != 0;
  proved += holds(result.verdict);
  bounded += result.verdict == Verdict::Bounded;
  unknown += outcome.isUnknown();
  discarded += outcome.isDiscarded();
}

static constexpr auto kCounts =
    std::to_array<std::pair<llvm::StringLiteral, uint64_t Tally::*>>(
        {{"kernels", &Tally::kernels},
         {"changed", &Tally::changed},
         {"tested", &Tally::tested},
         {"proved", &Tally::proved},
         {"bounded", &Tally::bounded},
         {"unknown", &Tally::unknown},
         {"discarded", &Tally::discarded},
         {"failed", &Tally::failed},
         {"refused", &Tally::refused}});

Tally &Tally::operator+=(const Tally &other) {
  for (const auto count : llvm::make_second_range(kCounts))
    this->*count += other.*count;
  return *this;
}

json::Object fuzz::toObject(const Tally &tally) {
  json::Object object;
  for (const auto &[name, count] : kCounts)
    object[name] = tally.*count;
  return object;
}

bool fuzz::fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && llvm::all_of(kCounts, [&](const auto &entry) {
           // Campaigns of the first release do not count refusals.
           return entry.second == &Tally::refused
                      ? mapper.mapOptional(entry.first, tally.refused)
                      : mapper.map(entry.first, tally.*entry.second);
         });
}
