#include "oracle/import/rewrites/Rewritten.h"

#include "oracle/import/rewrites/Rewrites.h"

using namespace memproof;
using namespace memproof::oracle;

using Report = llvm::Expected<FunctionReport>;

static constexpr const char *kAdvice = " (--ops gives an op a meaning)";

static bool anySide(const Modules &modules, bool (*has)(mlir::ModuleOp)) {
  return has(modules.after.module) ||
         (modules.before && has(modules.before->module));
}

/// An op that a pass has brought in is no stand-in, but a lowering that we do
/// not know. And a kernel alone is safe only if its own ops are.
static bool takesStandIns(const Modules &modules) {
  if (!modules.before)
    return false;
  const StandIns source(modules.before->module);
  return !source.names.empty() &&
         llvm::includes(source.names, StandIns(modules.after.module).names);
}

/// Each entry point of the source, with that of the target or null.
static auto pairEntries(const Modules &modules) {
  const NamedEntries targets =
      nameEntries(modules.before ? modules.after.module : nullptr);
  return llvm::map_to_vector(
      nameEntries(modules.before.value_or(modules.after).module),
      [&](const auto &entry) {
        return std::pair(entry.second, targets.lookup(entry.first));
      });
}

bool oracle::needsRewrites(const Modules &modules, const InputLimits &limits) {
  return anySide(modules, hasScalableVectors) || anySide(modules, hasPrints) ||
         takesStandIns(modules) ||
         (limits.followsUpstream && anySide(modules, hasTestOps)) ||
         llvm::any_of(pairEntries(modules), [&](const auto &pair) {
           const auto &[source, target] = pair;
           return packsArguments(source, target) ||
                  halvesIntegers(source, target) || isOneLane(source, limits);
         });
}

namespace {

struct Copy : Modules {
  explicit Copy(const Modules &original) : Modules(original) {
    for (ModuleRef *side : {before ? &*before : nullptr, &after})
      if (side)
        side->module = *sides.emplace_back(side->module.clone());
  }

  llvm::SmallVector<mlir::OwningOpRef<mlir::ModuleOp>, 2> sides;
};

class Checker {
public:
  Checker(const CheckOptions &options, const InputLimits &limits,
          PlainCheck check)
      : options(options), limits(limits), check(check),
        deadline(memproof::after(options.timeout)) {}

  /// The hardware has no other kind of `vscale` than a power of two.
  Report eachVscale(const Modules &modules) {
    constexpr std::array kScales{1, 2, 4};
    if (!anySide(modules, hasScalableVectors) || anySide(modules, limitsVscale))
      return rewriteRest(modules);
    std::optional<FunctionReport> worst;
    bool isMeaningful = false;
    for (auto [done, vscale] : llvm::enumerate(kScales)) {
      const Copy fixed(modules);
      // A part that lies outside its vector makes the source undefined.
      if (fixed.before && !fixVscale(fixed.before->module, vscale))
        continue;
      if (!fixVscale(fixed.after.module, vscale))
        return check(modules, options);
      checksLeft = kScales.size() - done;
      Report report = rewriteRest(fixed);
      if (!report || report->verdict == Verdict::Unsupported)
        return report;
      const std::string where = "with a vscale of " + std::to_string(vscale);
      if (report->counterexample) {
        report->counterexample->notes.push_back({{}, "this is " + where});
        return report;
      }
      if (report->reason)
        report->reason->text += ", " + where;
      // A kernel may well be written for one length of vectors.
      const bool isVacuous = report->verdict == Verdict::Vacuous;
      if (!worst ||
          (!isVacuous && (!isMeaningful || report->verdict > worst->verdict)))
        worst = std::move(*report);
      isMeaningful |= !isVacuous;
    }
    if (!worst)
      return check(modules, options);
    FunctionReport report = std::move(*worst);
    if (holds(report.verdict)) {
      report.verdict = Verdict::Bounded;
      report.bounds.omissions.emplace_back("a vscale other than 1, 2 and 4");
    }
    return report;
  }

private:
  Report checkInTime(const Modules &modules) const {
    CheckOptions own = options;
    if (own.budget)
      own.budget = llvm::divideCeil(*own.budget, checksLeft);
    else
      own.timeout = Seconds(deadline - Clock::now()) / checksLeft;
    return check(modules, own);
  }

  Report rewriteRest(const Modules &modules) const {
    const Copy copy(modules);
    for (const auto &side : copy.sides)
      if (limits.followsUpstream && hasTestOps(*side))
        expandTestOps(*side);
    std::vector<std::string> pairing, assumes;
    for (auto [source, target] : pairEntries(copy)) {
      llvm::append_range(pairing, takePacked(source, target));
      if (std::optional<std::string> note = takeHalves(source, target))
        pairing.push_back(std::move(*note));
      if (std::optional<std::string> note = runAsWarp(source, target, limits))
        assumes.push_back(std::move(*note));
    }
    const bool prints = anySide(copy, hasPrints);
    for (const auto &side : copy.sides)
      if (prints)
        callForPrints(*side);
    Report report =
        takesStandIns(copy) ? withStandIns(copy) : checkInTime(copy);
    if (!report)
      return report;
    if (report->counterexample && limits.followsUpstream && modules.before &&
        keepsSomeTwins(modules.before->module, modules.after.module))
      return undecided(report->name, Verdict::Unknown, std::nullopt,
                       "it differs, but it is a guess which of several like "
                       "ops of 'test.with_bounds' the target has kept");
    llvm::append_range(report->pairing, pairing);
    llvm::append_range(report->assumes, assumes);
    if (prints && holds(report->verdict))
      report->assumes.emplace_back(
          "the brackets, commas and line ends of vector.print do not matter");
    return report;
  }

  Report read(const Modules &modules, StandInReading reading) const {
    const Copy copy(modules);
    for (const auto &side : copy.sides)
      callForStandIns(*side, reading);
    return checkInTime(copy);
  }

  /// A name without a dot is of no dialect.
  bool mayBeKnown(llvm::StringRef op) const {
    return limits.followsUpstream ? op.starts_with("test") : op.contains('.');
  }

  Report withStandIns(const Modules &modules) const {
    const StandIns source(modules.before.value_or(modules.after).module),
        target(modules.after.module);
    for (const std::string &form : target.forms)
      if (!source.forms.contains(form))
        return undecided("", Verdict::Unknown, std::nullopt,
                         "only the target has " + form +
                             ", so the pass may know what that op means" +
                             kAdvice);
    Report report = read(modules, StandInReading::Opaque);
    if (!report)
      return report;
    const std::string names = "'" + llvm::join(source.names, "', '") + "'";
    if (!report->counterexample) {
      if (report->verdict != Verdict::Unsupported)
        report->assumes.push_back(
            "each of " + names +
            " does only what an external call may, and returns");
      return report;
    }
    const Note first = report->counterexample->notes.front();
    std::string why =
        "a pass may know more of " + names + " than memproof does";
    if (llvm::none_of(source.names, [&](auto &op) { return mayBeKnown(op); })) {
      Report harmless = read(modules, StandInReading::Harmless);
      if (!harmless)
        return harmless;
      if (harmless->counterexample)
        return report;
      why = "that may rest on side effects of " + names;
    }
    // No meaning of theirs bears on an input on which none of them runs.
    if (Report unreached = read(modules, StandInReading::Unreached);
        !unreached || unreached->counterexample)
      return unreached;
    FunctionReport unknown =
        undecided(report->name, Verdict::Unknown, std::nullopt, "");
    unknown.reason = {first.location, first.text + "; but " + why + kAdvice};
    return unknown;
  }

  const CheckOptions &options;
  const InputLimits &limits;
  PlainCheck check;
  const Clock::time_point deadline;
  /// Of those for each `vscale`, with the present one.
  size_t checksLeft = 1;
};

} // namespace

Report oracle::checkRewritten(const Modules &modules,
                              const CheckOptions &options,
                              const InputLimits &limits, PlainCheck check) {
  return Checker(options, limits, check).eachVscale(modules);
}
