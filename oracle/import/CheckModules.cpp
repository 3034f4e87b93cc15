#include "oracle/import/CheckModules.h"
#include "oracle/import/Readings.h"
#include "oracle/import/entry/Linkage.h"
#include "oracle/import/models/Models.h"

using namespace memproof;
using namespace memproof::oracle;

static llvm::Error applyShape(Parameter &parameter, const Extents &sizes) {
  ValueType &type = parameter.type;
  auto misfit = [&] {
    return makeError("--shape does not fit " + parameter.name + " : " +
                     type.spelling);
  };
  if (!type.isMemRef() || type.sizes.size() != sizes.size())
    return misfit();
  uint64_t cells = 1;
  for (auto [size, given] : llvm::zip(type.sizes, sizes)) {
    if (size && given && size != given)
      return misfit();
    if (given)
      size = given;
    cells = llvm::SaturatingMultiply<uint64_t>(cells, size.value_or(1));
  }
  return cells > (uint64_t{1} << kReachBits) ? misfit()
                                             : llvm::Error::success();
}

static llvm::Error applyRange(Parameter &parameter, ValueRange range) {
  const ScalarType element = parameter.type.element;
  // A truth value is written 0 or 1, though its one bit reads as 0 or -1.
  if (element.width == 1 && range.low >= 0 && range.high <= 1)
    range = {-range.high, -range.low};
  if (parameter.type.isMemRef() || element.isFloat() ||
      !fitsSigned(range.low, element.width) ||
      !fitsSigned(range.high, element.width))
    return makeError("--range does not fit " + parameter.name + " : " +
                     parameter.type.spelling);
  parameter.range = range;
  return llvm::Error::success();
}

static llvm::Expected<Signature> narrow(Signature signature,
                                        const InputLimits &limits) {
  auto lookUp = [&](unsigned argument) {
    return argument < signature.parameters.size()
               ? &signature.parameters[argument]
               : nullptr;
  };
  for (const InputLimits::Shape &shape : limits.shapes)
    if (Parameter *parameter = lookUp(shape.argument))
      if (llvm::Error error = applyShape(*parameter, shape.sizes))
        return error;
  for (const InputLimits::Range &range : limits.ranges)
    if (Parameter *parameter = lookUp(range.argument))
      if (llvm::Error error = applyRange(*parameter, range.range))
        return error;
  return signature;
}

static FunctionReport unsupported(const Location &location,
                                  std::string reason) {
  FunctionReport report;
  report.verdict = Verdict::Unsupported;
  report.reason = {location, std::move(reason)};
  return report;
}

static const EntryPoint *findEntry(llvm::ArrayRef<EntryPoint> entries,
                                   llvm::StringRef name) {
  const auto *found = llvm::find_if(
      entries, [&](const EntryPoint &e) { return e.name == name; });
  return found == entries.end() ? nullptr : found;
}

static llvm::Error checkNames(llvm::ArrayRef<EntryPoint> entries,
                              const InputLimits &limits) {
  for (const std::string &name : limits.entries)
    if (!findEntry(entries, name))
      return makeError("there is no entry point '" + name + "' (--entry)");
  return llvm::Error::success();
}

llvm::Error oracle::checkLimits(ModuleRef module, const InputLimits &limits) {
  if (llvm::Error error = applyModels(module.module).takeError())
    return error;
  if (limits.entries.empty() && limits.shapes.empty() && limits.ranges.empty())
    return llvm::Error::success();
  const std::vector<EntryPoint> entries = importModule(
      module.module, {limits.gridSize, limits.blockSize, {}, module.text});
  for (const EntryPoint &entry : entries)
    if (const auto *program = std::get_if<Program>(&entry.program);
        program && limits.selects(entry.name))
      if (llvm::Error error = narrow(program->signature, limits).takeError())
        return error;
  return checkNames(entries, limits);
}

static llvm::Expected<FunctionReport>
checkEntry(const Readings &readings, bool isPair, const CheckOptions &options,
           const InputLimits &limits, const EntryPoint &subject,
           const EntryPoint *target) {
  if (!target)
    return unsupported(subject.location, "the target has no such entry point");
  for (const EntryPoint *entry : {&subject, target})
    if (const auto *problem = std::get_if<Unsupported>(&entry->program))
      return unsupported(problem->location,
                         problem->reason + " is not supported");

  const auto &source = std::get<Program>(subject.program);
  llvm::Expected<Signature> contract = narrow(source.signature, limits);
  if (!contract)
    return contract.takeError();
  Question question{
      subject.name,         source,  std::get<Program>(target->program),
      std::move(*contract), options, readings.plain(),
      options.newBudget()};
  if (!isPair)
    return check(nullptr, question.target, question.contract, options,
                 question.budget);

  const bool skipsLeaks = options.semantics.countsLeaks && source.hasTensors;
  question.options.semantics.countsLeaks &= !skipsLeaks;
  FunctionReport report = readings.decide(question);
  if (subject.obstacle && holds(report.verdict)) {
    report = {};
    report.reason = {subject.location, *subject.obstacle};
  }
  report.pairing = subject.pairing;
  if (skipsLeaks)
    report.assumes.emplace_back(
        "a source with tensors leaves it to later passes to free them, so "
        "leaks are not counted");
  return report;
}

llvm::Expected<ModuleReport>
oracle::checkModules(std::optional<ModuleRef> before, ModuleRef after,
                     const CheckOptions &options, const InputLimits &limits) {
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> copies;
  for (ModuleRef *side : {before ? &*before : nullptr, &after}) {
    auto copy = applyModels(side ? side->module : nullptr);
    if (!copy)
      return copy.takeError();
    if (*copy)
      side->module = *copies.emplace_back(std::move(*copy));
  }
  const Readings readings(before, after, options, limits);
  const std::vector<EntryPoint> targets =
      readings.import(/*isTarget=*/true, readings.plain());
  const std::vector<EntryPoint> sources =
      before ? readings.import(/*isTarget=*/false, readings.plain())
             : std::vector<EntryPoint>();
  const std::vector<EntryPoint> &subjects = before ? sources : targets;
  if (llvm::Error error = checkNames(subjects, limits))
    return error;

  const std::optional<Unsupported> relinked =
      before ? findLinkageChange(before->module, after.module) : std::nullopt;
  ModuleReport report;
  for (const EntryPoint &subject : subjects) {
    if (!limits.selects(subject.name))
      continue;
    llvm::Expected<FunctionReport> function =
        checkEntry(readings, before.has_value(), options, limits, subject,
                   findEntry(targets, subject.name));
    if (!function)
      return function.takeError();
    if (relinked && holds(function->verdict))
      *function = unsupported(relinked->location,
                              relinked->reason + " is not supported");
    function->name = subject.name;
    report.functions.push_back(std::move(*function));
  }

  if (subjects.empty())
    report.remarks.emplace_back("there is no entry point: no public function, "
                                "and no kernel that is not launched");
  for (const EntryPoint &target : targets)
    if (!findEntry(subjects, target.name))
      report.remarks.push_back(
          "@" + target.name +
          " is an entry point of the target only, and was not checked");
  return report;
}
