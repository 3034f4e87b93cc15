// Campaigns on subjects that misbehave in process, as no pass of ours does.
#include "fuzz/campaign/Campaign.h"
#include "findings/Replay.h"
#include "ir/contract/Contract.h"
#include "ir/loading/Resources.h"
#include "pipeline/subject/Batch.h"
#include "tests/Catch.h"
#include "tests/support/Workspace.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"

#include <unistd.h>

using namespace memproof;
using namespace memproof::fuzz;

static CampaignResult fuzzWith(std::function<void(mlir::ModuleOp)> edit,
                               uint64_t runs) {
  const auto workspace = llvm::cantFail(test::Workspace::create());
  const Step step = makeStep("subject", [&](mlir::ModuleOp module) {
    edit(module);
    return verify(module);
  });
  CampaignOptions options;
  options.out = workspace->pathOf("campaign");
  options.runs = runs;
  options.check.provesNothing = true;
  options.check.timeout = options.reductionTimeout = Seconds(0.3);
  const Target target{
      SubjectKind::Pipeline, "subject", {step}, {findProfile("scf")}};
  return llvm::cantFail(runCampaign(target, options, llvm::nulls()));
}

static std::multiset<std::string> kindsOf(const CampaignResult &result) {
  std::multiset<std::string> kinds;
  for (const Bug &bug : result.findings)
    kinds.insert(bug.signature.kind);
  return kinds;
}

TEST_CASE("two crashes and invalid output are three findings") {
  const CampaignResult result = fuzzWith(
      [](mlir::ModuleOp module) {
        module.walk([](mlir::scf::WhileOp) { std::abort(); });
        module.walk([](mlir::scf::IfOp) { _exit(7); });
        module.walk([](mlir::scf::ForOp op) {
          op.getBody()->addArgument(op.getStep().getType(), op.getLoc());
        });
      },
      80);
  CHECK(result.total.kernels == 80);
  CHECK(result.total.failed > 10);
  CHECK(kindsOf(result) ==
        std::multiset<std::string>{"crash", "crash", "invalid"});
}

TEST_CASE("a step that gives up half way has refused, and is no finding") {
  const auto context = makeContext();
  const OwningModule kernel = generate(*context, *findProfile("scf"), 0);
  const Step step = makeStep("picky", [](mlir::ModuleOp module) {
    mlir::FunctionOpInterface entry = entryPoints(module).front();
    entry.front().back().erase();
    return mlir::LogicalResult(entry.emitError("cannot go on"));
  });
  const KernelResult result = testKernel(*kernel, {step}, {});
  CHECK(result.isRefused);
  CHECK(!result.symptom);
  CHECK(result.verdict == oracle::Verdict::Unsupported);
  CHECK(llvm::StringRef(result.reason).contains("cannot go on"));
}

TEST_CASE("a step that only writes into a resource is checked") {
  const auto context = makeContext();
  const OwningModule kernel = llvm::cantFail(parseModule({"k.mlir", R"mlir(
func.func @get(%i: index) -> i8 {
  %w = arith.constant dense_resource<blob> : tensor<2xi8>
  %v = tensor.extract %w[%i] : tensor<2xi8>
  return %v : i8
}
{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-})mlir"},
                                                         *context));
  auto writing = [&](char value) {
    const Step step = makeStep("repack", [=](mlir::ModuleOp module) {
      forEachResource(module, [&](mlir::DenseResourceElementsAttr data) {
        data.getRawHandle().getBlob()->getMutableData()[0] = value;
      });
      return mlir::success();
    });
    return testKernel(*kernel, {step}, {});
  };
  CHECK(writing(7).verdict == oracle::Verdict::Refuted);
  CHECK(!writing(1).isChanged);
}

TEST_CASE("a later step is tested and triaged with the contract it inherits") {
  const auto workspace = llvm::cantFail(test::Workspace::create());
  mlir::bufferization::registerOneShotBufferizePass();
  Subject subject = llvm::cantFail(
      pipelineSubject("one-shot-bufferize{bufferize-function-boundaries}"));
  subject.push_back(makeStep("picky", [](mlir::ModuleOp module) {
    for (mlir::FunctionOpInterface entry : entryPoints(module))
      if (entry.getNumArguments() != 0 && originOf(entry, 0))
        _exit(7);
    return mlir::success();
  }));
  CampaignOptions options;
  options.out = workspace->pathOf("campaign");
  options.runs = 5;
  options.check.provesNothing = true;
  options.reductionTimeout = Seconds(0.3);
  const Target target{
      SubjectKind::Pipeline, "subject", subject, {findProfile("tensors")}};
  const CampaignResult result =
      llvm::cantFail(runCampaign(target, options, llvm::nulls()));
  REQUIRE(result.findings.size() == 1);
  const Finding finding = result.findings[0].finding.value_or(Finding{});
  CHECK(finding.pass == "picky");
  CHECK(llvm::cantFail(replayFinding(finding, subject, options.check)).kind() ==
        "crash");
}

TEST_CASE("a hang is a finding, and the campaign goes on") {
  const CampaignResult result = fuzzWith([](mlir::ModuleOp) { pause(); }, 2);
  CHECK(result.total.failed == 2);
  CHECK(kindsOf(result) == std::multiset<std::string>{"hang"});
}

template <typename From>
static void dropSecondOperand(mlir::ModuleOp module) {
  module.walk([](From op) {
    op.replaceAllUsesWith(op.getLhs());
    op.erase();
  });
}

TEST_CASE("two miscompilations by one pass are two findings") {
  const CampaignResult result = fuzzWith(
      [](mlir::ModuleOp module) {
        dropSecondOperand<mlir::arith::XOrIOp>(module);
        dropSecondOperand<mlir::arith::MaxSIOp>(module);
      },
      300);
  CHECK(result.total.failed > 10);
  std::multiset<std::string> lost;
  for (const Bug &bug : result.findings)
    if (!findSimpler(bug, result.findings))
      for (const std::string &trait : bug.signature.needs)
        if (trait.starts_with("-"))
          lost.insert(trait);
  CHECK(lost == std::multiset<std::string>{"-arith.maxsi", "-arith.xori"});
}

TEST_CASE("a bug that nearly every kernel shows hides no other") {
  const CampaignResult result = fuzzWith(
      [](mlir::ModuleOp module) {
        dropSecondOperand<mlir::arith::AddIOp>(module);
        module.walk([](mlir::scf::IfOp branch) {
          for (auto store : llvm::make_early_inc_range(
                   branch.thenBlock()->getOps<mlir::memref::StoreOp>()))
            store.erase();
        });
      },
      300);
  auto hasFinding = [&](const char *trait) {
    return llvm::any_of(result.findings, [&](const Bug &bug) {
      return bug.signature.needs.contains(trait);
    });
  };
  CHECK(hasFinding("-arith.addi"));
  CHECK(hasFinding("-write"));
}

TEST_CASE("a batch gives each kernel what it would get alone") {
  mlir::registerGPUPasses();
  const auto context = makeContext();
  // It makes symbols that are named after each function.
  const Step step =
      llvm::cantFail(pipelineSubject("gpu-kernel-outlining")).front();
  std::vector<OwningModule> kernels;
  llvm::SmallVector<mlir::ModuleOp> modules;
  for (uint64_t seed = 0; seed < 12; ++seed)
    modules.push_back(*kernels.emplace_back(
        generate(*context, *findProfile("threads"), seed)));
  const std::vector<OwningModule> batched = applyBatched(step, modules);
  for (auto [module, result] : llvm::zip(modules, batched)) {
    REQUIRE(result);
    const OwningModule alone = std::get<OwningModule>(step.apply(module));
    CHECK(printModule(*result) == printModule(*alone));
  }
}
