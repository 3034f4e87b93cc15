// The tables of docs/evidence.md. Each stands there between two comments that
// name it.
//
// The kernels are the first seeds of each profile, and examples from
// corpus/proofs. For arenas and copies, tiles are lowered first. The aims are a
// mean excess of 5% for arenas, and 90% of the removable copies.
#include "bench/passes/Benefit.h"

#include "bench/passes/Modes.h"
#include "fuzz/generator/Generate.h"
#include "passes/arena/MergeAllocs.h"
#include "passes/support/Functions.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::passbench;
using std::to_string;

static constexpr StringLiteral kTotal = "all ";

namespace {

/// The kernels of one row.
struct Sample {
  /// A profile, or else a case in corpus/proofs.
  llvm::StringLiteral name;
  /// How many seeds of the profile, from 0.
  unsigned seeds = 0;
  /// Runs on each kernel first.
  llvm::StringLiteral preparation = "";
};

struct ArenaGain {
  uint64_t arenas = 0, unmerged = 0, sizeFirst = 0, hotFirst = 0, peak = 0;
  /// The sum, over the arenas, of the share by which each exceeds its peak.
  double excess = 0;

  void operator+=(const ArenaGain &more) {
    arenas += more.arenas;
    unmerged += more.unmerged;
    sizeFirst += more.sizeFirst;
    hotFirst += more.hotFirst;
    peak += more.peak;
    excess += more.excess;
  }
};

class Tables {
public:
  explicit Tables(std::string root) : root(std::move(root)) {}

  llvm::Error addTokens();
  llvm::Error addArenas();
  llvm::Error addCopies(bool asksSolver);

  std::vector<Section> sections;

private:
  using Visit = function_ref<llvm::Error(ModuleOp)>;
  llvm::Error forEachKernel(const Sample &sample, Visit visit);

  /// Calls `addRow` for each profile, for them all, and for each case.
  template <typename Gain>
  llvm::Error
  tabulate(ArrayRef<Sample> samples,
           function_ref<llvm::Error(ModuleOp, Gain &)> measure,
           function_ref<void(const std::string &, const Gain &)> addRow);

  std::string root;
  std::unique_ptr<MLIRContext> context = makeContext();
};

} // namespace

static std::string percent(double part, double whole) {
  return whole == 0 ? "-" : llvm::formatv("{0:p1}", part / whole).str();
}

llvm::Error Tables::forEachKernel(const Sample &sample, Visit visit) {
  auto run = [&](OwningModule kernel, const Twine &name) -> llvm::Error {
    llvm::Error error = runPasses(*kernel, sample.preparation);
    if (!error)
      error = visit(*kernel);
    return error ? llvm::createFileError(name, std::move(error))
                 : llvm::Error::success();
  };
  if (sample.seeds == 0) {
    llvm::Expected<SourceFile> file =
        readFile(root + "/corpus/proofs/" + sample.name.str() + ".mlir");
    if (!file)
      return file.takeError();
    // Of a pair, the source.
    file->text = file->text.substr(0, file->text.find("// -----"));
    llvm::Expected<OwningModule> kernel = parseModule(*file, *context);
    return kernel ? run(std::move(*kernel), file->name) : kernel.takeError();
  }
  const fuzz::Profile *profile = fuzz::findProfile(sample.name);
  if (!profile)
    return makeError("there is no profile '" + sample.name + "'");
  for (unsigned seed = 0; seed < sample.seeds; ++seed)
    if (llvm::Error error =
            run(fuzz::generate(*context, *profile, seed),
                "gen --profile " + sample.name + " --seed " + Twine(seed)))
      return error;
  return llvm::Error::success();
}

template <typename Gain>
llvm::Error
Tables::tabulate(ArrayRef<Sample> samples,
                 function_ref<llvm::Error(ModuleOp, Gain &)> measure,
                 function_ref<void(const std::string &, const Gain &)> addRow) {
  Gain generated;
  unsigned kernels = 0;
  for (const Sample &sample : samples) {
    if (sample.seeds == 0 && kernels != 0)
      addRow(kTotal.str() + to_string(std::exchange(kernels, 0)), generated);
    Gain gain;
    if (llvm::Error error = forEachKernel(
            sample, [&](ModuleOp kernel) { return measure(kernel, gain); }))
      return error;
    generated += gain;
    kernels += sample.seeds;
    addRow(sample.seeds == 0
               ? llvm::sys::path::filename(sample.name).str()
               : llvm::formatv("{0} of `{1}`", sample.seeds, sample.name).str(),
           gain);
  }
  return llvm::Error::success();
}

llvm::Error Tables::addTokens() {
  Table table({"kernels", "path: one chain", "tokens", "least",
               "edges: one chain", "tokens", "conflicts"});
  llvm::Error error = tabulate<TokenGain>(
      {{"tiles", 500},
       {"sweeps", 250},
       {"atomics", 250},
       {"thread-tokens/store-waits-for-loads"},
       {"thread-tokens/parallel-store"},
       {"thread-tokens/disjoint-ranges"},
       {"thread-tokens/halved-counter-is-ordered"}},
      measureTokens, [&](const std::string &name, const TokenGain &gain) {
        table.addRow(
            {name, to_string(gain.chain.path), to_string(gain.tokens.path),
             to_string(gain.conflicts.path), to_string(gain.chain.edges),
             to_string(gain.tokens.edges), to_string(gain.conflicts.edges)});
      });
  sections.push_back({"tokens", table.str()});
  return error;
}

static bool isInParallelOp(Value memref) {
  for (Operation *op = memref.getDefiningOp(); op; op = op->getParentOp())
    if (executionOf(op) == Execution::Parallel)
      return true;
  return false;
}

/// Adds the arenas of two or more buffers. Slices are lifted, and count as one
/// buffer of the arena around them.
static llvm::Error measureArenas(ModuleOp kernel, ArenaGain &total) {
  auto plan = [&](ArrayRef<Buffer> buffers) {
    ArenaPlan result = planSizeFirst(buffers);
    const uint64_t peak = peakBytes(buffers);
    if (buffers.size() < 2 || peak == 0 ||
        isInParallelOp(buffers.front().memref))
      return result;
    uint64_t unmerged = 0;
    for (const Buffer &buffer : buffers)
      unmerged += buffer.bytes;
    total += {1,
              unmerged,
              result.bytes,
              planHotFirst(buffers).bytes,
              peak,
              double(result.bytes - peak) / double(peak)};
    return result;
  };
  kernel.getContext()->getOrLoadDialect("arith");
  forEachFunction(kernel, [&](FunctionOpInterface function) {
    mergeAllocs(function, plan, Remarks(), {/*liftsSlices=*/true, {}});
  });
  return llvm::Error::success();
}

llvm::Error Tables::addArenas() {
  Table table({"kernels", "arenas", "unmerged", "size-first", "hot-first",
               "peak", "mean excess"});
  llvm::Error error = tabulate<ArenaGain>(
      {{"allocs", 400},
       {"parallel", 200},
       {"workgroups", 200},
       {"tiles", 200, "tile-to-memref"},
       {"merge-allocs/three-chained-temporaries"},
       {"merge-allocs/slices-reuse-a-dead-buffer"}},
      measureArenas, [&](const std::string &name, const ArenaGain &gain) {
        table.addRow({name, to_string(gain.arenas), to_string(gain.unmerged),
                      to_string(gain.sizeFirst), to_string(gain.hotFirst),
                      to_string(gain.peak),
                      percent(gain.excess, double(gain.arenas))});
      });
  sections.push_back({"arenas", table.str()});
  return error;
}

llvm::Error Tables::addCopies(bool asksSolver) {
  Table tested({"kernels", "removed", "kept: needed", "untried", "suspect",
                "removed, at least"});
  Table proved({"kernels", "suspect: refuted", "undecided", "removable",
                "removed of the removable"});
  Table missed({"a removable copy was kept because an op", "copies"});
  llvm::Error error = tabulate<CopyGain>(
      {{"tiles", 500, "tile-to-memref"},
       {"copies", 500},
       {"views/ab-example-copy-kept", 0, "tile-to-memref"}},
      [&](ModuleOp kernel, CopyGain &gain) {
        return measureCopies(kernel, asksSolver, gain);
      },
      [&](const std::string &name, const CopyGain &gain) {
        tested.addRow({name, to_string(gain.removed), to_string(gain.needed),
                       to_string(gain.untried), to_string(gain.suspect),
                       percent(gain.removed, gain.removed + gain.suspect)});
        proved.addRow(
            {name, to_string(gain.refuted),
             to_string(gain.suspect - gain.refuted - gain.provedRemovable),
             to_string(gain.provedRemovable),
             percent(gain.removed, gain.removed + gain.provedRemovable)});
        if (StringRef(name).starts_with(kTotal))
          for (const auto &[reason, count] : gain.reasons)
            missed.addRow({reason, to_string(count)});
      });
  sections.push_back({"copies", tested.str()});
  if (asksSolver)
    sections.push_back({"proved copies", proved.str() + "\n" + missed.str()});
  return error;
}

llvm::Expected<bool> passbench::benefit(const std::string &root,
                                        Action action) {
  Tables tables(root);
  if (llvm::Error error = tables.addTokens())
    return error;
  if (llvm::Error error = tables.addArenas())
    return error;
  if (llvm::Error error = tables.addCopies(action != Action::Check))
    return error;

  return publish(root + "/docs/evidence.md", tables.sections, action);
}
