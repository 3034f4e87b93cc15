#include "oracle/check/Entries.h"

#include "oracle/check/Checker.h"
#include "oracle/check/Readings.h"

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

llvm::Error oracle::checkLimitsFit(llvm::ArrayRef<EntryPoint> entries,
                                   const InputLimits &limits) {
  for (const EntryPoint &entry : entries)
    if (const Program *program = entry.getProgram();
        program && limits.selects(entry.name))
      if (llvm::Error error =
              applyLimits(program->signature, limits).takeError())
        return error;
  return llvm::Error::success();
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

static llvm::Error checkEntries(llvm::ArrayRef<EntryPoint> sources,
                                llvm::ArrayRef<EntryPoint> targets,
                                const EntryRequest &request, Decide decide) {
  for (const std::string &name : request.names) {
    const EntryPoint *source = findEntry(sources, name);
    if (!source)
      return llvm::createStringError("memproof has lost the entry point @" +
                                     name + "; please report this");
    llvm::Expected<FunctionReport> report =
        checkEntry(*source, findEntry(targets, name), request.options,
                   request.limits, decide);
    if (!report)
      return report.takeError();
    report->name = name;
    request.onReport(std::move(*report));
  }
  return llvm::Error::success();
}

llvm::Error oracle::checkDefined(llvm::ArrayRef<EntryPoint> entries,
                                 const EntryRequest &request) {
  auto decide = [](const EntryPoint &, const Question &question) {
    return check(nullptr, question.target, question.contract, question.options,
                 question.budget);
  };
  return checkEntries(entries, entries, request, decide);
}

llvm::Error oracle::checkRefinement(const ModulePair &modules,
                                    const EntryRequest &request) {
  const CheckOptions &options = request.options;
  const Reading plain = plainReading(options);
  const std::vector<EntryPoint> targets = modules.import(Side::Target, plain,
                                                         request.onlyName()),
                                sources = modules.import(Side::Source, plain,
                                                         request.onlyName());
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
    report.pairing = source.pairing;
    if (skipsLeaks)
      report.assumes.emplace_back(
          "a source with tensors leaves it to later passes to free them, so "
          "leaks are not counted");
    return report;
  };
  return checkEntries(sources, targets, request, decide);
}
