// Proofs on whole tiles against the machine, which runs each lane.
#include "oracle/check/Checker.h"
#include "oracle/check/Launches.h"
#include "oracle/check/Samples.h"
#include "oracle/import/Import.h"
#include "oracle/tiles/Proof.h"
#include "pipeline/subject/Subject.h"
#include "tests/property/Properties.h"
#include "tests/property/TritonKernels.h"

#include "mlir/InitAllPasses.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

static std::vector<uint8_t> anyChoices() {
  return *rc::gen::container<std::vector<uint8_t>>(
      160, rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>()));
}

static OwningModule kernelOf(const std::vector<uint8_t> &bytes, bool isLaunch,
                             mlir::MLIRContext &context) {
  fuzz::Choices choices(bytes);
  const std::string text = makeTritonKernel(choices, isLaunch);
  llvm::Expected<OwningModule> module = parseModule({"kernel", text}, context);
  if (!module)
    RC_FAIL(text + llvm::toString(module.takeError()));
  return std::move(*module);
}

static Program importOne(mlir::ModuleOp module, mlir::ModuleOp other,
                         bool isTarget) {
  RC_LOG() << printModule(module);
  ImportOptions options;
  options.counterpart = other;
  options.isTarget = isTarget;
  std::vector<EntryPoint> entries = importModule(module, options);
  if (const auto *problem = std::get_if<Unsupported>(&entries.front().program))
    RC_FAIL(problem->reason);
  return std::get<Program>(std::move(entries.front().program));
}

static CheckOptions byLanes() {
  CheckOptions options;
  options.provesAllSizes = options.tidies = false;
  options.isQuick = true;
  options.budget = 60;
  options.maxBound = options.bound;
  return options;
}

TEST_CASE("the machine refutes no pair that is proved on tiles") {
  mlir::registerAllPasses();
  const auto context = makeContext();
  std::vector<Step> passes;
  for (const char *name : {"canonicalize", "cse", "loop-invariant-code-motion",
                           "convert-scf-to-cf", "scf-for-to-while", "sccp"})
    passes.push_back(llvm::cantFail(pipelineSubject(name)).front());
  unsigned pairs = 0, changed = 0, refuted = 0;
  checkProperty("pairs", countFrom("MEMPROOF_TILES", 400), [&] {
    std::vector<uint8_t> bytes = anyChoices();
    const bool isLaunch = bytes.back() % 2 == 0,
               isMutant = bytes.end()[-2] % 3 != 0;
    const OwningModule source = kernelOf(bytes, isLaunch, *context);
    // The first choices are those of the launch.
    if (isMutant)
      ++bytes[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange(4, 50))];
    OwningModule target = kernelOf(bytes, isLaunch, *context);
    if (!isMutant || *rc::gen::arbitrary<bool>())
      if (StepResult result =
              passes[bytes.end()[-3] % passes.size()].apply(*target);
          std::holds_alternative<OwningModule>(result))
        target = std::get<OwningModule>(std::move(result));
    const Program before = importOne(*source, *target, false),
                  after = importOne(*target, *source, true);

    CheckOptions options = byLanes();
    const Budget budget = Budget::ofWork(500);
    const Problem problem{&before, after, before.signature, options, budget};
    uint64_t queries = 0;
    tiles::Comparison proof = tiles::compare(problem, std::nullopt, queries);
    if (proof.obstacle)
      proof = tiles::compare(problem, /*bound=*/24, queries);
    const Verdict verdict =
        check(&before, after, before.signature, options).verdict;
    ++pairs;
    refuted += verdict == Verdict::Refuted;
    changed += !proof.obstacle && !isSameModule(*source, *target);
    if (!proof.obstacle)
      RC_ASSERT(verdict != Verdict::Refuted);
  });
  WARN(pairs << " pairs, of which " << changed << " differ and are proved, and "
             << refuted << " are refuted");
  CHECK(changed > pairs / 6);
  CHECK(refuted > pairs / 10);
}

TEST_CASE("no run fails of a launch that is safe on tiles") {
  const auto context = makeContext();
  unsigned launches = 0, safe = 0, failing = 0;
  checkProperty("launches", countFrom("MEMPROOF_TILES", 300), [&] {
    const OwningModule module =
        kernelOf(anyChoices(), /*isLaunch=*/true, *context);
    const Program program = importOne(*module, nullptr, false);
    const CheckOptions options = byLanes();
    const Problem problem{nullptr, program, program.signature, options,
                          Budget::ofWork(2000)};
    uint64_t queries = 0;
    const tiles::Safety safety =
        tiles::checkSafety(problem, /*readsData=*/false, queries);
    const bool isSafe = !safety.obstacle && safety.doubts.empty();
    bool fails = false;
    // NOLINTNEXTLINE(bugprone-random-generator-seed): the test must repeat.
    std::mt19937_64 random(1);
    for (const DataStyle data :
         {DataStyle::Zero, DataStyle::Tiny, DataStyle::Edges}) {
      Input input =
          inputWith(program.signature,
                    llvm::map_to_vector(
                        program.signature.parameters, [](const Parameter &p) {
                          return p.range.value_or(ValueRange{}).low;
                        }));
      fillMemory(input, problem, data, random);
      fails |= replay(problem, input).failure.has_value();
    }
    ++launches;
    safe += isSafe;
    failing += fails;
    RC_ASSERT(!(isSafe && fails));
  });
  WARN(launches << " launches, of which " << safe << " are safe, and "
                << failing << " fail");
  CHECK(safe > launches / 10);
  CHECK(failing > launches / 10);
}
