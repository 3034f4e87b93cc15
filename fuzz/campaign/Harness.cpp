#include "fuzz/campaign/Harness.h"

#include "findings/Finding.h"
#include "pipeline/subject/Batch.h"
#include "reduce/Reduce.h"

using namespace memproof;
using namespace memproof::fuzz;

namespace {

/// Books the time since its last lap.
class Stopwatch {
public:
  explicit Stopwatch(PhaseTimes &times) : times(times) {}

  void lap(Phase phase) {
    const Clock::time_point now = Clock::now();
    times[llvm::to_underlying(phase)] += now - std::exchange(last, now);
  }

private:
  PhaseTimes &times;
  Clock::time_point last = Clock::now();
};

class Recorder final : public StepObserver {
public:
  Recorder(const Subject &subject, KernelOutcome &outcome, Heartbeat &heartbeat,
           FeatureCollector *features)
      : subject(subject), outcome(outcome), heartbeat(heartbeat),
        features(features), watch(outcome.measured.times) {}

  void stepBegins(size_t step) override {
    running = step;
    heartbeat.beat(static_cast<int64_t>(step));
  }

  void stepEnds() override {
    heartbeat.beat(Heartbeat::kOwnCode);
    watch.lap(Phase::Transforming);
  }

  void stepChanged(size_t step, mlir::ModuleOp before,
                   mlir::ModuleOp after) override {
    outcome.measured.changingSteps.set(outcome.measured.bitOf(step));
    if (features)
      features->noteChange(step, before, after);
    watch.lap(Phase::Guiding);
  }

  void tested(const oracle::TestedInput &input) {
    outcome.measured.testedInputs += input.isSourceDefined;
    if (features)
      features->noteTest(input);
    watch.lap(Phase::Testing);
  }

  void checkEnds() override {
    watch.lap(outcome.measured.isOnlyTested ? Phase::Testing : Phase::Proving);
  }

  void stepRefuted(mlir::ModuleOp before, mlir::ModuleOp after) override {
    outcome.signature =
        BugSignature::ofMiscompile(subject[running].name, before, after);
  }

private:
  const Subject &subject;
  KernelOutcome &outcome;
  Heartbeat &heartbeat;
  FeatureCollector *features;
  Stopwatch watch;
  size_t running = 0;
};

} // namespace

struct Harness::Prepared {
  const Target &target;
  OwningModule kernel;
  /// What a batch has already made of it.
  OwningModule transformed;
  KernelOutcome outcome;
};

Harness::Harness(llvm::ArrayRef<Target> targets, const HarnessOptions &options,
                 Heartbeat &heartbeat)
    : targets(targets),
      options{quickly(options.check), options.collectsFeatures},
      heartbeat(heartbeat) {}

void Harness::ageContext(size_t kernels) {
  // A context never frees its types and attributes.
  constexpr size_t kLifetime = 1024;
  if (!context || contextAge >= kLifetime) {
    context = makeContext();
    contextAge = 0;
  }
  contextAge += kernels;
}

Harness::Prepared Harness::prepare(llvm::ArrayRef<uint8_t> bytes) {
  const FuzzInput input(targets, bytes);
  Prepared prepared{input.target, {}, {}, {}};
  Measurements &measured = prepared.outcome.measured;
  Stopwatch watch(measured.times);
  heartbeat.beat(input.seed ? Heartbeat::kMutating : Heartbeat::kOwnCode);
  prepared.kernel = input.makeKernel(*context, &measured.usedBytes);
  heartbeat.beat(Heartbeat::kOwnCode);
  measured.ops = countOps(*prepared.kernel);
  measured.isOnlyTested = options.check.provesNothing;
  watch.lap(Phase::Generating);
  return prepared;
}

KernelOutcome Harness::finish(Prepared prepared) {
  KernelOutcome &outcome = prepared.outcome;
  const Subject &subject = prepared.target.subject;
  const Subject precomputed{{"", [&](mlir::ModuleOp) -> StepResult {
                               return std::move(prepared.transformed);
                             }}};
  FeatureCollector features;
  Recorder recorder(subject, outcome, heartbeat,
                    options.collectsFeatures ? &features : nullptr);
  CheckSettings check = options.check;
  check.onTest = [&](const auto &input) { recorder.tested(input); };
  outcome.result =
      testKernel(*prepared.kernel, prepared.transformed ? precomputed : subject,
                 check, &recorder);
  outcome.features = std::move(features).take();
  if (const auto &symptom = outcome.result.symptom;
      symptom && !outcome.signature)
    outcome.signature = BugSignature::ofFailure(
        subject[symptom->step].name,
        {*parseFailureKind(symptom->kind), outcome.result.reason});
  return std::move(outcome);
}

KernelOutcome Harness::run(llvm::ArrayRef<uint8_t> bytes) {
  ageContext(1);
  return finish(prepare(bytes));
}

void Harness::runAll(
    llvm::ArrayRef<Bytes> inputs,
    llvm::function_ref<void(const KernelOutcome &)> onOutcome) {
  if (targets.size() != 1 || !targets.front().isBatched) {
    for (const Bytes &bytes : inputs)
      onOutcome(run(bytes));
    return;
  }
  ageContext(inputs.size());
  std::vector<Prepared> batch;
  std::vector<mlir::ModuleOp> kernels;
  for (const Bytes &bytes : inputs)
    kernels.push_back(*batch.emplace_back(prepare(bytes)).kernel);
  const Step &tool = targets.front().subject.front();
  const Step watched{tool.name, [&](mlir::ModuleOp module) {
                       heartbeat.beat(Heartbeat::kBatch);
                       return tool.apply(module);
                     }};
  Stopwatch watch(batch.front().outcome.measured.times);
  std::vector<OwningModule> results = applyBatched(watched, kernels);
  watch.lap(Phase::Transforming);
  for (auto [prepared, result] : llvm::zip(batch, results)) {
    prepared.transformed = std::move(result);
    onOutcome(finish(std::move(prepared)));
  }
}
