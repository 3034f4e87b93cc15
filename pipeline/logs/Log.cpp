#include "pipeline/logs/Log.h"

#include "ir/loading/Resources.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace memproof;

LogReader::LogReader(const SourceFile &log, const SplitLog &parts,
                     MLIRContext &context)
    : log(log), context(context), parts(parts),
      showsResources(llvm::any_of(parts.dumps, [](const Dump &dump) {
        return dump.text.contains("dialect_resources:");
      })) {}

/// Empty lines keep the dump at its place in the log.
SourceFile LogReader::textOf(const Dump &dump) const {
  return {log.name, std::string(std::max(dump.firstLine, 1U) - 1, '\n') +
                        dump.text.str()};
}

std::string LogReader::at(unsigned line) const {
  return log.name + ":" + std::to_string(line);
}

void LogReader::startFrom(ModuleOp input) {
  DenseMap<Type, Attribute> elided;
  for (const Dump &dump : parts.dumps) {
    auto parse = [&] { return parseUnverified(textOf(dump), context); };
    if (!dump.text.contains("__elided__") ||
        errorToBool(screen(textOf(dump), parse)))
      continue;
    if (auto op = expectedToOptional(parse()))
      forEachResource(**op, [&](DenseResourceElementsAttr data) {
        if (data.getRawHandle().getKey() == "__elided__")
          elided.try_emplace(data.getType(), data);
      });
  }
  if (!elided.empty())
    replaceConstants(input, [&](ElementsAttr data) -> Attribute {
      auto dense = dyn_cast<DenseElementsAttr>(data);
      const Attribute unknown = elided.lookup(data.getType());
      return unknown && !isa<DenseResourceElementsAttr>(data) &&
                     !(dense && dense.isSplat())
                 ? unknown
                 : data;
    });
  current = input.clone();
  hasInput = hasWholeModule = true;
}

static StringAttr symbolOf(Operation *op) {
  return dyn_cast_or_null<StringAttr>(
      op->getAttr(SymbolTable::getSymbolAttrName()));
}

static bool haveSameSymbols(Operation *a, Operation *b) {
  auto symbols = [](Operation *op) {
    SmallVector<StringAttr> names;
    for (Region &region : op->getRegions())
      for (Operation &nested : region.getOps())
        names.push_back(symbolOf(&nested));
    return names;
  };
  return symbols(a) == symbols(b);
}

/// The ops in `module`, itself included, of which `dumped` may be a new form.
static SmallVector<Operation *> placesFor(Operation *dumped, ModuleOp module) {
  SmallVector<Operation *> places;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName() == dumped->getName() && symbolOf(op) == symbolOf(dumped))
      places.push_back(op);
  });
  auto prefer = [&](auto isLikely) {
    if (llvm::any_of(places, isLikely))
      llvm::erase_if(places, std::not_fn(isLikely));
  };
  if (isa<ModuleOp>(dumped))
    prefer([&](Operation *op) { return haveSameSymbols(op, dumped); });
  // Outlining gives all kernels of a function one name, each in its own module.
  if (auto function = dyn_cast<FunctionOpInterface>(dumped))
    prefer([&](Operation *op) {
      return cast<FunctionOpInterface>(op).getFunctionType() ==
             function.getFunctionType();
    });
  // That it equals one of them is not enough: a pass may have made it of
  // another.
  if (places.size() > 1 && llvm::all_of(places, [&](Operation *op) {
        return OperationEquivalence::isEquivalentTo(
            op, dumped, OperationEquivalence::IgnoreLocations);
      }))
    places.truncate(1);
  return places;
}

/// Whether `op` means the same whatever has become of its neighbours.
static bool standsAlone(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  const auto uses = SymbolTable::getSymbolUses(op);
  const auto inner = op->getNumRegions() == 1
                         ? SymbolTable::getSymbolUses(&op->getRegion(0))
                         : std::nullopt;
  return function && function.isPublic() && isa<ModuleOp>(op->getParentOp()) &&
         uses && uses->empty() && inner && inner->empty();
}

llvm::Expected<OwningModule> LogReader::splice(const Dump &dump, Operation *op,
                                               LogStep &step) {
  auto refuse = [&](const Twine &why) {
    return makeError(at(dump.firstLine) + ": error: " + why +
                     "; --mlir-print-ir-module-scope avoids this");
  };
  OwningModule module =
      current ? current->clone() : ModuleOp::create(op->getLoc());
  const SmallVector<Operation *> places = placesFor(op, *module);
  if (places.size() > 1)
    return refuse("the module has several ops that this dump may show");
  Operation *copy = op->clone();
  // Only the top module is printed with its resources. Were they unknown here,
  // their data before this dump would never be compared with their data after.
  if (showsResources)
    lendResources(*module, copy);
  if (places.empty()) {
    module->push_back(copy);
    step.isSourceUnknown = true;
  } else {
    OpBuilder(places.front()).insert(copy);
    places.front()->erase();
  }
  if (stale.contains("") && !standsAlone(copy))
    return refuse("this dump depends on a module that could not be read");
  return module;
}

llvm::Expected<OwningModule> LogReader::assemble(const Dump &dump,
                                                 LogStep &step) {
  if (dump.text.empty())
    return makeError(at(dump.headerLine) +
                     ": error: no IR follows this header");
  if (dump.isStray)
    return makeError(
        at(dump.headerLine) +
        ": note: several parts of --input may have given this "
        "dump; compile them one at a time, or print after every pass");
  llvm::Expected<OwningModule> parsed = parseUnverified(textOf(dump), context);
  if (!parsed)
    return parsed;
  Operation *op = **parsed;
  if (!dump.isModule) {
    if (!llvm::hasSingleElement(*(*parsed)->getBody()))
      return makeError(at(dump.firstLine) + ": error: expected one op");
    op = &(*parsed)->getBody()->front();
  } else if (current && !dump.isModuleScope &&
             dump.kind != Dump::Kind::Output) {
    const SmallVector<Operation *> places = placesFor(op, *current);
    step.origin.isPartial =
        !places.empty() && places.front() != current->getOperation();
  }

  if (!step.origin.isPartial)
    step.isSourceUnknown = !current;
  else if (llvm::Error error = splice(dump, op, step).moveInto(*parsed))
    return error;
  if (llvm::Error error = verifyModule(**parsed, log))
    return step.isSourceUnknown && step.origin.isPartial
               ? makeError(llvm::toString(std::move(error)) +
                           "\nnote: the log has not shown the module around "
                           "this op; give the compiler's input with --input")
               : std::move(error);
  return parsed;
}

/// The started passes whose results a dump shows.
std::vector<StringRef> LogReader::takeStarted(const StepOrigin &origin) {
  std::vector<StringRef> passes;
  llvm::erase_if(started, [&](const Started &other) {
    const bool isShown =
        !origin.isPartial || !other.isPartial || other.symbol == origin.symbol;
    if (isShown && !llvm::is_contained(passes, other.pass))
      passes.push_back(other.pass);
    return isShown;
  });
  return passes;
}

/// `fault` is why the dump gives no module, if it gives none.
StepFailure LogReader::failureAt(const Dump &dump, StringRef fault) const {
  std::string errors;
  for (const LogLine &line : parts.noise)
    if (errorIn(line.text))
      errors += "\n" + line.text.str();
  return {classifyFailure(errors, fault),
          "the pass failed (" + at(dump.headerLine) + ")" + errors};
}

/// Without the input, nothing marks where one compilation ends. Another may
/// start wherever the first pass comes again, and all passes so far follow. If
/// there are several outputs, one has started somewhere.
bool LogReader::mayRestartAt(const Dump &dump) const {
  auto isOutput = [](const Dump &other) {
    return other.kind == Dump::Kind::Output;
  };
  if (hasInput && !isOutput(dump))
    return false;
  if (llvm::count_if(parts.dumps, isOutput) > 1)
    return true;
  const Dump &first = parts.dumps.front();
  if (dump.pass != first.pass || dump.kind != first.kind)
    return false;
  const ArrayRef<Dump> all = parts.dumps;
  const size_t index = &dump - all.begin();
  llvm::StringSet<> awaited;
  for (const Dump &earlier : all.take_front(index))
    if (earlier.isWhole() || earlier.symbol == dump.symbol)
      awaited.insert(earlier.pass);
  if (awaited.empty())
    return false;
  for (const Dump &later : all.drop_front(index))
    awaited.erase(later.pass);
  return awaited.empty();
}

std::optional<LogStep> LogReader::read(const Dump &dump) {
  LogStep step;
  step.origin = {dump.pass.str(), dump.symbol.str(),
                 !dump.isWhole() && !dump.text.empty(), dump.headerLine};
  llvm::Error refusal =
      screen(textOf(dump), [&] { return assemble(dump, step); });
  llvm::Expected<OwningModule> module =
      refusal ? std::move(refusal) : assemble(dump, step);
  if (dump.kind == Dump::Kind::Failed) {
    step.result = failureAt(dump, llvm::toString(module.takeError()));
    return step;
  }

  const std::vector<StringRef> ended = takeStarted(step.origin);
  if (dump.kind == Dump::Kind::Before)
    started.push_back(
        {dump.pass, dump.symbol, step.origin.isPartial, dump.headerLine});
  const bool hasNoPass = dump.kind != Dump::Kind::After && ended.empty();
  if (dump.kind != Dump::Kind::After) {
    step.origin.pass =
        hasNoPass ? kUnknownPasses.str() : llvm::join(ended, " or ");
    // The header names the op of the next pass.
    if (!step.origin.isPartial)
      step.origin.symbol.clear();
  }

  const StringRef scope = step.origin.isPartial ? dump.symbol : "";
  if (!module) {
    const bool isKnown = !stale.insert(scope).second;
    step.result = UnreadableDump{llvm::toString(module.takeError())};
    return hasNoPass && isKnown ? std::nullopt : std::optional(std::move(step));
  }
  const bool isRepeated = hasNoPass && current && !stale.contains(scope) &&
                          isSameModule(*current, **module);
  if (step.origin.isPartial)
    stale.erase(scope);
  else
    stale.clear();
  const bool isFirstWhole =
      !step.origin.isPartial && !std::exchange(hasWholeModule, true);
  if (isRepeated)
    return std::nullopt;
  current = (*module)->clone();
  step.isInput = step.isSourceUnknown && hasNoPass;
  // The rest of a new compilation's module shows only in its first whole dump.
  const bool startsOver = mayRestartAt(dump);
  step.origin.mayRestart =
      startsOver || (!step.origin.isPartial && hasStartedOver);
  hasStartedOver = step.origin.isPartial && (hasStartedOver || startsOver);
  step.origin.hidesSources = step.isSourceUnknown
                                 ? !step.isInput
                                 : (isFirstWhole || step.origin.mayRestart) &&
                                       dump.kind == Dump::Kind::After;
  step.result = std::move(*module);
  return step;
}

std::optional<LogStep> LogReader::readEnd() {
  if (std::exchange(hasEnded, true))
    return std::nullopt;
  const auto crash = llvm::find_if(parts.noise, [&](const LogLine &line) {
    return line.number > parts.dumps.back().headerLine &&
           (line.text.starts_with("PLEASE submit a bug report") ||
            line.text == "Stack dump:");
  });
  if (crash == parts.noise.end() && started.empty())
    return std::nullopt;
  LogStep step;
  step.origin.line = started.empty() ? crash->number : started.back().line;
  step.origin.pass = started.empty() ? "(the pass after the last dump)"
                                     : llvm::join(takeStarted({}), " or ");
  if (crash != parts.noise.end())
    step.result =
        StepFailure{StepFailure::Kind::Crash,
                    "the compiler crashed (" + at(crash->number) + ")"};
  else
    step.result = UnreadableDump{
        at(step.origin.line) +
        ": note: the log ends before the result of this pass; append the "
        "compiler's output to it"};
  return step;
}

std::optional<LogStep> LogReader::next() {
  while (position < parts.dumps.size())
    if (std::optional<LogStep> step = read(parts.dumps[position++]))
      return step;
  return parts.dumps.empty() ? std::nullopt : readEnd();
}

OwningModule LogReader::amongLaterOps() const {
  LogReader later(log, parts, context);
  later.position = position;
  later.current = current.get().clone();
  later.stale = stale;
  while (later.position < parts.dumps.size()) {
    const Dump &dump = parts.dumps[later.position++];
    later.read(dump);
    if (dump.isWhole())
      break;
  }
  LogStep step;
  step.origin.isPartial = !parts.dumps[position - 1].isModule;
  std::optional<OwningModule> module =
      expectedToOptional(later.assemble(parts.dumps[position - 1], step));
  return module && !step.isSourceUnknown ? std::move(*module) : OwningModule();
}
