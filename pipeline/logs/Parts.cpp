#include "pipeline/logs/Parts.h"

#include "ir/contract/Contract.h"

#include "llvm/ADT/StringSet.h"

#include <map>

using namespace mlir;
using namespace memproof;

namespace {

/// The numbers of parts, in ascending order.
using Parts = std::vector<size_t>;

/// Finds the parts that have the names which a dump shows.
class NameIndex {
public:
  explicit NameIndex(ArrayRef<OwningModule> modules) {
    for (const OwningModule &module : modules)
      for (FunctionOpInterface entry : entryPoints(*module))
        entryNames.insert(entry.getName());
    for (const OwningModule &module : modules) {
      const size_t number = parts.size();
      std::vector<StringRef> &entries = parts.emplace_back();
      (*module)->walk([&](SymbolOpInterface op) {
        auto name =
            op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
        if (name)
          owners[name].insert(number);
        if (isa<FunctionOpInterface>(*op))
          entries.push_back(name);
      });
      entries = entriesAmong(std::move(entries));
      all.insert(number);
    }
  }

  /// Whether the op that the pass ran on is the top module, or is in the input.
  bool knows(const Dump &dump) const {
    return dump.symbol.empty() || owners.contains(dump.symbol);
  }

  Parts find(const Dump &dump) const {
    const bool isKnown = !dump.symbol.empty() && knows(dump);
    const std::vector<StringRef> shown = entriesAmong(dump.functions());
    Parts exact, possible;
    for (const size_t number : isKnown ? owners.at(dump.symbol)
                               : dump.isWhole() && !shown.empty()
                                   ? owners.at(shown.front())
                                   : all) {
      if (dump.isWhole() && !llvm::includes(parts[number], shown))
        continue;
      possible.push_back(number);
      if (dump.isWhole() && !dump.text.empty() && parts[number] == shown)
        exact.push_back(number);
    }
    return exact.empty() ? possible : exact;
  }

private:
  /// Sorted. Passes add and remove other functions, so those tell nothing.
  std::vector<StringRef> entriesAmong(std::vector<StringRef> names) const {
    llvm::erase_if(names,
                   [&](StringRef name) { return !entryNames.contains(name); });
    llvm::sort(names);
    return names;
  }

  llvm::StringSet<> entryNames;
  /// The entry points of each part.
  std::vector<std::vector<StringRef>> parts;
  /// The parts that have a symbol, and all of them.
  llvm::StringMap<llvm::SetVector<size_t>> owners;
  llvm::SetVector<size_t> all;
};

/// Dumps that come in the order of their parts, and the parts that each may
/// still belong to.
class Sequence {
public:
  Sequence(std::vector<Dump> given, const NameIndex &index)
      : dumps(std::move(given)), index(index) {
    for (const Dump &dump : dumps)
      byName.push_back(index.find(dump));
    owners = byName;
  }

  /// Gives the first dump for which the order leaves no part, if there is one.
  const Dump *placeByOrder() {
    const std::optional<size_t> misfit = keepOrder(owners);
    return misfit ? &dumps[*misfit] : nullptr;
  }

  /// Where some parts have the same names, gives each an equal share of every
  /// pass's dumps. Modules go first: a pass such as `inline` runs others on a
  /// function as often as it sees fit, so those counts may not come out even.
  void placeByCount() {
    using Key = std::tuple<bool, StringRef, StringRef>;
    using Groups = std::map<Key, std::vector<size_t>>;
    std::map<Parts, Groups> modules, others;
    for (auto [at, dump] : llvm::enumerate(dumps))
      if (byName[at].size() > 1 && index.knows(dump))
        (ranOnModule(dump)
             ? modules
             : others)[byName[at]][{dump.kind == Dump::Kind::Before, dump.pass,
                                    dump.symbol}]
            .push_back(at);
    auto share = [&](const Parts &parts, const Groups &groups) {
      std::vector<Parts> shared = owners;
      for (const std::vector<size_t> &group : llvm::make_second_range(groups)) {
        if (group.size() % parts.size() != 0)
          return false;
        for (auto [rank, at] : llvm::enumerate(group))
          keepOnly(shared[at], parts[rank / (group.size() / parts.size())]);
      }
      return adopt(std::move(shared));
    };
    bool isEven = true;
    for (const auto &[parts, groups] : modules)
      isEven &= share(parts, groups);
    // Otherwise the log omits passes, and an even count may be an accident.
    if (isEven)
      for (const auto &[parts, groups] : others)
        share(parts, groups);
  }

  /// If the pipeline starts on the module, a dump of a function between the
  /// modules of two parts is of the earlier part; if it ends so, of the later.
  void placeByEnds() {
    if (dumps.empty() ||
        ranOnModule(dumps.front()) == ranOnModule(dumps.back()))
      return;
    std::vector<Parts> placed = owners;
    auto order = llvm::to_vector(llvm::seq(dumps.size()));
    if (ranOnModule(dumps.back()))
      std::ranges::reverse(order);
    const Parts *ofModule = nullptr;
    for (const size_t at : order)
      if (ranOnModule(dumps[at]))
        ofModule = &owners[at];
      else if (ofModule && ofModule->size() == 1)
        keepOnly(placed[at], ofModule->front());
    adopt(std::move(placed));
  }

  /// The last dump is of the last part, and so on backwards.
  void placeFromLast(size_t partCount) {
    if (dumps.size() > partCount)
      return;
    std::vector<Parts> placed = owners;
    for (auto [at, parts] : llvm::enumerate(placed))
      keepOnly(parts, partCount - dumps.size() + at);
    adopt(std::move(placed));
  }

  void handOut(MutableArrayRef<SplitLog> logs) const {
    for (auto [dump, parts] : llvm::zip(dumps, owners))
      for (const size_t part : parts)
        logs[part].dumps.emplace_back(dump).isStray = parts.size() > 1;
  }

private:
  static bool ranOnModule(const Dump &dump) {
    return dump.isModule && (!dump.isModuleScope || dump.symbol.empty());
  }

  static void keepOnly(Parts &parts, size_t part) {
    llvm::erase_if(parts, [&](size_t other) { return other != part; });
  }

  /// Gives the position of a dump that is left without a part.
  static std::optional<size_t> keepOrder(MutableArrayRef<Parts> all) {
    size_t bound = 0;
    for (auto [at, parts] : llvm::enumerate(all)) {
      llvm::erase_if(parts, [&](size_t part) { return part < bound; });
      if (parts.empty())
        return at;
      bound = parts.front();
    }
    bound = SIZE_MAX;
    for (Parts &parts : llvm::reverse(all)) {
      llvm::erase_if(parts, [&](size_t part) { return part > bound; });
      bound = parts.back();
    }
    return std::nullopt;
  }

  /// Unless it contradicts the order of the parts.
  bool adopt(std::vector<Parts> narrower) {
    if (keepOrder(narrower))
      return false;
    owners = std::move(narrower);
    return true;
  }

  std::vector<Dump> dumps;
  const NameIndex &index;
  std::vector<Parts> byName, owners;
};

} // namespace

/// A part gets the lines from the dump before its first to the dump after its
/// last, since threads print their diagnostics late.
static void handOutNoise(const SplitLog &log, ArrayRef<Dump> dumps,
                         SplitLog &part) {
  if (part.dumps.empty())
    return;
  const auto *first = std::ranges::lower_bound(
                 dumps, part.dumps.front().headerLine, {}, &Dump::headerLine),
             *next = std::ranges::upper_bound(
                 dumps, part.dumps.back().headerLine, {}, &Dump::headerLine);
  const unsigned from = first == dumps.begin() ? 0 : first[-1].headerLine,
                 to = next == dumps.end() ? UINT_MAX : next->headerLine;
  part.noise.assign(
      std::ranges::upper_bound(log.noise, from, {}, &LogLine::number),
      std::ranges::lower_bound(log.noise, to, {}, &LogLine::number));
}

llvm::Expected<std::vector<SplitLog>>
memproof::divideLog(const SplitLog &log, StringRef logName,
                    ArrayRef<OwningModule> parts) {
  const NameIndex index(parts);
  // The outputs of all parts follow the dumps of the last.
  std::vector<Dump> dumps, results;
  for (const Dump &dump : log.dumps)
    (dump.kind == Dump::Kind::Output ? results : dumps).push_back(dump);
  Sequence passes(dumps, index), outputs(std::move(results), index);
  for (Sequence *sequence : {&passes, &outputs})
    if (const Dump *misfit = sequence->placeByOrder())
      return llvm::make_error<DiagnosticError>(
          (logName + ":" + Twine(misfit->headerLine) +
           ": error: this dump fits no part of --input that may come here; the "
           "log has to be of one run on that file")
              .str());
  passes.placeByCount();
  passes.placeByEnds();
  // A long output is flushed early, so the first parts' may be lost among the
  // dumps. A part that fails has none.
  if (llvm::none_of(dumps, [](const Dump &dump) {
        return dump.kind == Dump::Kind::Failed;
      }))
    outputs.placeFromLast(parts.size());

  std::vector<SplitLog> logs(parts.size());
  passes.handOut(logs);
  for (SplitLog &part : logs)
    handOutNoise(log, dumps, part);
  outputs.handOut(logs);
  return logs;
}

bool memproof::showsEveryPass(const SplitLog &log,
                              ArrayRef<OwningModule> parts) {
  llvm::StringSet<> inputs;
  for (const OwningModule &part : parts)
    inputs.insert(StringRef(printModule(*part)).trim());
  StringRef last;
  for (const Dump &dump : log.dumps) {
    const StringRef text = dump.text.trim();
    if (dump.kind == Dump::Kind::Before ||
        (dump.kind == Dump::Kind::After &&
         (text == last || inputs.contains(text))))
      return true;
    last = text;
  }
  return false;
}
