#include "reduce/Judge.h"

#include "findings/Signature.h"
#include "reduce/Domain.h"

#include <list>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::oracle;
namespace json = llvm::json;

/// For each candidate of a failure that only the solver finds, at least.
constexpr Seconds kLeastProofTime{2};

static Symptom symptomOf(const StepFailure &failure) {
  const BugSignature signature = BugSignature::ofFailure("", failure);
  Symptom symptom;
  symptom.kind = signature.kind;
  symptom.subject = signature.cause;
  return symptom;
}

static json::Object encode(const Symptom &symptom) {
  return json::Object{{"kind", symptom.kind},
                      {"subject", jsonText(symptom.subject)},
                      {"miscompile", symptom.isMiscompile},
                      {"poison", symptom.restsOnPoison},
                      {"overlap", symptom.needsOverlap},
                      {"solver", symptom.needsSolver},
                      {"disturbed", json::Array(symptom.disturbed)}};
}

static Symptom decode(const json::Object &object) {
  std::set<std::string> disturbed;
  for (const json::Value &name : *object.getArray("disturbed"))
    disturbed.insert(name.getAsString()->str());
  return {object.getString("kind")->str(),
          object.getString("subject")->str(),
          *object.getBoolean("miscompile"),
          *object.getBoolean("poison"),
          *object.getBoolean("overlap"),
          *object.getBoolean("solver"),
          std::move(disturbed)};
}

static std::set<std::string> findDisturbed(ModuleOp before, ModuleOp after) {
  // How many more there were of each kind, at each depth or deeper.
  std::map<std::pair<StringRef, unsigned>, int> surplus;
  auto count = [&](ModuleOp module, int weight) {
    module.walk([&](MemoryEffectOpInterface op) {
      if (!op.hasEffect<MemoryEffects::Read>() &&
          !op.hasEffect<MemoryEffects::Write>())
        return;
      unsigned depth = 0;
      for (mlir::Operation *outer = op; outer; outer = outer->getParentOp())
        surplus[{op->getName().getStringRef(), depth++}] += weight;
    });
  };
  count(before, 1);
  count(after, -1);
  std::set<std::string> disturbed;
  for (const auto &[place, lost] : surplus)
    if (lost > 0)
      disturbed.insert(place.first.str());
  return disturbed;
}

namespace {

/// The judge's side in the child.
class Examiner {
public:
  Examiner(MLIRContext &context, const Subject &subject,
           const ReduceOptions &options,
           std::atomic<Clock::time_point> &stepStart, uint64_t &testSteps)
      : context(context), subject(subject), options(options),
        stepStart(stepStart), testSteps(testSteps) {}

  json::Object answer(const json::Object &request) {
    const StringRef question = *request.getString("question"),
                    text = *request.getString("kernel");
    if (question == "screen")
      return screen(text, *request.getString("best"));
    if (question == "defined") {
      Domain &best = domainOf(*request.getString("best"));
      return json::Object{{"yes", !domainOf(text).isProvedNarrower(best)}};
    }
    std::optional<Symptom> original;
    if (const json::Object *given = request.getObject("original"))
      original = decode(*given);
    return run(*load(text).module, subject[*request.getInteger("step")],
               original);
  }

private:
  struct Kernel {
    std::string text;
    OwningModule module;
    std::optional<Domain> domain;
  };

  llvm::Expected<OwningModule> parse(StringRef text) {
    return parseModule({"<kernel>", text.str()}, context);
  }

  /// Keeps the last few, among which are the best and the candidate.
  Kernel &load(StringRef text) {
    auto known = llvm::find_if(
        kernels, [&](const Kernel &kernel) { return kernel.text == text; });
    if (known != kernels.end())
      kernels.splice(kernels.begin(), kernels, known);
    else
      kernels.push_front(
          {text.str(),
           llvm::expectedToOptional(parse(text)).value_or(OwningModule()),
           {}});
    if (kernels.size() > 3)
      kernels.pop_back();
    return kernels.front();
  }

  Domain &domainOf(StringRef text) {
    Kernel &kernel = load(text);
    if (!kernel.domain)
      kernel.domain.emplace(*kernel.module, options.check, options.limits);
    if (testSteps == 0)
      testSteps = kernel.domain->findStepLimit();
    kernel.domain->testSteps = testSteps;
    return *kernel.domain;
  }

  json::Object screen(StringRef candidate, StringRef best) {
    const std::optional<OwningModule> module =
        llvm::expectedToOptional(parse(candidate));
    if (!module)
      return {};
    // Printing can lose a detail, and what is judged must be what is written.
    std::string text = printModule(**module);
    Domain &wider = domainOf(best);
    if (!load(text).module || domainOf(text).isTestedNarrower(wider))
      return {};
    return json::Object{{"kernel", std::move(text)}};
  }

  json::Object run(ModuleOp before, const Step &step,
                   const std::optional<Symptom> &original) {
    stepStart = Clock::now();
    StepResult result = step.apply(before);
    stepStart = Clock::time_point();
    const auto *failure = std::get_if<StepFailure>(&result);
    if (failure && failure->isRefusal())
      return json::Object{
          {"verdict", toString(Verdict::Unsupported)},
          {"reason", jsonText(failure->describeRefusal(step.name))}};
    if (failure)
      return encode(symptomOf(*failure));
    const ModuleOp after = *std::get<OwningModule>(result);
    if (original && original->isMiscompile)
      return isSameModule(before, after)
                 ? json::Object()
                 : refuteAgain(before, after, *original);
    if (original && original->kind != toString(StepFailure::Kind::Invalid))
      return {};

    if (llvm::Expected<OwningModule> reread = parse(printModule(after));
        !reread)
      return encode(symptomOf(
          {StepFailure::Kind::Invalid, llvm::toString(reread.takeError())}));
    json::Object reply = original || isSameModule(before, after)
                             ? json::Object()
                             : refute(before, after);
    if (!original) {
      inheritContract(before, after);
      reply["output"] = printModule(after);
    }
    return reply;
  }

  CheckOptions quickly(bool usesSolver) const {
    CheckOptions check = options.check;
    check.isQuick = true;
    check.tidies = false;
    check.provesNothing |= !usesSolver;
    return check;
  }

  static Symptom symptomIn(const FunctionReport &report, ModuleOp before,
                           ModuleOp after, bool needsSolver) {
    const Counterexample &example = *report.counterexample;
    return {toString(example.kind).str(),
            report.name,
            /*isMiscompile=*/true,
            example.restsOnPoison,
            example.needsOverlap || example.isOverlapUndecided,
            needsSolver,
            findDisturbed(before, after)};
  }

  json::Object refute(ModuleOp before, ModuleOp after) const {
    json::Object reply;
    for (const bool usesSolver : {false, true}) {
      llvm::Expected<ModuleReport> report = checkModules(
          ModuleRef{before}, {after}, quickly(usesSolver), options.limits);
      if (!report)
        return json::Object{
            {"verdict", toString(Verdict::Unsupported)},
            {"reason", jsonText(llvm::toString(report.takeError()))}};
      const FunctionReport *worst = report->worst();
      if (worst && worst->counterexample)
        return encode(symptomIn(*worst, before, after, usesSolver));
      reply["verdict"] = toString(report->verdict());
      reply["reason"] = jsonText(!worst          ? "there is no entry point"
                                 : worst->reason ? worst->reason->text
                                                 : "");
    }
    return reply;
  }

  std::optional<Program> import(ModuleOp module, ModuleOp counterpart,
                                StringRef name) const {
    for (EntryPoint &entry :
         importModule(module, {options.limits.gridSize,
                               options.limits.blockSize, counterpart, nullptr}))
      if (auto *program = std::get_if<Program>(&entry.program);
          program && entry.name == name)
        return std::move(*program);
    return std::nullopt;
  }

  json::Object refuteAgain(ModuleOp before, ModuleOp after,
                           const Symptom &original) const {
    const std::optional<Program> source =
        import(before, after, original.subject);
    const std::optional<Program> target =
        import(after, before, original.subject);
    if (!source || !target)
      return {};
    // A failure that needs an overlap would be another bug.
    Signature contract = source->signature;
    if (!original.needsOverlap)
      for (Parameter &parameter : contract.parameters)
        parameter.mayOverlap.clear();
    CheckOptions check = quickly(original.needsSolver);
    check.proofTimeout = std::max(check.timeout / 4, kLeastProofTime);
    FunctionReport report =
        oracle::check(&*source, *target, std::move(contract), check);
    report.name = original.subject;
    return report.counterexample
               ? encode(symptomIn(report, before, after, original.needsSolver))
               : json::Object();
  }

  MLIRContext &context;
  const Subject &subject;
  const ReduceOptions &options;
  std::atomic<Clock::time_point> &stepStart;
  uint64_t &testSteps;
  std::list<Kernel> kernels;
};

} // namespace

static std::string serialize(json::Object object) {
  return llvm::formatv("{0}", json::Value(std::move(object)));
}

static json::Object deserialize(StringRef text) {
  return std::move(*llvm::cantFail(json::parse(text)).getAsObject());
}

Judge::~Judge() {
  // A child that ends by itself collects its solver's process.
  if (child) {
    child->send("");
    child->receive(after(Seconds(1)));
  }
}

std::optional<std::variant<json::Object, StepFailure>>
Judge::ask(json::Object request) {
  constexpr Seconds kPollInterval{0.02};
  if (!child) {
    *stepStart = Clock::time_point();
    child.emplace([&](Channel &channel) {
      Examiner examiner(context, subject, options, *stepStart, *testSteps);
      for (std::string message;
           !(message = channel.receive().value_or("")).empty();)
        channel.send(serialize(examiner.answer(deserialize(message))));
    });
  }
  child->send(serialize(std::move(request)));

  std::optional<StepFailure> failure;
  while (true) {
    if (const auto reply = child->receive(after(kPollInterval)))
      return deserialize(*reply);
    const Clock::time_point start = *stepStart;
    const bool isInStep = start != Clock::time_point();
    if (child->state() != Child::State::Running) {
      if (isInStep)
        failure = failureOf(*child);
      break;
    }
    if (isInStep && Clock::now() - start > patience) {
      failure = {StepFailure::Kind::Hang, ""};
      break;
    }
  }
  child.reset();
  return failure;
}

Ruling Judge::rule(json::Object request, size_t step) {
  request["question"] = "run";
  request["step"] = step;
  const auto answer = ask(std::move(request));
  if (!answer)
    return {{}, {Verdict::Unknown, "the checker crashed"}, ""};
  if (const auto *failure = std::get_if<StepFailure>(&*answer))
    return {symptomOf(*failure), {}, ""};
  const auto &reply = std::get<json::Object>(*answer);
  if (reply.get("kind"))
    return {decode(reply), {}, ""};
  return {{},
          {*parseVerdict(reply.getString("verdict").value_or("proved")),
           reply.getString("reason").value_or("").str()},
          reply.getString("output").value_or("").str()};
}

Ruling Judge::examine(StringRef kernel, size_t step) {
  return rule(json::Object{{"kernel", kernel}}, step);
}

bool Judge::repeats(StringRef candidate, size_t step, const Symptom &original) {
  const Ruling ruling =
      rule(json::Object{{"kernel", candidate}, {"original", encode(original)}},
           step);
  return ruling.symptom && ruling.symptom->repeats(original);
}

std::optional<std::string> Judge::screen(StringRef candidate, StringRef best) {
  const auto answer = ask(json::Object{
      {"question", "screen"}, {"kernel", candidate}, {"best", best}});
  if (answer)
    if (const auto text = std::get<json::Object>(*answer).getString("kernel"))
      return text->str();
  return std::nullopt;
}

bool Judge::staysDefined(StringRef candidate, StringRef best) {
  const auto answer = ask(json::Object{
      {"question", "defined"}, {"kernel", candidate}, {"best", best}});
  return answer && *std::get<json::Object>(*answer).getBoolean("yes");
}
