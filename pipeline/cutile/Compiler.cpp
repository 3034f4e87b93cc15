// The first line of a request says what to do with the Python that follows; see
// drivers/memproof_cutile/__main__.py.
#include "pipeline/cutile/Compiler.h"

#include "ir/cutile/Python.h"
#include "ir/cutile/Translate.h"
#include "pipeline/server/Pool.h"
#include "support/Terminal.h"

using namespace mlir;
using namespace memproof;

using Kind = StepFailure::Kind;

static llvm::Expected<OwningModule> readBack(StringRef bytes,
                                             MLIRContext &context) {
  llvm::Expected<cutile::Module> module = cutile::readBytecode(bytes);
  if (!module)
    return module.takeError();
  return cutile::translate(*module, context);
}

/// Up to and with the pass of step `number`.
static StepResult compile(server::Pool &pool, size_t number, ModuleOp module) {
  llvm::Expected<std::string> python = cutile::printAsPython(module);
  if (!python)
    return StepFailure{Kind::Refusal, llvm::toString(python.takeError())};
  server::Reply reply =
      pool.transform(llvm::formatv("compile {0}\n{1}", number, *python));
  if (auto *failure = std::get_if<StepFailure>(&reply))
    return std::move(*failure);
  const auto &bytes = std::get<std::string>(reply);
  if (bytes.empty())
    return OwningModule(module.clone());
  OwningModule compiled;
  if (llvm::Error error =
          readBack(bytes, *module.getContext()).moveInto(compiled))
    return StepFailure{Kind::Invalid, llvm::toString(std::move(error))};
  for (auto [source, target] : llvm::zip(module.getOps(), compiled->getOps()))
    if (const Attribute grid = source.getAttr(cutile::kGridAttr))
      target.setAttr(cutile::kGridAttr, grid);
  return compiled;
}

static std::optional<SourceFile> asPython(ModuleOp module) {
  std::optional<std::string> python =
      llvm::expectedToOptional(cutile::printAsPython(module));
  if (!python)
    return std::nullopt;
  return SourceFile{".py", std::move(*python)};
}

llvm::Expected<Subject> cutile::compilerSubject(const Driver &driver,
                                                Seconds timeout) {
  const Activity activity("starting cuda.tile");
  const auto pool = std::make_shared<server::Pool>(
      driver.command("memproof_cutile", {}), timeout);
  const server::Reply listed = pool->transform("list");
  if (const auto *failure = std::get_if<StepFailure>(&listed))
    return makeError("cannot run cuda.tile: " + failure->message);
  Subject subject;
  for (const StringRef pass :
       llvm::split(std::get<std::string>(listed), '\n')) {
    Step &step = subject.emplace_back(
        pass.str(), [pool, number = subject.size()](ModuleOp module) {
          return compile(*pool, number, module);
        });
    step.keepsInput = true;
    step.inOwnSyntax = asPython;
  }
  return subject;
}
