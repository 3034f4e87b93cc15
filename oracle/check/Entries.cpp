#include "oracle/check/Entries.h"

#include "oracle/check/Checker.h"
#include "oracle/check/Readings.h"
#include "support/Files.h"

using namespace memproof;
using namespace memproof::oracle;

using Side = ModulePair::Side;
/// Decides a question about the entry point that is given with it.
using Decide = llvm::function_ref<FunctionReport(const EntryPoint &, Question)>;

static FunctionReport unsupported(Note reason) {
  FunctionReport report;
  report.verdict = Verdict::Unsupported;
  report.reason = std::move(reason);
  return report;
}

static llvm::Error checkNames(llvm::ArrayRef<EntryPoint> entries,
                              const InputLimits &limits) {
  for (const std::string &name : limits.entries)
    if (!findEntry(entries, name))
      return makeError("there is no entry point '" + name + "' (--entry)");
  return llvm::Error::success();
}

llvm::Error oracle::checkLimitsFit(llvm::ArrayRef<EntryPoint> entries,
                                   const InputLimits &limits) {
  for (const EntryPoint &entry : entries)
    if (const Program *program = entry.getProgram();
        program && limits.selects(entry.name))
      if (llvm::Error error =
              applyLimits(program->signature, limits).takeError())
        return error;
  return checkNames(entries, limits);
}

static llvm::Expected<FunctionReport> checkEntry(const EntryPoint &source,
                                                 const EntryPoint *target,
                                                 const CheckOptions &options,
                                                 const InputLimits &limits,
                                                 Decide decide) {
  if (!target)
    return unsupported({source.location, "the target has no such entry point"});
  for (const EntryPoint *entry : {&source, target})
    if (const auto *problem = std::get_if<Unsupported>(&entry->program))
      return unsupported(toNote(*problem));

  llvm::Expected<Signature> contract =
      applyLimits(source.getProgram()->signature, limits);
  if (!contract)
    return contract.takeError();
  return decide(source, {source.name, *source.getProgram(),
                         *target->getProgram(), std::move(*contract), options,
                         plainReading(options), options.newBudget()});
}

static llvm::Expected<ModuleReport>
checkEntries(llvm::ArrayRef<EntryPoint> sources,
             llvm::ArrayRef<EntryPoint> targets, const CheckOptions &options,
             const InputLimits &limits, Decide decide) {
  if (llvm::Error error = checkNames(sources, limits))
    return error;
  ModuleReport report;
  for (const EntryPoint &source : sources) {
    if (!limits.selects(source.name))
      continue;
    llvm::Expected<FunctionReport> function = checkEntry(
        source, findEntry(targets, source.name), options, limits, decide);
    if (!function)
      return function.takeError();
    function->name = source.name;
    report.functions.push_back(std::move(*function));
  }

  if (sources.empty())
    report.remarks.emplace_back("there is no entry point: no public function, "
                                "and no kernel that is not launched");
  for (const EntryPoint &target : targets)
    if (!findEntry(sources, target.name))
      report.remarks.push_back(
          "@" + target.name +
          " is an entry point of the target only, and was not checked");
  return report;
}

llvm::Expected<ModuleReport>
oracle::checkDefined(llvm::ArrayRef<EntryPoint> entries,
                     const CheckOptions &options, const InputLimits &limits) {
  auto decide = [](const EntryPoint &, const Question &question) {
    return check(nullptr, question.target, question.contract, question.options,
                 question.budget);
  };
  return checkEntries(entries, entries, options, limits, decide);
}

llvm::Expected<ModuleReport>
oracle::checkRefinement(const ModulePair &modules, const CheckOptions &options,
                        const InputLimits &limits) {
  const Reading plain = plainReading(options);
  const std::vector<EntryPoint> targets = modules.import(Side::Target, plain,
                                                         std::nullopt),
                                sources = modules.import(Side::Source, plain,
                                                         std::nullopt);
  const std::optional<Note> linkageChange = modules.linkageChange();
  const Readings readings(modules, options);
  auto decide = [&](const EntryPoint &source, Question question) {
    const bool skipsLeaks =
        options.semantics.countsLeaks && question.source.hasTensors;
    question.options.semantics.countsLeaks &= !skipsLeaks;
    FunctionReport report = readings.decide(question);
    if (source.obstacle && holds(report.verdict)) {
      report = {};
      report.reason = {source.location, *source.obstacle};
    }
    if (linkageChange && holds(report.verdict))
      return unsupported(*linkageChange);
    report.pairing = source.pairing;
    if (skipsLeaks)
      report.assumes.emplace_back(
          "a source with tensors leaves it to later passes to free them, so "
          "leaks are not counted");
    return report;
  };
  return checkEntries(sources, targets, options, limits, decide);
}
