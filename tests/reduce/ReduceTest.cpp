#include "reduce/Reduce.h"
#include "fuzz/campaign/Property.h"
#include "fuzz/faults/Faults.h"
#include "passes/Passes.h"
#include "reduce/Domain.h"
#include "reduce/Reduction.h"
#include "reduce/Size.h"
#include "tests/property/Properties.h"

#include "mlir/IR/Verifier.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

namespace {

struct Fixture {
  std::unique_ptr<MLIRContext> context = makeContext();

  OwningModule parse(StringRef text) const {
    return llvm::cantFail(parseModule({"<test>", text.str()}, *context));
  }

  ReducedKernel reduced(StringRef text, const Subject &subject,
                        const ReduceOptions &options = {}) const {
    auto result = reduce(*parse(text), subject, options);
    REQUIRE(std::holds_alternative<ReducedKernel>(result));
    return std::get<ReducedKernel>(std::move(result));
  }

  /// Whether it is defined on every input, as far as the checker can tell.
  bool isDefined(StringRef text) const {
    return llvm::cantFail(
               oracle::checkModules(std::nullopt, {*parse(text)}, quickly({})))
               .verdict() != oracle::Verdict::Refuted;
  }
};

} // namespace

/// A step that calls `react` on each op of type `Op`.
template <typename Op>
static Step onEach(const std::function<void(Op)> &react) {
  return makeStep("react", [=](ModuleOp module) {
    module.walk(react);
    return success();
  });
}

static bool has(const ReducedKernel &kernel, StringRef text) {
  return StringRef(kernel.text).contains(text);
}

constexpr StringLiteral kArithmetic = R"mlir(
func.func @k(%A: memref<8xi32>, %x: i32, %i: index) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %j = arith.remui %i, %c8 : index
  %a = memref.load %A[%j] : memref<8xi32>
  %b = arith.muli %a, %x : i32
  %c = arith.xori %b, %x : i32
  memref.store %c, %A[%c1] : memref<8xi32>
  return
})mlir";

/// What the generator does not make.
constexpr StringLiteral kOddities = R"mlir(
func.func private @unused()
func.func private @twice(%x: i32, %y: i32) -> i32 {
  %r = arith.addi %x, %x {note} : i32
  return %r : i32
}
func.func @k(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^call, ^exit(%x : i32)
^call:
  %y = call @twice(%x, %x) : (i32, i32) -> i32
  cf.br ^exit(%y : i32)
^exit(%r: i32):
  return %r : i32
})mlir";

TEST_CASE_METHOD(Fixture, "every reduction makes some kernel smaller") {
  const ScopedDiagnosticHandler quiet(context.get(), [](Diagnostic &) {});
  std::vector<OwningModule> kernels;
  kernels.push_back(parse(kOddities));
  for (auto [seed, profile] : llvm::enumerate(profiles()))
    kernels.push_back(generate(*context, profile, seed));

  constexpr size_t kSamples = 12;
  for (const auto list : {reductions(), contractReductions()})
    for (const Reduction &reduction : list) {
      bool hasFired = false;
      for (const OwningModule &kernel : kernels) {
        const size_t count = reduction.findEdits(*kernel).size();
        for (size_t edit = 0; edit < count; edit += 1 + (count / kSamples)) {
          const OwningModule edited = kernel.get().clone();
          hasFired |= succeeded(reduction.apply(*edited, edit, 1)) &&
                      KernelSize::of(*edited) < KernelSize::of(*kernel) &&
                      succeeded(verify(*edited));
        }
      }
      INFO(reduction.name.str());
      CHECK(hasFired);
    }
}

TEST_CASE_METHOD(Fixture, "edits are safe on the ops of the corpus") {
  size_t applied = 0;
  for (const std::string &folder :
       llvm::cantFail(listFolder(MEMPROOF_ROOT "/corpus/proofs"))) {
    if (StringRef(folder).ends_with(".md"))
      continue;
    for (const std::string &path : llvm::cantFail(listFolder(folder))) {
      INFO(path);
      const SourceFile file = llvm::cantFail(readFile(path));
      const OwningModule kernel =
          parse(StringRef(file.text).split("\n// -----").first);
      for (const Reduction &reduction : reductions()) {
        INFO(reduction.name.str());
        const size_t count = reduction.findEdits(*kernel).size();
        for (size_t edit = 0; edit < count; edit += 1 + (count / 16)) {
          const OwningModule edited = kernel.get().clone();
          if (failed(reduction.apply(*edited, edit,
                                     reduction.isChunked ? 1 + edit : 1)))
            continue;
          ++applied;
          // An operand whose op is gone would be in no block.
          edited.get().walk([&](Operation *op) {
            for (Value operand : op->getOperands())
              if (!operand || !operand.getParentBlock())
                FAIL("a use has lost its value");
          });
        }
      }
    }
  }
  CHECK(applied > 1000);
}

TEST_CASE_METHOD(Fixture, "a reduced kernel is defined and fails as before") {
  registerPasses();
  for (const auto &[name, profile] :
       {std::pair("tokens-store-ignores-loads", "tiles"),
        std::pair("copies-all-dropped", "tiles"),
        std::pair("arena-elements-for-bytes", "allocs")}) {
    const Subject subject =
        llvm::find_if(plantedFaults(), [wanted = name](const PlantedFault &f) {
          return f.name == wanted;
        })->makeSubject();
    const Profile &kind = *findProfile(profile);
    test::checkProperty(name, test::countFrom("MEMPROOF_REDUCTIONS", 2), [&] {
      const OwningModule kernel =
          generate(*context, kind,
                   *rc::gen::noShrink(rc::gen::resize(
                       rc::kNominalSize, rc::gen::arbitrary<uint32_t>())));
      ReduceOptions options;
      options.check.provesNothing = true;
      const auto symptom = testKernel(*kernel, subject, options.check).symptom;
      RC_PRE(symptom.has_value());

      const ReducedKernel small = reduced(printModule(*kernel), subject);
      RC_LOG() << small.text;
      RC_ASSERT(!small.stoppedEarly);
      RC_ASSERT(small.step == symptom->step);
      RC_ASSERT(small.ops <= 10U);
      RC_ASSERT(isDefined(small.text));
      const auto again =
          testKernel(*parse(small.text), {subject[small.step]}, {}).symptom;
      RC_ASSERT(again.has_value());
      RC_ASSERT(again->kind == symptom->kind);
      RC_ASSERT(reduced(printModule(*kernel), subject).text == small.text);
    });
  }
}

TEST_CASE_METHOD(Fixture, "a crash does not turn into another") {
  const Step step = makeStep("crash", [](ModuleOp module) {
    module.walk([](arith::MulIOp) { std::raise(SIGFPE); });
    std::raise(SIGSEGV);
    return success();
  });
  const ReducedKernel small = reduced(kArithmetic, {step});
  CHECK(small.kind == "crash");
  CHECK(small.ops == 1);
  CHECK(has(small, "arith.muli"));
}

TEST_CASE_METHOD(Fixture, "invalid output is reduced") {
  const ReducedKernel small =
      reduced(kArithmetic, {onEach<arith::XOrIOp>([](arith::XOrIOp op) {
                op.getResult().setType(IndexType::get(op.getContext()));
              })});
  CHECK(small.kind == "invalid");
  CHECK(small.ops == 1);
  CHECK(has(small, "arith.xori"));
}

TEST_CASE_METHOD(Fixture, "an index stays within its bounds") {
  // The smallest kernel that crashes loads from an unbounded argument.
  const ReducedKernel small =
      reduced(kArithmetic, {onEach<memref::LoadOp>([](memref::LoadOp op) {
                if (!getConstantIntValue(op.getIndices().front()))
                  std::abort();
              })});
  CHECK(small.ops == 2);
  CHECK(isDefined(small.text));
}

TEST_CASE_METHOD(Fixture, "a lost input is found, however rare") {
  auto domainOf = [&](StringRef first, StringRef second) {
    return Domain(*parse(llvm::formatv(R"mlir(
func.func @k(%x: i32, %y: i32) -> (i32, i32) {{
  %rare = arith.constant 305419896 : i32
  %d = arith.subi %x, %rare : i32
  %q = arith.divui %x, {0} : i32
  %r = arith.divui %x, {1} : i32
  return %q, %r : i32, i32
})mlir",
                                       first, second)
                             .str()),
                  {});
  };
  Domain total = domainOf("%rare", "%rare"), almost = domainOf("%rare", "%d"),
         partial = domainOf("%y", "%rare"), less = domainOf("%y", "%d");
  CHECK(partial.isTestedNarrower(total));
  CHECK(!total.isTestedNarrower(partial));
  CHECK(!almost.isTestedNarrower(total));
  CHECK(almost.isProvedNarrower(total));
  CHECK(!less.isTestedNarrower(partial));
  CHECK(less.isProvedNarrower(partial));
  CHECK(!partial.isProvedNarrower(less));
}

TEST_CASE_METHOD(Fixture, "a carried value goes if it only shows the bug") {
  const Step step = onEach<scf::ForOp>(
      [](scf::ForOp loop) { loop.setUpperBound(loop.getLowerBound()); });
  const ReducedKernel kernel = reduced(R"mlir(
func.func @k(%A: memref<1xi32>, %x: i32, %y: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%old = %x) -> i32 {
    scf.yield %y : i32
  }
  memref.store %last, %A[%c0] : memref<1xi32>
  return
})mlir",
                                       {step});
  CHECK(has(kernel, "scf.for"));
  CHECK_FALSE(has(kernel, "iter_args"));
}

TEST_CASE_METHOD(Fixture, "a wrong value does not turn into poison") {
  // Without its store the buffer is poison, which the step would return.
  const ReducedKernel small = reduced(
      R"mlir(
func.func @k(%x: i32, %y: i32) -> i32 {
  %A = memref.alloc() : memref<i32>
  memref.store %y, %A[] : memref<i32>
  %a = memref.load %A[] : memref<i32>
  return %x : i32
})mlir",
      {onEach<memref::LoadOp>([](memref::LoadOp op) {
        Operation *last = op->getBlock()->getTerminator();
        if (op.getMemRef().getDefiningOp() && last->getNumOperands() == 1)
          last->setOperand(0, op);
      })});
  CHECK(small.kind == "value");
  CHECK(has(small, "memref.store"));
}

TEST_CASE_METHOD(Fixture, "the best so far survives a step that hangs") {
  ReduceOptions options;
  options.check.timeout = Seconds(3600);
  size_t smallest = SIZE_MAX;
  options.onProgress = [&](const ReducedKernel &best, StringRef) {
    smallest = best.ops;
  };
  options.isInterrupted = [&] { return smallest != SIZE_MAX; };
  const Step step = makeStep("fail-or-hang", [](ModuleOp module) {
    while (KernelSize::of(module).ops < 5)
      pause();
    return failure();
  });
  const ReducedKernel interrupted = reduced(kArithmetic, {step}, options);
  CHECK(interrupted.stoppedEarly == "interrupted");
  CHECK(interrupted.ops == smallest);

  options.isInterrupted = nullptr;
  options.budget = Seconds(0.05);
  CHECK(reduced(kArithmetic, {step}, options).stoppedEarly == "out of time");
}
