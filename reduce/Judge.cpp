// What it takes for two failures to be the same.
//
// A smaller kernel must be refuted in the same entry point and with the same
// kind, and may need an overlap or rest on poison only if the original did.
// Candidates are refuted by testing, and the slower solver is asked only if no
// test shows the original failure. A crash or invalid output must give the same
// message, apart from names, types and numbers. For a hang, candidates get a
// fraction of the timeout, and are confirmed with all of it before they are
// written.
#include "reduce/Judge.h"

#include "findings/Signature.h"
#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"
#include "pipeline/stepping/Stepper.h"
#include "reduce/Domain.h"
#include "reduce/Pins.h"

#include <list>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::oracle;
namespace json = llvm::json;

using Next = Stepper::Next;

/// For each candidate of a failure that only the solver finds, at least.
constexpr Seconds kLeastProofTime{2};

static std::string serialize(json::Object object) {
  return llvm::formatv("{0}", json::Value(std::move(object)));
}

static json::Object deserialize(StringRef text) {
  return std::move(*llvm::cantFail(json::parse(text)).getAsObject());
}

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
                      {"unbarriered", symptom.restsOnUnbarrieredOrder},
                      {"overlap", symptom.needsOverlap},
                      {"solver", symptom.needsSolver},
                      {"disturbed", json::Array(symptom.disturbed)}};
}

static Symptom decode(const json::Object &object) {
  std::set<std::string> disturbed;
  for (const json::Value &name : *object.getArray("disturbed"))
    disturbed.insert(name.getAsString()->str());
  return {object.getString("kind")->str(),   object.getString("subject")->str(),
          *object.getBoolean("miscompile"),  *object.getBoolean("poison"),
          *object.getBoolean("unbarriered"), *object.getBoolean("overlap"),
          *object.getBoolean("solver"),      std::move(disturbed)};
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

constexpr llvm::StringLiteral kLabelAttr = "source.line";

void fuzz::labelAccesses(ModuleOp module) {
  module.walk([](tile::AccessOpInterface op) {
    if (auto at = dyn_cast<FileLineColLoc>(op.getLoc());
        at && !op->hasAttr(kLabelAttr))
      op->setAttr(kLabelAttr, Builder(op).getI64IntegerAttr(at.getLine()));
  });
}

static std::set<std::string> findLabels(ModuleOp module,
                                        const Counterexample &example) {
  std::string labels;
  for (const Note &note : ArrayRef(example.notes).take_front(2))
    module.walk([&](tile::AccessOpInterface op) {
      auto at = dyn_cast<FileLineColLoc>(op.getLoc());
      auto label = op->getAttrOfType<IntegerAttr>(kLabelAttr);
      if (at && label && at.getLine() == note.location.line)
        labels += std::to_string(label.getInt()) + " ";
    });
  return {labels};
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

  json::Object answer(const json::Object &request, const Channel &channel) {
    const StringRef question = *request.getString("question"),
                    text = *request.getString("kernel");
    if (question == "screen")
      return screen(text, *request.getString("best"));
    // Tokens that fail make the kernel undefined anyway.
    if (question == "defined" && options.check.checksTokens)
      return json::Object{{"yes", true}};
    if (question == "defined") {
      Domain &best = domainOf(*request.getString("best"));
      return json::Object{{"yes", !domainOf(text).isProvedNarrower(best)}};
    }
    const Stage kernel = Stage::borrow(*load(text).module);
    if (question == "examine")
      return examine(kernel, channel);
    return retry(kernel, subject[*request.getInteger("step")],
                 decode(*request.getObject("original")));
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
      kernel.domain.emplace(*kernel.module, options.check);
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

  /// The parent watches the clock while a step runs. A result that `rereads`
  /// is as users would get it: printed, and parsed again.
  StageOrFailure runWatched(const Step &step, ModuleOp module, bool rereads) {
    stepStart = Clock::now();
    StageOrFailure result = runInProcess(step, module);
    stepStart = Clock::time_point();
    const Stage *output = std::get_if<Stage>(&result);
    if (!output || !rereads)
      return result;
    llvm::Expected<OwningModule> reread = parse(printModule(output->module()));
    if (!reread)
      return StepFailure{StepFailure::Kind::Invalid,
                         llvm::toString(reread.takeError())};
    return Stage(std::move(*reread));
  }

  /// Announces each step with its input, as the step may end this process.
  json::Object examine(const Stage &kernel, const Channel &channel) {
    auto run = [&](const Step &step, size_t index, ModuleOp module) {
      channel.send(serialize(json::Object{
          {"step", index}, {"input", jsonText(printModule(module))}}));
      return runWatched(step, module, /*rereads=*/true);
    };
    std::optional<Symptom> symptom;
    NoFailure worst;
    llvm::cantFail(
        Stepper(kernel).run(subject, run, [&](const Transition &transition) {
          std::variant<Symptom, NoFailure> ruling = rule(transition);
          if (auto *found = std::get_if<Symptom>(&ruling))
            symptom = std::move(*found);
          else if (std::get<NoFailure>(ruling).verdict > worst.verdict)
            worst = std::get<NoFailure>(std::move(ruling));
          return symptom ? Next::Stop : Next::Continue;
        }));
    if (!symptom)
      return json::Object{{"verdict", toString(worst.verdict)},
                          {"reason", jsonText(worst.reason)}};
    json::Object reply = encode(*symptom);
    reply["pinned"] = jsonText(pinned);
    return reply;
  }

  /// Looks only for a failure of the sort of `original`.
  json::Object retry(const Stage &candidate, const Step &step,
                     const Symptom &original) {
    auto run = [&](const Step &, size_t, ModuleOp module) {
      return runWatched(step, module,
                        original.kind == toString(StepFailure::Kind::Invalid));
    };
    std::optional<Symptom> symptom;
    llvm::cantFail(
        Stepper(candidate).run(step, run, [&](const Transition &transition) {
          const StepFailure *failure = transition.failure();
          if (failure && !failure->isRefusal())
            symptom = symptomOf(*failure);
          else if (isWorthChecking(transition) && original.isMiscompile)
            symptom = refuteAgain(transition, original);
          return Next::Stop;
        }));
    return symptom ? encode(*symptom) : json::Object();
  }

  bool isWorthChecking(const Transition &transition) const {
    return transition.isChange || options.check.checksTokens;
  }

  CheckSettings quickly(bool usesSolver) const {
    CheckSettings check = options.check;
    check.isQuick = !usesSolver || !check.checksTokens;
    check.tidies = false;
    // A proof on tokens that fails gives the inputs to test.
    check.provesAllSizes &= check.checksTokens;
    check.provesNothing |= !usesSolver;
    return check;
  }

  Symptom symptomIn(const FunctionReport &report, const Transition &transition,
                    bool needsSolver) const {
    const Counterexample &example = *report.counterexample;
    return {toString(example.kind).str(),
            report.name,
            /*isMiscompile=*/true,
            example.restsOnPoison,
            example.restsOnUnbarrieredOrder,
            example.needsOverlap || example.isOverlapUndecided,
            needsSolver,
            options.check.checksTokens
                ? findLabels(transition.before.module(), example)
                : findDisturbed(transition.before.module(),
                                transition.after()->module())};
  }

  std::variant<Symptom, NoFailure> rule(const Transition &transition) {
    if (const StepFailure *failure = transition.failure()) {
      if (!failure->isRefusal())
        return symptomOf(*failure);
      return NoFailure{Verdict::Unsupported,
                       failure->describeRefusal(transition.step.name)};
    }
    NoFailure none;
    if (!isWorthChecking(transition))
      return none;
    for (const bool usesSolver : {false, true}) {
      llvm::Expected<ModuleReport> report =
          transition.check(quickly(usesSolver));
      if (!report)
        return NoFailure{Verdict::Unsupported,
                         llvm::toString(report.takeError())};
      const FunctionReport *worst = report->worst();
      if (worst && worst->counterexample) {
        if (usesSolver) {
          const OwningModule copy = transition.before.module().clone();
          pinArguments(*copy, worst->name, *worst->counterexample);
          pinned = printModule(*copy);
        }
        return symptomIn(*worst, transition, usesSolver);
      }
      none = {report->verdict(), !worst          ? "there is no entry point"
                                 : worst->reason ? worst->reason->text
                                                 : ""};
    }
    return none;
  }

  std::optional<Symptom> refuteAgain(const Transition &transition,
                                     const Symptom &original) const {
    // A failure that needs an overlap would be another bug.
    const OwningModule source = transition.before.module().clone();
    if (!original.needsOverlap)
      markArgumentsDistinct(*source);
    CheckSettings check =
        quickly(original.needsSolver).onlyFor({original.subject});
    check.proofTimeout = std::max(check.timeout / 4, kLeastProofTime);
    llvm::append_range(check.limits.ranges, pinsOf(*source));
    // It is an error if the candidate has lost that entry point.
    const std::optional<ModuleReport> report = llvm::expectedToOptional(
        check.compare(ModuleRef{*source}, transition.after()->ref()));
    const FunctionReport *worst = report ? report->worst() : nullptr;
    if (!worst || !worst->counterexample)
      return std::nullopt;
    return symptomIn(*worst, transition, original.needsSolver);
  }

  MLIRContext &context;
  const Subject &subject;
  const ReduceOptions &options;
  std::atomic<Clock::time_point> &stepStart;
  uint64_t &testSteps;
  std::list<Kernel> kernels;
  /// The input of the step that the solver has refuted; see Pins.h.
  std::string pinned;
};

} // namespace

Judge::~Judge() {
  // A child that ends by itself collects its solver's process.
  if (child) {
    child->send("");
    child->receive(after(Seconds(1)));
  }
}

std::optional<json::Object>
Judge::ask(json::Object request,
           function_ref<void(const json::Object &)> onStep) {
  constexpr Seconds kPollInterval{0.02};
  if (!child) {
    *stepStart = Clock::time_point();
    child.emplace([&](Channel &channel) {
      Examiner examiner(context, subject, options, *stepStart, *testSteps);
      for (std::string message;
           !(message = channel.receive().value_or("")).empty();)
        channel.send(serialize(examiner.answer(deserialize(message), channel)));
    });
  }
  child->send(serialize(std::move(request)));

  std::optional<StepFailure> failure;
  while (true) {
    if (const auto message = child->receive(after(kPollInterval))) {
      json::Object reply = deserialize(*message);
      if (!reply.get("input"))
        return reply;
      onStep(reply);
      continue;
    }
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
  return failure ? std::optional(encode(symptomOf(*failure))) : std::nullopt;
}

std::variant<Judge::Failing, NoFailure> Judge::examine(StringRef kernel) {
  Failing failing;
  const std::optional<json::Object> reply =
      ask(json::Object{{"question", "examine"}, {"kernel", kernel}},
          [&](const json::Object &announced) {
            failing.step = *announced.getInteger("step");
            failing.input = *announced.getString("input");
          });
  if (!reply)
    return NoFailure{Verdict::Unknown, "the checker crashed"};
  if (!reply->get("kind"))
    return NoFailure{*parseVerdict(*reply->getString("verdict")),
                     reply->getString("reason")->str()};
  failing.symptom = decode(*reply);
  Symptom tested = failing.symptom;
  tested.needsSolver = false;
  if (const StringRef pinned = reply->getString("pinned").value_or("");
      !pinned.empty() && repeats(pinned, failing.step, tested))
    return Failing{failing.step, pinned.str(), std::move(tested)};
  return failing;
}

bool Judge::repeats(StringRef candidate, size_t step, const Symptom &original) {
  const std::optional<json::Object> reply =
      ask(json::Object{{"question", "retry"},
                       {"kernel", candidate},
                       {"step", step},
                       {"original", encode(original)}});
  return reply && reply->get("kind") && decode(*reply).repeats(original);
}

std::optional<std::string> Judge::screen(StringRef candidate, StringRef best) {
  const auto answer = ask(json::Object{
      {"question", "screen"}, {"kernel", candidate}, {"best", best}});
  if (answer)
    if (const auto text = answer->getString("kernel"))
      return text->str();
  return std::nullopt;
}

bool Judge::staysDefined(StringRef candidate, StringRef best) {
  const auto answer = ask(json::Object{
      {"question", "defined"}, {"kernel", candidate}, {"best", best}});
  return answer && *answer->getBoolean("yes");
}
