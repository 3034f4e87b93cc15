#include "pipeline/wrap/Salvage.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/Regex.h"

using namespace memproof;
using llvm::StringRef;
using Lines = llvm::ArrayRef<StringRef>;

static std::string causeOf(llvm::Error error) {
  const std::string text = llvm::toString(std::move(error));
  const StringRef line = StringRef(text).split('\n').first,
                  cause = line.split("error: ").second;
  return (cause.empty() ? line : cause).str();
}

/// Parses the members of the module one by one, and leaves out those that fail.
/// The printer starts each with two spaces.
static llvm::Expected<OwningModule>
parseMembers(Lines aliases, Lines module, mlir::MLIRContext &context,
             std::map<std::string, std::string> &lost) {
  auto isInside = [](StringRef line) { return line.starts_with(" "); };
  auto continues = [](StringRef line) {
    return line.starts_with("   ") || line.starts_with("  }") ||
           line.starts_with("  ^");
  };
  Lines members = module.drop_front().take_while(isInside);
  const std::string head = llvm::join(aliases, "\n") + "\n" +
                           module.front().str() + "\n",
                    tail =
                        llvm::join(module.drop_front(1 + members.size()), "\n");
  const llvm::Regex symbol("sym_name = \"([^\"]*)\"");
  std::string kept;
  while (!members.empty()) {
    const Lines own = members.take_front(
        1 + members.drop_front().take_while(continues).size());
    members = members.drop_front(own.size());
    const std::string text = llvm::join(own, "\n") + "\n";
    llvm::Error error =
        parseUnverified({"", (head + llvm::Twine(text) + tail).str()}, context)
            .takeError();
    if (!error) {
      kept += text;
      continue;
    }
    llvm::SmallVector<StringRef, 2> name;
    if (!symbol.match(own.front(), &name) && !symbol.match(own.back(), &name))
      return error;
    lost[name[1].str()] = causeOf(std::move(error));
  }
  return parseUnverified({"", head + kept + tail}, context);
}

static void dropInvalid(Salvage &read) {
  std::string cause;
  const mlir::ScopedDiagnosticHandler handler(
      read.module->getContext(), [&](mlir::Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error)
          cause = diagnostic.str();
      });
  auto dropIf = [&](llvm::function_ref<bool(mlir::Operation *)> isBad) {
    const size_t before = read.lost.size();
    for (mlir::Operation &op :
         llvm::make_early_inc_range(*read.module->getBody()))
      if (auto name = op.getAttrOfType<mlir::StringAttr>(
              mlir::SymbolTable::getSymbolAttrName());
          name && op.use_empty() && isBad(&op)) {
        read.lost[name.str()] = cause;
        op.erase();
      }
    return read.lost.size() != before;
  };
  dropIf([](mlir::Operation *op) { return mlir::failed(mlir::verify(op)); });
  auto usesLost = [&](mlir::Operation *member) {
    bool does = false;
    member->walk([&](mlir::Operation *op) {
      op->getAttrDictionary().walk([&](mlir::SymbolRefAttr symbol) {
        if (const std::string name = symbol.getRootReference().str();
            read.lost.contains(name)) {
          cause = "it uses @" + name;
          does = true;
        }
      });
    });
    return does;
  };
  while (!read.lost.empty() && dropIf(usesLost))
    ;
}

llvm::Expected<Salvage> memproof::salvage(StringRef output,
                                          mlir::MLIRContext &context) {
  const auto all = llvm::to_vector(llvm::split(output, '\n'));
  auto *start = llvm::find_if(llvm::reverse(all), [](StringRef line) {
                  return line.starts_with("\"builtin.module\"(");
                }).base();
  start -= start != all.begin();
  const auto *first = start;
  while (first != all.begin() &&
         (first[-1].starts_with("#") || first[-1].starts_with("!")))
    --first;

  Salvage read;
  llvm::Expected<OwningModule> module =
      parseUnverified({"", llvm::join(first, all.end(), "\n")}, context);
  if (!module) {
    llvm::consumeError(module.takeError());
    module =
        parseMembers({first, start}, {start, all.end()}, context, read.lost);
  }
  if (!module)
    return makeError(causeOf(module.takeError()));
  read.module = std::move(*module);
  dropInvalid(read);
  return read;
}
