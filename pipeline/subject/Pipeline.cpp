#include "pipeline/subject/Pipeline.h"

#include "ir/loading/Loading.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/SourceMgr.h"

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include <set>

using namespace mlir;
using namespace memproof;

std::string PipelineStep::label() const {
  return options.empty() ? pass : pass + "{" + options + "}";
}

static constexpr StringLiteral kPreload = "transform-preload-library";

static PipelineStep preloading(const std::string &options) {
  return {kPreload.str(), options, {}};
}

static bool usesLibrary(StringRef pass) {
  return pass == kPreload || pass == "transform-interpreter";
}

std::string PipelineStep::prelude() const {
  std::string text;
  for (const std::string &library : libraries)
    text += preloading(library).label() + ",";
  return text;
}

static const PassRegistryEntry *lookUp(StringRef name) {
  if (const PassPipelineInfo *pipeline = PassPipelineInfo::lookup(name))
    return pipeline;
  return PassInfo::lookup(name);
}

static LogicalResult addStep(const PipelineStep &step, OpPassManager &manager,
                             std::string &problem) {
  return lookUp(step.pass)->addToPipeline(manager, step.options,
                                          [&](const Twine &message) {
                                            problem = message.str();
                                            return failure();
                                          });
}

namespace {

/// MLIR keeps a pass's scheduling rule protected, and only reports a mismatch
/// by failing the run.
struct Scheduling : Pass {
  static bool allows(const Pass &pass, Operation *op) {
    using Rule = bool (Pass::*)(Operation *) const;
    return (pass.*static_cast<Rule>(&Scheduling::canScheduleOn))(op);
  }
};

} // namespace

using Paths = std::set<SmallVector<std::string, 2>>;

/// The chains of op names that lead from `op` to the outermost ops on which
/// `pass` can run.
static void findAnchors(const Pass &pass, Operation *op,
                        SmallVector<std::string, 2> &path, Paths &found) {
  if (Scheduling::allows(pass, op)) {
    found.insert(path);
    return;
  }
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps()) {
      if (!nested.hasTrait<OpTrait::IsIsolatedFromAbove>())
        continue;
      path.push_back(nested.getName().getStringRef().str());
      findAnchors(pass, &nested, path, found);
      path.pop_back();
    }
}

/// Where `step` is nested in a run on `module`. Its options have been checked.
static Paths pathsOf(const PipelineStep &step, ModuleOp module) {
  OpPassManager probe;
  std::string problem;
  if (!step.anchors.empty() || PassPipelineInfo::lookup(step.pass) ||
      failed(addStep(step, probe, problem)))
    return {step.anchors};
  Paths paths;
  SmallVector<std::string, 2> path;
  findAnchors(*probe.begin(), module, path, paths);
  return paths;
}

SmallVector<std::string, 2> PipelineStep::anchorsIn(ModuleOp module) const {
  const Paths paths = pathsOf(*this, module);
  if (paths.empty())
    return {};
  return *std::ranges::max_element(
      paths, {}, [](const auto &path) { return path.size(); });
}

/// Whether `anchors` lead from `op` to one on which `passes` run.
static bool reaches(Operation *op, ArrayRef<std::string> anchors,
                    const OpPassManager &passes) {
  auto hasChild = [&](function_ref<bool(Operation &)> fits) {
    return llvm::any_of(op->getRegions(), [&](Region &region) {
      return llvm::any_of(region.getOps(), fits);
    });
  };
  if (!anchors.empty())
    return hasChild([&](Operation &child) {
      return child.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
             (anchors.front() == OpPassManager::getAnyOpAnchorName() ||
              anchors.front() == child.getName().getStringRef()) &&
             reaches(&child, anchors.drop_front(), passes);
    });
  // A pass for another kind of op is nested once more.
  return llvm::any_of(passes.getPasses(), [&](const Pass &pass) {
    return Scheduling::allows(pass, op) || hasChild([&](Operation &child) {
             return pass.getOpName() == child.getName().getStringRef();
           });
  });
}

std::optional<std::string> PipelineStep::whyIdle(ModuleOp module) const {
  OpPassManager probe;
  std::string problem;
  if (failed(addStep(*this, probe, problem)) ||
      llvm::any_of(pathsOf(*this, module), [&](const auto &path) {
        return reaches(module, path, probe);
      }))
    return std::nullopt;
  return "'" + pass + "' ran on no op: the module has " +
         (anchors.empty() ? "none of the kind that it is for"
                          : "none for it under " + llvm::join(anchors, "(") +
                                std::string(anchors.size() - 1, ')'));
}

LogicalResult PipelineStep::run(ModuleOp module) const {
  std::string problem;
  PassManager manager(module->getName(), OpPassManager::Nesting::Implicit);
  if (usesLibrary(pass))
    if (ModuleOp loaded = module.getContext()
                              ->getOrLoadDialect<transform::TransformDialect>()
                              ->getLibraryModule())
      loaded.getBody()->clear();
  for (const std::string &library : libraries)
    if (failed(addStep(preloading(library), manager, problem)))
      return emitError(module.getLoc(), problem);
  for (const auto &path : pathsOf(*this, module)) {
    OpPassManager *nested = &manager;
    for (const std::string &anchor : path)
      nested = anchor == OpPassManager::getAnyOpAnchorName()
                   ? &nested->nestAny()
                   : &nested->nest(anchor);
    if (failed(addStep(*this, *nested, problem)))
      return emitError(module.getLoc(), problem);
  }
  return manager.run(module);
}

namespace {

class PipelineParser {
public:
  explicit PipelineParser(StringRef text) : text(text), rest(text) {}

  llvm::Expected<std::vector<PipelineStep>> parse() {
    if (llvm::Error error = parseList())
      return error;
    if (!rest.empty())
      return errorAt(rest, "expected ','");
    if (steps.empty())
      return errorAt(text, "the pipeline has no passes");
    return std::move(steps);
  }

private:
  static constexpr size_t kDeepestNest = 32;

  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  llvm::Error parseList() {
    do {
      if (llvm::Error error = parseElement())
        return error;
    } while (consume(","));
    return llvm::Error::success();
  }

  llvm::Error parseElement() {
    rest = rest.ltrim();
    const StringRef name = rest.take_until(
        [](char c) { return StringRef(",(){} \t\r\n").contains(c); });
    if (name.empty())
      return errorAt(rest, "expected the name of a pass");
    rest = rest.drop_front(name.size());
    return consume("(") ? parseNest(name) : parsePass(name);
  }

  llvm::Error parseNest(StringRef anchor) {
    if (anchors.size() == kDeepestNest)
      return errorAt(anchor, "the pipeline is nested too deeply");
    if (!isAnchor(anchor))
      return errorAt(anchor, "passes cannot be nested under '" + anchor + "'");
    anchors.push_back(anchor.str());
    if (!consume(")")) {
      if (llvm::Error error = parseList())
        return error;
      if (!consume(")"))
        return errorAt(rest, "expected ')'");
    }
    anchors.pop_back();
    return llvm::Error::success();
  }

  /// A misspelt anchor would match no op, and the passes would silently never
  /// run.
  bool isAnchor(StringRef name) {
    if (name == OpPassManager::getAnyOpAnchorName())
      return true;
    if (!context)
      context = makeContext();
    context->getOrLoadDialect(name.split('.').first);
    auto op = RegisteredOperationName::lookup(name, context.get());
    return op && op->hasTrait<OpTrait::IsIsolatedFromAbove>();
  }

  llvm::Error parsePass(StringRef name) {
    if (!lookUp(name))
      return errorAt(name, "unknown pass '" + name +
                               "'; 'memproof list passes' names them all");
    PipelineStep step{name.str(), "", anchors};
    if (!anchors.empty() && anchors.front() == ModuleOp::getOperationName())
      step.anchors.erase(step.anchors.begin());
    if (consume("{")) {
      size_t length = 0;
      for (int depth = 1; depth > 0; ++length) {
        if (length == rest.size())
          return errorAt(rest.drop_front(length), "expected '}'");
        depth += int{rest[length] == '{'} - int{rest[length] == '}'};
      }
      step.options = rest.take_front(length - 1).str();
      rest = rest.drop_front(length);
    }
    OpPassManager probe(OpPassManager::Nesting::Implicit);
    std::string problem;
    if (failed(addStep(step, probe, problem)))
      return errorAt(name, "bad options for '" + name + "': " +
                               (problem.empty() ? StringRef(step.options)
                                                : StringRef(problem).trim()));
    if (usesLibrary(name))
      step.libraries = libraries;
    if (name == kPreload)
      libraries.push_back(step.options);
    // Upstream's pipelines stay whole: between their passes the IR may hold ops
    // that the checker does not know.
    if (name != "kernel-O1" && name != "kernel-O2")
      steps.push_back(std::move(step));
    else
      for (const Pass &pass : probe)
        steps.push_back({pass.getArgument().str(), "", step.anchors});
    return llvm::Error::success();
  }

  llvm::Error errorAt(StringRef where, const Twine &message) const {
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBuffer(text, "<pipeline>", false), SMLoc());
    std::string diagnostic;
    llvm::raw_string_ostream out(diagnostic);
    sources.PrintMessage(out, SMLoc::getFromPointer(where.begin()),
                         llvm::SourceMgr::DK_Error, message);
    return llvm::make_error<DiagnosticError>(diagnostic);
  }

  StringRef text, rest;
  SmallVector<std::string, 2> anchors;
  std::vector<PipelineStep> steps;
  std::vector<std::string> libraries;
  std::unique_ptr<MLIRContext> context;
};

} // namespace

llvm::Expected<std::vector<PipelineStep>>
memproof::parsePipeline(StringRef text) {
  return PipelineParser(text).parse();
}
