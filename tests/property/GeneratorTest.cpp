#include "fuzz/campaign/Probing.h"
#include "fuzz/campaign/Property.h"
#include "fuzz/campaign/Setup.h"
#include "fuzz/faults/Faults.h"
#include "fuzz/generator/mutation/Mutate.h"
#include "ir/cutile/Python.h"
#include "oracle/import/CheckModules.h"
#include "passes/Passes.h"
#include "passes/support/Launches.h"
#include "tests/property/Properties.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/StringSet.h"

using namespace memproof;
using namespace memproof::fuzz;
using namespace memproof::test;
using oracle::Verdict;

static oracle::CheckOptions briefly() {
  oracle::CheckOptions options = quickly({});
  options.budget = 1000;
  return options;
}

static Subject subjectOf(llvm::StringRef pipeline) {
  [[maybe_unused]] static const bool isRegistered =
      (registerPasses(), mlir::registerCSEPass(), true);
  return llvm::cantFail(pipelineSubject(pipeline));
}

/// Those that `memproof fuzz` would pick.
static std::vector<const Profile *> profilesFor(const Subject &subject) {
  return findFiringProfiles({SubjectKind::Pipeline, "", subject, {}},
                            {Seconds(60)});
}

TEST_CASE("any bytes give a valid kernel that is defined on every input") {
  const auto context = makeContext();
  for (const Profile &profile : profiles())
    checkProperty(profile.name.str(), countFrom("MEMPROOF_KERNELS", 60), [&] {
      const OwningModule kernel = anyKernel(*context, profile);
      RC_ASSERT(mlir::succeeded(mlir::verify(*kernel)));
      const Verdict verdict =
          llvm::cantFail(
              oracle::checkModules(std::nullopt, {*kernel}, briefly()))
              .verdict();
      RC_PRE(verdict != Verdict::Unknown);
      RC_ASSERT(holds(verdict));
    });
}

TEST_CASE("kernels for other compilers and for scripts are valid") {
  const auto context = makeContext();
  for (const Language language :
       {Language::Triton, Language::CuTile, Language::Transform})
    for (const Profile &profile : profiles(language))
      checkProperty(profile.name.str(), countFrom("MEMPROOF_KERNELS", 60), [&] {
        const OwningModule kernel = anyKernel(*context, profile);
        RC_ASSERT(mlir::succeeded(mlir::verify(*kernel)));
        if (language == Language::CuTile)
          RC_ASSERT(llvm::toString(cutile::printAsPython(*kernel).takeError())
                        .empty());
        CheckSettings options = quickly({});
        options.provesNothing = true;
        RC_ASSERT(
            llvm::cantFail(oracle::checkModules(oracle::ModuleRef{*kernel},
                                                {*kernel}, options))
                .verdict() != Verdict::Unsupported);
      });
}

TEST_CASE("a kernel is written for cuda.tile, or its obstacle is named") {
  const auto context = makeContext();
  auto print = [&](const std::string &op) {
    const std::string text = R"(
func.func @f(%a: memref<8xi32> {memproof.alias_groups = [7]},
             %b: memref<8xi32> {memproof.alias_groups = [3, 7]}, %n: i32)
    attributes {tile.kernel} {
  %m = )" + op + R"( %n, %n : i32
  %two = arith.constant 2 : index
  %t = tensor.splat %m : tensor<2xi32>
  tile.store %t, %a[%two] : tensor<2xi32>, memref<8xi32>
  return
})";
    llvm::Expected<std::string> python = cutile::printAsPython(
        *llvm::cantFail(parseModule({"kernel", text}, *context)));
    return python ? *python : llvm::toString(python.takeError());
  };
  const std::string python = print("arith.muli");
  INFO(python);
  CHECK(llvm::StringRef(python).contains("v3 = v2 * v2\n"));
  // The index counts tiles, and a group of one array is none.
  CHECK(llvm::StringRef(python).contains("ct.store(a0, (1,), v4)\n"));
  CHECK(llvm::StringRef(python).count("alias_groups=[\"g0\"]") == 2);
  CHECK(llvm::StringRef(print("arith.divui")).contains("arith.divui"));
}

TEST_CASE("the core pipelines keep the meaning of every kind of kernel") {
  const auto context = makeContext();
  for (const llvm::StringRef pipeline : corePipelines()) {
    const Subject subject = subjectOf(pipeline);
    for (const Profile &profile : profiles())
      checkProperty((pipeline + " on " + profile.name).str(), 4, [&] {
        const KernelResult result =
            testKernel(*anyKernel(*context, profile), subject, briefly());
        RC_PRE(result.verdict != Verdict::Unknown);
        RC_ASSERT(holds(result.verdict));
      });
  }
}

TEST_CASE("every planted fault is found, and no control is") {
  const auto context = makeContext();
  for (const PlantedFault &fault : plantedFaults()) {
    subjectOf(fault.pipeline);
    const Subject subject = fault.makeSubject();
    const std::vector<const Profile *> firing = profilesFor(subject);
    std::optional<KernelResult::Symptom> symptom;
    for (uint64_t seed = 0; !symptom && seed < (fault.isControl ? 100 : 3000);
         ++seed)
      symptom =
          testKernel(*generate(*context, *firing[seed % firing.size()], seed),
                     subject, briefly())
              .symptom;
    INFO(fault.name.str());
    CHECK(symptom.has_value() != fault.isControl);
    CHECK_FALSE(
        (symptom && (symptom->kind == "invalid" || symptom->kind == "crash")));
  }
}

static size_t countOps(mlir::ModuleOp kernel) {
  size_t count = 0;
  kernel.walk([&](mlir::Operation *op) {
    count += op->getParentOfType<mlir::FunctionOpInterface>() &&
             !op->hasTrait<mlir::OpTrait::ConstantLike>() &&
             !op->hasTrait<mlir::OpTrait::IsTerminator>();
  });
  return count;
}

static size_t median(std::vector<size_t> values) {
  llvm::sort(values);
  return values[values.size() / 2];
}

static size_t medianOps(mlir::MLIRContext &context, const Profile &profile) {
  std::vector<size_t> counts(501);
  for (auto [seed, count] : llvm::enumerate(counts))
    count = countOps(*generate(context, profile, seed));
  return median(counts);
}

TEST_CASE("zeros give the same kernel as no bytes") {
  const auto context = makeContext();
  const std::vector<uint8_t> zeros(1024);
  for (const Profile &profile : profiles()) {
    Choices none({}), simplest(zeros);
    CHECK(isSameModule(*generate(*context, profile, none),
                       *generate(*context, profile, simplest)));
  }
}

/// Those of the first 500 kernels of each profile, which must verify.
static llvm::StringSet<> opsOf(llvm::ArrayRef<llvm::StringRef> names) {
  const auto context = makeContext();
  llvm::StringSet<> seen;
  for (const llvm::StringRef name : names)
    for (uint64_t seed = 0; seed < 500; ++seed) {
      OwningModule kernel = generate(*context, *findProfile(name), seed);
      REQUIRE(mlir::succeeded(mlir::verify(*kernel)));
      kernel->walk([&](mlir::Operation *op) {
        seen.insert(op->getName().getStringRef());
      });
    }
  return seen;
}

TEST_CASE("affine and scf kernels have every view, loop and branch") {
  const llvm::StringSet<> seen = opsOf({"affine", "scf"});
  for (const char *op : {"affine.for",
                         "affine.if",
                         "affine.parallel",
                         "affine.apply",
                         "affine.min",
                         "affine.max",
                         "scf.index_switch",
                         "scf.while",
                         "memref.alloca",
                         "memref.subview",
                         "memref.cast",
                         "memref.reinterpret_cast",
                         "memref.view",
                         "memref.expand_shape",
                         "memref.collapse_shape",
                         "memref.transpose",
                         "memref.reshape",
                         "memref.memory_space_cast",
                         "memref.assume_alignment",
                         "memref.extract_strided_metadata"}) {
    INFO(op);
    CHECK(seen.contains(op));
  }
}

static constexpr auto kAsynchronous = std::to_array<llvm::StringRef>(
    {"pipelined", "unpipelined", "dma", "subgroups", "all-reduce"});

TEST_CASE("asynchronous kernels have every kind of copy, wait and exchange") {
  const llvm::StringSet<> seen = opsOf(kAsynchronous);
  for (const char *op :
       {"nvgpu.device_async_copy", "nvgpu.device_async_wait",
        "nvgpu.mbarrier.arrive", "nvgpu.mbarrier.try_wait.parity",
        "amdgpu.lds_barrier", "vector.transfer_read", "affine.dma_start",
        "memref.dma_start", "memref.copy", "gpu.shuffle", "gpu.subgroup_reduce",
        "gpu.all_reduce"}) {
    INFO(op);
    CHECK(seen.contains(op));
  }
}

static constexpr auto kEachPass = std::to_array<llvm::StringLiteral>(
    {"thread-tokens", "merge-allocs", "tile-to-memref", "copy-to-subview",
     "promote-to-shared", "unroll-loops", "fold-constants", "hoist-invariants",
     "reduce-strength", "remove-dead-code"});

static void checkEachPassOn(llvm::ArrayRef<llvm::StringRef> names) {
  const auto context = makeContext();
  for (const llvm::StringRef pass : kEachPass) {
    const Subject subject = subjectOf(pass);
    int undecided = 0;
    for (const llvm::StringRef name : names)
      for (uint64_t seed = 0; seed < 40; ++seed) {
        INFO(pass.str() << " on " << name.str() << ", seed " << seed);
        const OwningModule kernel =
            generate(*context, *findProfile(name), seed);
        REQUIRE(mlir::succeeded(mlir::verify(*kernel)));
        const Verdict verdict = testKernel(*kernel, subject, briefly()).verdict;
        CHECK((holds(verdict) || verdict == Verdict::Unknown));
        undecided += verdict == Verdict::Unknown;
      }
    INFO(pass.str());
    CHECK(undecided < 40);
  }
}

TEST_CASE("each pass minds masks, bodies, memory spaces and shared buffers") {
  checkEachPassOn({"twins", "spaces", "tile-spaces", "sharing"});
}

TEST_CASE("each pass minds copies in flight, and the lanes of a subgroup") {
  checkEachPassOn(kAsynchronous);
}

TEST_CASE("each pass minds the widths of accesses and of counters") {
  checkEachPassOn({"lookalikes", "widths", "counters"});
}

TEST_CASE("accesses come in every width, and loops in every form") {
  const llvm::StringSet<> seen = opsOf({"lookalikes", "widths", "counters"});
  for (const char *op :
       {"linalg.generic", "arith.uitofp", "affine.vector_load",
        "affine.vector_store", "vector.maskedload", "vector.maskedstore",
        "vector.transfer_write", "tensor.insert", "scf.while", "cf.cond_br"}) {
    INFO(op);
    CHECK(seen.contains(op));
  }
}

TEST_CASE("upstream's CSE fails on twins") {
  const auto context = makeContext();
  const Subject cse = subjectOf("cse");
  CHECK(llvm::any_of(llvm::seq(200), [&](uint64_t seed) {
    return testKernel(*generate(*context, *findProfile("twins"), seed), cse,
                      briefly())
        .symptom.has_value();
  }));
}

/// Turns each inner launch into a parallel loop, so that the checker can run
/// it. It must have no barrier or attribution, and only an x dimension.
static void lowerInnerLaunches(mlir::ModuleOp module) {
  using namespace mlir;
  module.walk([](gpu::LaunchOp launch) {
    if (!launch->getParentOfType<gpu::LaunchOp>())
      return;
    ImplicitLocOpBuilder b(launch.getLoc(), launch);
    const Value zero = arith::ConstantIndexOp::create(b, 0),
                one = arith::ConstantIndexOp::create(b, 1);
    const Value blocks = launch.getGridSizeX(),
                threads = launch.getBlockSizeX();
    auto loop = scf::ParallelOp::create(b, ValueRange{zero, zero},
                                        ValueRange{blocks, threads},
                                        ValueRange{one, one});
    const Value block = loop.getInductionVars()[0],
                thread = loop.getInductionVars()[1];
    const std::array<Value, 12> arguments{block, zero,    zero,   thread,
                                          zero,  zero,    blocks, one,
                                          one,   threads, one,    one};
    b.setInsertionPointToStart(loop.getBody());
    const Value global = arith::AddIOp::create(
        b, arith::MulIOp::create(b, block, threads), thread);
    launch.walk([&](Operation *op) {
      const std::optional<LaunchArgument> kind = launchArgumentOf(op);
      if (!kind && !isa<gpu::GlobalIdOp>(op))
        return;
      op->getResult(0).replaceAllUsesWith(kind ? arguments[positionOf(*kind, 0)]
                                               : global);
      op->erase();
    });
    Block &body = launch.getBody().front();
    IRMapping values;
    values.map(body.getArguments(), arguments);
    for (Operation &op : body.without_terminator())
      b.clone(op, values);
    launch.erase();
  });
}

/// The verdicts of `pass` on the first `count` kernels with nested launches.
static std::vector<Verdict> checkNestedLaunches(llvm::StringRef pass,
                                                uint64_t count) {
  const auto context = makeContext();
  const Step step = subjectOf(pass).front();
  std::vector<Verdict> verdicts;
  for (uint64_t seed = 0; seed < count; ++seed) {
    const OwningModule source = generate(*context, nestedLaunchProfile(), seed);
    REQUIRE(mlir::succeeded(mlir::verify(*source)));
    const auto target = std::get<OwningModule>(step.apply(*source));
    lowerInnerLaunches(*source);
    lowerInnerLaunches(*target);
    verdicts.push_back(
        llvm::cantFail(oracle::checkModules(oracle::ModuleRef{*source},
                                            {*target}, briefly()))
            .verdict());
  }
  return verdicts;
}

TEST_CASE(
    "each pass tells nested launches apart, and upstream's CSE does not") {
  for (const llvm::StringRef pass : kEachPass) {
    INFO(pass.str());
    const std::vector<Verdict> verdicts = checkNestedLaunches(pass, 20);
    const auto held =
        llvm::count_if(verdicts, [](Verdict v) { return holds(v); });
    CHECK(held > 0);
    CHECK(held + llvm::count(verdicts, Verdict::Unknown) == 20);
  }
  CHECK(llvm::is_contained(checkNestedLaunches("cse", 20), Verdict::Refuted));
}

TEST_CASE("mutants verify, and most are defined and differ from their seed") {
  const auto context = makeContext();
  oracle::CheckOptions options = briefly();
  options.budget = 250;
  int count = 0, changed = 0, defined = 0;
  for (const Profile &profile : profiles())
    for (int number = 0; number < countFrom("MEMPROOF_MUTANTS", 12);
         ++number, ++count) {
      const OwningModule seed = generate(*context, profile, number);
      const std::vector<uint8_t> bytes = bytesOfSeed(number + 1000);
      Choices none({}), some(bytes);
      CHECK(isSameModule(*seed, *mutate(*seed, none)));
      const OwningModule mutant = mutate(*seed, some);
      INFO(printModule(*mutant));
      REQUIRE(mlir::succeeded(mlir::verify(*mutant)));
      changed += !isSameModule(*seed, *mutant);
      defined += holds(
          llvm::cantFail(oracle::checkModules(std::nullopt, {*mutant}, options))
              .verdict());
    }
  CHECK(changed > count * 2 / 3);
  CHECK(defined > count / 2);
}

TEST_CASE("mutation leaves alone what ends a loop") {
  const auto context = makeContext();
  const OwningModule seed = llvm::cantFail(parseModule({"seed", R"(
    func.func @f(%a: memref<4xindex>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      scf.while (%i = %c0) : (index) -> index {
        %more = arith.cmpi ne, %i, %c3 : index
        scf.condition(%more) %i : index
      } do {
      ^bb0(%i: index):
        memref.store %c1, %a[%c0] : memref<4xindex>
        %next = arith.addi %i, %c1 : index
        scf.yield %next : index
      }
      return
    })"},
                                                       *context));
  for (uint64_t number = 0; number < 200; ++number) {
    const std::vector<uint8_t> bytes = bytesOfSeed(number);
    Choices choices(bytes);
    const OwningModule mutant = mutate(*seed, choices);
    INFO(printModule(*mutant));
    // An endless loop would leave the verdict bounded or unknown.
    CHECK(
        llvm::cantFail(oracle::checkModules(std::nullopt, {*mutant}, briefly()))
            .verdict() == Verdict::Proved);
  }
}

TEST_CASE("docs/reference/profiles.md gives the median size of each profile") {
  const auto context = makeContext();
  const std::string page =
      llvm::cantFail(readFile(MEMPROOF_DOCS "/reference/profiles.md")).text;
  for (const Profile &profile : profiles()) {
    const llvm::StringRef row = llvm::StringRef(page)
                                    .split(("\n| `" + profile.name + "`").str())
                                    .second;
    const llvm::StringRef stated =
        row.split('|').second.split('|').first.trim();
    INFO(profile.name.str());
    CHECK(stated.str() == std::to_string(medianOps(*context, profile)));
  }
}
