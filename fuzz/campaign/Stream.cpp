#include "fuzz/campaign/Stream.h"

#include "support/Wire.h"

#include "llvm/Support/xxhash.h"

#include <set>

using namespace memproof;
using namespace memproof::fuzz;

Stream::Stream(llvm::ArrayRef<Target> targets, const StreamOptions &options,
               const CheckSettings &check)
    : targets(targets), firstInputs(options.firstInputs),
      keepsCorpus(options.keepsCorpus), corpora(targets.size()) {
  std::string seed = std::to_string(options.seed);
  if (options.shard != 0)
    seed += "/" + std::to_string(options.shard);
  // Neighbouring campaign seeds share no kernels.
  if (seed != "0")
    firstSeed = llvm::xxh3_64bits(seed) >> 16;

  std::string identity = llvm::formatv(
      "{0} {1} {2} {3} {4}", seed, keepsCorpus, check.provesNothing,
      check.semantics.lenientBarriers, check.semantics.allowSameValueRaces);
  // Only where they are set, so that campaigns without them still resume.
  if (check.semantics.reassociates)
    identity += " reassoc";
  if (check.semantics.countsLeaks)
    identity += " leaks";
  if (check.limits.followsUpstream)
    identity += " contract";
  for (auto [index, target] : llvm::enumerate(targets)) {
    record.targets.push_back(
        {toString(target.kind).str(), target.name, {}, "", {}});
    putText(identity, toString(target.kind));
    putText(identity, target.name);
    put(identity, target.hasDistinctArguments);
    for (const Profile *profile : target.profiles)
      putText(identity, profile->name);
    for (auto [number, kernel] : llvm::enumerate(target.seeds)) {
      putText(identity, kernel.text);
      firstInputs.push_back(FuzzInput::mutating(index, number, {}));
    }
  }
  for (const Bytes &bytes : firstInputs)
    putText(identity, llvm::toStringRef(bytes));
  key = nameOfContents(identity);
  record.seed = std::to_string(options.seed);
  record.shard = options.shard;
}

Job Stream::jobFor(uint64_t number) const {
  if (number < firstInputs.size())
    return {number, firstInputs[number], {}};
  const size_t index = number % targets.size();
  const Target &target = targets[index];
  const uint64_t seed = firstSeed + number;
  const uint64_t turn = number / targets.size();
  const Bytes choices = bytesOfSeed(seed);
  if (!target.seeds.empty()) {
    std::mt19937_64 random(~seed);
    if (target.profiles.empty() || random() % 2 == 0)
      return {
          number,
          FuzzInput::mutating(index, random() % target.seeds.size(), choices),
          seed};
  }
  return {number,
          FuzzInput::generating(
              index, *target.profiles[turn % target.profiles.size()], choices),
          seed};
}

void Stream::take(Job job, const KernelOutcome &outcome) {
  const size_t index = FuzzInput(targets, job.bytes).targetIndex;
  record.targets[index].tally.add(outcome);
  // A failure is kept as a finding.
  if (!keepsCorpus || outcome.result.symptom ||
      outcome.measured.testedInputs == 0)
    return;
  job.bytes.resize(outcome.measured.usedBytes);
  job.bytes.shrink_to_fit();
  corpora[index].offer({job.number, std::move(job.bytes)}, outcome.features);
}

size_t Stream::featureCount() const {
  size_t count = 0;
  for (const Corpus &corpus : corpora)
    count += corpus.seen.count();
  return count;
}

llvm::Expected<size_t> Stream::resume(const CampaignFolder &folder) {
  llvm::Expected<std::optional<StreamRecord>> earlier =
      folder.reopenStream(key);
  if (!earlier)
    return earlier.takeError();
  if (!*earlier)
    return 0;
  record = std::move(**earlier);
  if (record.targets.size() != targets.size())
    return makeError("'" + folder.pathOfStream(key) +
                     "' is of a campaign with other targets");
  size_t lost = 0;
  for (auto [stored, corpus] : llvm::zip(record.targets, corpora)) {
    const std::string bits = llvm::fromHex(stored.features);
    for (size_t at = 0; at < std::min(kFeatureCount, 8 * bits.size()); ++at)
      corpus.seen[at] = (bits[at / 8] >> (at % 8) & 1) != 0;
    lost += stored.corpus.size();
    llvm::erase_if(stored.corpus, [&](const StreamRecord::Kept &kept) {
      std::optional<Bytes> bytes = folder.loadInput(kept.file);
      if (!bytes || bytes->size() < FuzzInput::kHeaderSize)
        return true;
      corpus.entries.push_back({kept.number, std::move(*bytes)});
      return false;
    });
    lost -= stored.corpus.size();
  }
  return lost;
}

llvm::Error Stream::save(const CampaignFolder &folder) {
  for (auto [stored, corpus, target] :
       llvm::zip(record.targets, corpora, targets)) {
    stored.picked.emplace();
    if (target.picksProfiles)
      for (const Profile *profile : target.profiles)
        stored.picked->push_back(profile->name.str());
    for (const Corpus::Entry &entry :
         llvm::drop_begin(corpus.entries, stored.corpus.size())) {
      llvm::Expected<std::string> file = folder.storeInput(entry.bytes);
      if (!file)
        return file.takeError();
      stored.corpus.push_back({entry.number, std::move(*file)});
    }
    Bytes bits(kFeatureCount / 8);
    for (const unsigned feature : corpus.seen.set_bits())
      bits[feature / 8] |= 1 << (feature % 8);
    stored.features = llvm::toHex(bits);
  }
  return folder.storeStream(key, record);
}

/// If the record does not say, they are those of its corpus.
static std::vector<const Profile *>
pickedFor(const StreamRecord::Target &stored, const CampaignFolder &folder) {
  std::set<size_t> numbers;
  if (!stored.picked)
    for (const StreamRecord::Kept &kept : stored.corpus)
      if (const std::optional<Bytes> bytes = folder.loadInput(kept.file))
        numbers.insert(FuzzInput::profileNumber(*bytes));
  std::vector<const Profile *> picked;
  for (auto [number, profile] : llvm::enumerate(profiles()))
    if (stored.picked ? llvm::is_contained(*stored.picked, profile.name)
                      : numbers.contains(number))
      picked.push_back(&profile);
  return picked;
}

void fuzz::recallProfiles(llvm::MutableArrayRef<Target> targets,
                          const StreamOptions &options,
                          const CheckSettings &check,
                          const CampaignFolder &folder) {
  const auto streams = llvm::expectedToOptional(folder.loadStreams());
  if (!streams)
    return;
  for (const auto &[name, record] : *streams) {
    if (record.targets.size() != targets.size() ||
        record.shard != options.shard)
      continue;
    for (auto [target, stored] : llvm::zip(targets, record.targets))
      target.profiles = pickedFor(stored, folder);
    if (Stream(targets, options, check).name() == name)
      return;
  }
  for (Target &target : targets)
    target.profiles.clear();
}
