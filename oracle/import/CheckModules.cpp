#include "oracle/import/CheckModules.h"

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

namespace {

/// Checks the entry points of one pair of modules.
class ModuleChecker {
public:
  ModuleChecker(std::optional<ModuleRef> before, ModuleRef after,
                const CheckOptions &options, const InputLimits &limits)
      : before(before), after(after), options(options), limits(limits) {}

  Reading plainReading() const { return {options.semantics.reassociates}; }

  std::vector<EntryPoint> import(bool isTarget, Reading reading,
                                 std::optional<std::string> entry = {}) const {
    const ModuleRef module = isTarget ? after : before.value_or(after);
    mlir::ModuleOp other;
    if (before)
      other = isTarget ? before->module : after.module;
    return importModule(module.module,
                        {limits.gridSize, limits.blockSize, other, module.text,
                         isTarget && before, reading, std::move(entry)});
  }

  llvm::Expected<FunctionReport> checkEntry(const EntryPoint &subject,
                                            const EntryPoint *target) const {
    if (!target)
      return unsupported(subject.location,
                         "the target has no such entry point");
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
        std::move(*contract), options, plainReading()};
    if (!before)
      return check(nullptr, question.target, question.contract, options);
    const bool skipsLeaks = options.semantics.countsLeaks && source.hasTensors;
    question.options.semantics.countsLeaks &= !skipsLeaks;
    FunctionReport report = decide(question);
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

private:
  struct Question {
    const std::string &name;
    const Program &source, &target;
    Signature contract;
    CheckOptions options;
    Reading reading;
  };

  /// The same question in another reading, and in less time.
  FunctionReport reread(const Question &question, Reading reading) const {
    CheckOptions own = question.options;
    own.semantics.reassociates = reading.reassociates;
    own.timeout /= 3;
    own.tidies = false;
    const auto sources = import(false, reading, question.name),
               targets = import(true, reading, question.name);
    const auto *source = std::get_if<Program>(&sources.front().program),
               *target = std::get_if<Program>(&targets.front().program);
    return source && target ? check(source, *target, question.contract, own)
                            : FunctionReport();
  }

  static bool isFault(const Counterexample &example, FaultKind kind) {
    return example.json.getString("fault") == describe(kind);
  }

  /// A refutation has to stand in the readings that forgive the most.
  FunctionReport decide(Question question) const {
    FunctionReport report = decideRounding(question);
    auto retry = [&](bool Reading::*forgiveness) {
      question.reading.*forgiveness = true;
      const auto sources = import(false, question.reading, question.name);
      const auto *source = std::get_if<Program>(&sources.front().program);
      report = source ? decideRounding({question.name, *source, question.target,
                                        question.contract, question.options,
                                        question.reading})
                      : FunctionReport();
    };
    if (report.counterexample && question.source.hasDynamicWindows &&
        (isFault(*report.counterexample, FaultKind::PoisonTensor) ||
         isFault(*report.counterexample, FaultKind::PoisonAddress))) {
      FunctionReport first = report;
      retry(&Reading::skipsEmptyWindows);
      if (report.verdict == Verdict::Vacuous)
        return first;
      if (holds(report.verdict)) {
        report.verdict = Verdict::Bounded;
        report.bounds.omissions.emplace_back(
            "shapes with an empty convolution or pooling, on one of which the "
            "target uses a slice that lies outside its source");
      }
    }
    if (report.counterexample && question.source.hasBackings) {
      const Note first = report.counterexample->notes.front();
      retry(&Reading::distrustsBuffers);
      if (!report.counterexample) {
        report = {};
        report.reason = {first.location,
                         first.text +
                             "; but the source may rely there on how it is "
                             "bufferized, by reading the buffer of a writable "
                             "tensor, or a tensor whose buffer has changed"};
      }
    }
    if (report.counterexample && question.target.hasBackings &&
        !options.isQuick)
      explainPoison(question, *report.counterexample);
    return report;
  }

  void explainPoison(Question question, Counterexample &example) const {
    if (!example.restsOnPoison && example.kind != FailureKind::Undefined)
      return;
    question.options.provesNothing = question.reading.faultsOnChange = true;
    const FunctionReport strict = reread(question, question.reading);
    if (strict.counterexample && !isFault(example, FaultKind::BrokenRestrict) &&
        isFault(*strict.counterexample, FaultKind::BrokenRestrict))
      example.notes.push_back({strict.counterexample->notes.front().location,
                               "a tensor may be read here after its buffer has "
                               "changed, which gives "
                               "poison"});
  }

  FunctionReport decideRounding(const Question &question) const {
    const Program &source = question.source, &target = question.target;
    // One order is among those that the source allows, and the easiest to
    // compare with loops.
    if (source.hasRacyLinalg && !target.hasRacyLinalg &&
        !options.provesNothing) {
      Reading ordered = question.reading;
      ordered.ordersLinalg = true;
      if (FunctionReport report = reread(question, ordered);
          holds(report.verdict))
        return report;
    }
    FunctionReport report =
        check(&source, target, question.contract, question.options);
    const bool isUnknown = report.verdict == Verdict::Unknown;
    Reading flipped = question.reading;
    flipped.reassociates = !flipped.reassociates;
    if (options.semantics.reassociates) {
      // With reassociation the solver knows less of floats.
      if (isUnknown && source.computesFloats && !options.provesNothing)
        if (FunctionReport exact = reread(question, flipped);
            holds(exact.verdict))
          return exact;
      return report;
    }
    std::optional<Counterexample> &example = report.counterexample;
    if ((isUnknown || example) &&
        (source.hasContractions || target.hasContractions)) {
      Reading fused = question.reading;
      fused.fusesContractions = true;
      FunctionReport other = reread(question, fused);
      other.assumes.emplace_back(
          "it is no difference whether vector.contract rounds its products");
      if (holds(other.verdict) || (example && !other.counterexample))
        return other;
    }
    if (!source.computesFloats || options.isQuick ||
        !(isUnknown || (example && example->kind == FailureKind::Value)) ||
        !holds(reread(question, flipped).verdict))
      return report;
    if (example)
      example->restsOnReassociation = true;
    else if (report.reason)
      report.reason->text += "; with --fp=reassoc it holds";
    return report;
  }

  std::optional<ModuleRef> before;
  ModuleRef after;
  const CheckOptions &options;
  const InputLimits &limits;
};

} // namespace

llvm::Expected<ModuleReport>
oracle::checkModules(std::optional<ModuleRef> before, ModuleRef after,
                     const CheckOptions &options, const InputLimits &limits) {
  const ModuleChecker checker(before, after, options, limits);
  const std::vector<EntryPoint> targets =
      checker.import(/*isTarget=*/true, checker.plainReading());
  const std::vector<EntryPoint> sources =
      before ? checker.import(/*isTarget=*/false, checker.plainReading())
             : std::vector<EntryPoint>();
  const std::vector<EntryPoint> &subjects = before ? sources : targets;
  if (llvm::Error error = checkNames(subjects, limits))
    return error;

  ModuleReport report;
  for (const EntryPoint &subject : subjects) {
    if (!limits.selects(subject.name))
      continue;
    llvm::Expected<FunctionReport> function =
        checker.checkEntry(subject, findEntry(targets, subject.name));
    if (!function)
      return function.takeError();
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
