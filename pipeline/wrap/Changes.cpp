#include "pipeline/wrap/Changes.h"

#include "ir/contract/Contract.h"
#include "pipeline/wrap/Salvage.h"
#include "support/Shell.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::StringRef;

namespace {

class PartChecker {
public:
  PartChecker(const CheckRequest &request, mlir::MLIRContext &context,
              unsigned part, Changes &changes)
      : request(request), context(context), part(part), changes(changes) {}

  llvm::Error check(StringRef before, StringRef after) {
    llvm::Expected<Salvage> source = salvage(before, context);
    if (!source)
      return source.takeError();
    llvm::Expected<Salvage> target = salvage(after, context);
    if (!target)
      return target.takeError();
    lost = source->lost;
    lost.merge(target->lost);
    for (const auto &[name, cause] : lost)
      addUnsupported(name, "it cannot be read: " + cause);
    if (const std::optional<Note> change = linkageChange(
            Outline({*source->module}), Outline({*target->module})))
      changes.gaps.push_back(change->text);
    checkEntries(*source->module, *target->module, /*only=*/nullptr);
    checkPrivate(*source->module, *target->module);
    noteUnreachable(*source->module, *target->module);
    return llvm::Error::success();
  }

private:
  /// For each private function: whether something in the module calls it.
  using Private = llvm::DenseMap<mlir::Operation *, bool>;

  void addUnsupported(const std::string &name, std::string reason) {
    changes.functions.push_back({part, {}});
    changes.functions.back().result.report.functions.push_back(
        undecided(name, Verdict::Unsupported, std::nullopt, std::move(reason)));
  }

  static Private publish(mlir::ModuleOp module) {
    mlir::SymbolTableCollection tables;
    const mlir::SymbolUserMap users(tables, module);
    Private published;
    module.walk([&](mlir::func::FuncOp function) {
      if (function.isPublic() || function.isExternal())
        return;
      published[function] = !users.useEmpty(function);
      function.setPublic();
    });
    return published;
  }

  void checkPrivate(mlir::ModuleOp source, mlir::ModuleOp target) {
    if (const Private published = publish(source); !published.empty()) {
      publish(target);
      checkEntries(source, target, &published);
    }
  }

  /// What is no entry point even when it is public, and is used by none.
  void noteUnreachable(mlir::ModuleOp source, mlir::ModuleOp target) {
    mlir::SymbolTableCollection tables;
    const mlir::SymbolUserMap users(tables, source);
    const llvm::DenseSet<mlir::Operation *> entries(llvm::from_range,
                                                    entryPoints(source));
    llvm::StringMap<mlir::Operation *> twins;
    target.walk(
        [&](mlir::FunctionOpInterface twin) { twins[twin.getName()] = twin; });
    source.walk([&](mlir::FunctionOpInterface function) {
      mlir::Operation *twin = twins.lookup(function.getName());
      if (twin && !function.isExternal() && !entries.contains(function) &&
          function->getName().getDialectNamespace() != "transform" &&
          users.useEmpty(function) && !isSameModule(function, twin))
        addUnsupported(function.getName().str(),
                       "it is no kernel, and nothing calls it");
    });
  }

  void checkEntries(mlir::ModuleOp before, mlir::ModuleOp after,
                    const Private *only) {
    const Outline source({before}), target({after});
    for (const auto &[name, function] : source.entries) {
      // A pass may erase a private function, and has then inlined it.
      if (lost.contains(name) || (only && (!only->contains(function) ||
                                           !target.entries.contains(name))))
        continue;
      const std::optional<Symbols> symbols = symbolsFor(source, target, name);
      const Slice from(source, symbols), to(target, symbols);
      if (isSameModule(from.module, to.module))
        continue;
      llvm::Expected<CheckResult> result =
          checkPair(name, from.module, to.module);
      if (!result) {
        addUnsupported(name, llvm::toString(result.takeError()));
        continue;
      }
      if (FunctionReport &report = result->report.functions.front();
          report.counterexample && only && only->lookup(function))
        report = undecided(
            name, Verdict::Unknown, std::nullopt,
            report.counterexample->notes.front().text +
                "; but it is private, and a pass may rely on its callers");
      changes.functions.push_back({part, std::move(*result)});
    }
  }

  /// They are printed and read again, so that a report has lines to point at.
  llvm::Expected<CheckResult> checkPair(const std::string &name,
                                        mlir::ModuleOp before,
                                        mlir::ModuleOp after) {
    std::vector<LoadedFile> files;
    for (const auto &[file, module] :
         {std::pair("before.mlir", before), std::pair("after.mlir", after)}) {
      SourceFile text{file, printModule(module)};
      llvm::Expected<OwningModule> read = parseWhole(text, context);
      if (!read)
        return read.takeError();
      files.push_back({std::move(text), std::move(*read)});
    }
    CheckRequest own = request;
    own.settings.limits.entries = {name};
    return checkFiles(std::move(files), nullptr, own);
  }

  const CheckRequest &request;
  mlir::MLIRContext &context;
  unsigned part;
  Changes &changes;
  std::map<std::string, std::string> lost;
};

} // namespace

static llvm::SmallVector<StringRef> partsOf(StringRef output, bool isSplit) {
  llvm::SmallVector<StringRef> parts;
  output.split(parts, (kSplitMarker + "\n").str(), isSplit ? -1 : 0);
  return parts;
}

Changes memproof::checkChanges(const OptCommand &command, StringRef input,
                               const CheckRequest &request) {
  constexpr Seconds kPatience{600};
  if (command.isInputStream)
    return {{}, {"the input is no regular file, and can be read only once"}};
  auto run = [&](llvm::ArrayRef<std::string> words) {
    return runCommand(llvm::join(llvm::map_range(words, shellWord), " "), input,
                      kPatience);
  };
  const CommandResult before = run(command.before), after = run(command.after);
  const auto sources = partsOf(before.output, command.isSplit),
             targets = partsOf(after.output, command.isSplit);
  Changes changes;
  if (sources.size() != targets.size()) {
    changes.gaps.push_back(llvm::formatv(
        "the input has {0} parts, and the output {1} ({2})", sources.size(),
        targets.size(), after.failure.value_or("exit status 0")));
    return changes;
  }
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  for (auto [index, source, target] : llvm::enumerate(sources, targets)) {
    const unsigned part = command.isSplit ? index + 1 : 0;
    if (target.trim().empty())
      ++changes.rejectedParts;
    else if (source.trim().empty())
      changes.gaps.push_back(llvm::formatv(
          "part {0} could not be printed without its passes", index + 1));
    else if (source != target)
      if (llvm::Error error = PartChecker(request, *context, part, changes)
                                  .check(source, target))
        changes.gaps.push_back(llvm::formatv("part {0} cannot be read: {1}",
                                             index + 1,
                                             llvm::toString(std::move(error))));
  }
  return changes;
}
