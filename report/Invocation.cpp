#include "report/Invocation.h"

#include "pipeline/subject/Pipeline.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

using namespace memproof;
using namespace memproof::fuzz;

/// The registry does not say who registered a pass, but its vtable lies in the
/// library that defines it.
static bool isInLibMlir(const mlir::Pass &pass) {
  Dl_info where{};
  return dladdr(*reinterpret_cast<void *const *>(&pass), &where) != 0 &&
         llvm::sys::path::filename(where.dli_fname).starts_with("libMLIR");
}

static PipelineStep stepGiven(const Finding &finding) {
  const auto steps = llvm::expectedToOptional(parsePipeline(finding.subject));
  if (steps && finding.step < steps->size() &&
      (*steps)[finding.step].label() == finding.pass)
    return (*steps)[finding.step];
  return {};
}

Invocation::Invocation(const Finding &finding, mlir::ModuleOp kernel) {
  if (isCommandKind(finding.subjectKind)) {
    checkArguments = "--" + toString(finding.subjectKind).str() + " " +
                     shellWord(finding.subject);
  } else {
    const PipelineStep given = stepGiven(finding);
    llvm::SmallVector<std::string, 2> anchors = given.anchors;
    mlir::OpPassManager probe(mlir::OpPassManager::Nesting::Implicit);
    if (succeeded(
            mlir::parsePassPipeline(finding.pass, probe, llvm::nulls()))) {
      isUpstream = finding.subjectKind == SubjectKind::Pipeline &&
                   llvm::all_of(probe.getPasses(), isInLibMlir);
      if (anchors.empty() && probe.size() == 1)
        anchors =
            PipelineStep{probe.begin()->getArgument().str(), "", {}}.anchorsIn(
                kernel);
    }
    pipeline = finding.pass;
    for (const std::string &anchor : llvm::reverse(anchors))
      pipeline = (anchor + "(" + llvm::Twine(pipeline) + ")").str();
    pipeline = "builtin.module(" + given.prelude() + pipeline + ")";
    checkArguments = "-p " + shellWord(pipeline);
  }
  if (finding.semantics.lenientBarriers)
    checkArguments += " --barrier=lenient";
  if (finding.followsUpstream)
    checkArguments += finding.hasDistinctArguments
                          ? " --contract=mlir"
                          : " --contract=mlir --alias=any";
  if (finding.semantics.reassociates != finding.followsUpstream)
    checkArguments += finding.followsUpstream ? " --fp=exact" : " --fp=reassoc";
  if (finding.semantics.countsLeaks)
    checkArguments += " --leaks";
  if (finding.semantics.allowSameValueRaces)
    checkArguments += " --races=allow-same-value";
}
