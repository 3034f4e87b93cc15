#include "fuzz/campaign/Record.h"

#include "llvm/ADT/MapVector.h"

namespace json = llvm::json;

namespace memproof::fuzz {

Tally StreamRecord::total() const {
  Tally sum;
  for (const Target &target : targets)
    sum += target.tally;
  return sum;
}

void StreamRecord::noteProgress(const ProgressPoint &point) {
  constexpr size_t kMostPoints = 256;
  // The last point stays only if it is far enough from the one before.
  if (progress.size() >= 2 &&
      seconds() - progress.end()[-2].seconds < seconds() / kMostPoints)
    progress.pop_back();
  progress.push_back(point);
  if (progress.size() <= kMostPoints)
    return;
  auto gapWithout = [](auto at) { return at[1].seconds - at[-1].seconds; };
  auto closest = progress.begin() + 1;
  for (auto at = closest; at + 1 != progress.end(); ++at)
    if (gapWithout(at) < gapWithout(closest))
      closest = at;
  progress.erase(closest);
}

static json::Value toJSON(const ProgressPoint &point) {
  json::Object object = toObject(point.tally);
  object["seconds"] = point.seconds;
  object["features"] = point.features;
  object["findings"] = point.findings;
  return object;
}

static bool fromJSON(const json::Value &value, ProgressPoint &point,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return fromJSON(value, point.tally, path) &&
         mapper.map("seconds", point.seconds) &&
         mapper.map("features", point.features) &&
         mapper.map("findings", point.findings);
}

static json::Value toJSON(const StreamRecord::Kept &kept) {
  return json::Object{{"number", kept.number}, {"file", kept.file}};
}

static bool fromJSON(const json::Value &value, StreamRecord::Kept &kept,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("number", kept.number) &&
         mapper.map("file", kept.file);
}

static json::Value toJSON(const StreamRecord::Target &target) {
  return json::Object{{"kind", target.kind},
                      {"name", jsonText(target.name)},
                      {"tally", toObject(target.tally)},
                      {"features", target.features},
                      {"corpus", json::Array(target.corpus)},
                      {"picked", target.picked}};
}

static bool fromJSON(const json::Value &value, StreamRecord::Target &target,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("kind", target.kind) ||
      !mapper.map("name", target.name) || !mapper.map("tally", target.tally) ||
      !mapper.map("features", target.features) ||
      !mapper.map("corpus", target.corpus) ||
      !mapper.map("picked", target.picked))
    return false;
  if (llvm::all_of(target.features, llvm::isHexDigit))
    return true;
  path.field("features").report("expected hexadecimal digits");
  return false;
}

static json::Object toObject(const std::map<std::string, uint64_t> &hits) {
  json::Object object;
  for (const auto &[name, count] : hits)
    object[name] = count;
  return object;
}

json::Value toJSON(const StreamRecord &record) {
  return json::Object{{"format", kCampaignFormat},
                      {"seed", record.seed},
                      {"shard", record.shard},
                      {"targets", json::Array(record.targets)},
                      {"hits", toObject(record.hits)},
                      {"progress", json::Array(record.progress)}};
}

bool fromJSON(const json::Value &value, StreamRecord &record, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("seed", record.seed) &&
         mapper.map("shard", record.shard) &&
         mapper.map("targets", record.targets) &&
         mapper.map("hits", record.hits) &&
         mapper.map("progress", record.progress);
}

/// The counts add up; features and findings are mostly the same ones.
static ProgressPoint progressAt(llvm::ArrayRef<StreamRecord> streams,
                                double seconds) {
  ProgressPoint sum{seconds, {}, 0, 0};
  for (const StreamRecord &stream : streams) {
    const auto later = llvm::partition_point(
        stream.progress, [&](auto &point) { return point.seconds <= seconds; });
    if (later == stream.progress.begin())
      continue;
    sum.tally += later[-1].tally;
    sum.features = std::max(sum.features, later[-1].features);
    sum.findings = std::max(sum.findings, later[-1].findings);
  }
  return sum;
}

json::Value summarize(llvm::ArrayRef<StreamRecord> streams) {
  Tally total;
  llvm::MapVector<std::pair<llvm::StringRef, llvm::StringRef>, Tally> tallies;
  std::map<std::string, uint64_t> hits;
  llvm::ArrayRef<ProgressPoint> longest;
  for (const StreamRecord &stream : streams) {
    total += stream.total();
    for (const StreamRecord::Target &target : stream.targets)
      tallies[{target.kind, target.name}] += target.tally;
    for (const auto &[name, count] : stream.hits)
      hits[name] += count;
    if (longest.empty() || stream.seconds() > longest.back().seconds)
      longest = stream.progress;
  }
  json::Array targets, progress;
  for (const auto &[target, tally] : tallies) {
    json::Object object = toObject(tally);
    object[target.first.str()] = jsonText(target.second);
    targets.push_back(std::move(object));
  }
  for (const ProgressPoint &point : longest)
    progress.push_back(progressAt(streams, point.seconds));
  json::Object summary = toObject(total);
  summary["format"] = kCampaignFormat;
  summary["seconds"] = longest.empty() ? 0 : longest.back().seconds;
  summary["streams"] = streams.size();
  summary["targets"] = std::move(targets);
  summary["hits"] = toObject(hits);
  summary["progress"] = std::move(progress);
  return summary;
}

} // namespace memproof::fuzz
