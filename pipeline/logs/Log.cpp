#include "pipeline/logs/Log.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace memproof;

LogReader::LogReader(const SourceFile &log, const SplitLog &parts,
                     MLIRContext &context)
    : log(log), context(context), parts(parts),
      showsResources(llvm::any_of(parts.dumps, [](const Dump &dump) {
        return dump.text.contains("dialect_resources:");
      })) {
  for (auto [index, dump] : llvm::enumerate(parts.dumps)) {
    outputCount += size_t{dump.kind == Dump::Kind::Output};
    lastDumpOf[dump.pass] = index;
  }
}

SourceFile LogReader::textOf(const Dump &dump) const {
  return {log.name, dump.text.str(), std::max(dump.firstLine, 1U)};
}

std::string LogReader::at(unsigned line) const {
  return log.name + ":" + std::to_string(line);
}

/// A constant of each type that the log elides.
DenseMap<Type, Attribute> LogReader::findElided() const {
  DenseMap<Type, Attribute> elided;
  const auto dumps = llvm::filter_to_vector(parts.dumps, [](const Dump &dump) {
    return dump.text.contains("__elided__");
  });
  Screener own;
  std::function<void(ArrayRef<Dump>)> visit = [&](ArrayRef<Dump> rest) {
    for (; !rest.empty(); rest = rest.drop_front()) {
      const SourceFile text = textOf(rest.front());
      auto parse = [&] { return parseUnverified(text, context); };
      if (errorToBool(own.screen(text, parse, [&] { visit(rest); })))
        continue;
      if (auto op = expectedToOptional(parse()))
        forEachResource(**op, [&](DenseResourceElementsAttr data) {
          if (data.getRawHandle().getKey() == "__elided__")
            elided.try_emplace(data.getType(), data);
        });
    }
  };
  visit(dumps);
  return elided;
}

void LogReader::startFrom(ModuleOp given) {
  const DenseMap<Type, Attribute> elided = findElided();
  if (!elided.empty())
    replaceConstants(given, [&](ElementsAttr data) -> Attribute {
      auto dense = dyn_cast<DenseElementsAttr>(data);
      const Attribute unknown = elided.lookup(data.getType());
      return unknown && !isa<DenseResourceElementsAttr>(data) &&
                     !(dense && dense.isSplat())
                 ? unknown
                 : data;
    });
  input = given.clone();
  replaceWhole(given.clone());
  hasWholeModule = true;
}

void LogReader::replaceWhole(OwningModule module) {
  symbols.reset();
  current = std::move(module);
  if (showsResources)
    resources = resourcesOf(*current);
}

oracle::SymbolGraph &LogReader::graph() {
  return symbols ? *symbols : symbols.emplace(*current);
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

/// The ops in the module, itself included, of which `dumped` may be a new form.
SmallVector<Operation *> LogReader::placesFor(Operation *dumped) {
  const StringAttr name = symbolOf(dumped);
  SmallVector<Operation *> places = llvm::filter_to_vector(
      graph().named(name ? name : StringAttr::get(&context)),
      [&](Operation *op) { return op->getName() == dumped->getName(); });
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

/// The members `names` of `op`, with their users and all that those rest on.
llvm::Expected<OwningModule> LogReader::sliceAround(const Dump &dump,
                                                    Operation *op,
                                                    oracle::Symbols names,
                                                    const LogStep &step) {
  if (stale.contains("") && !standsAlone(op))
    return makeError(at(dump.firstLine) +
                     ": error: this dump depends on a module that could not be "
                     "read; --mlir-print-ir-module-scope avoids this");
  graph().addUsers(names);
  graph().addNeeded(names);
  OwningModule slice = graph().slice(names);
  llvm::Error error = verifyModule(*slice, log);
  if (!error)
    return slice;
  if (!step.isSourceUnknown)
    return error;
  return makeError(llvm::toString(std::move(error)) +
                   "\nnote: the log has not shown the module around this op; "
                   "give the compiler's input with --input");
}

llvm::Expected<LogReader::Assembly>
LogReader::splice(const Dump &dump, Operation *op, LogStep &step, Keep keep) {
  if (!current)
    replaceWhole(ModuleOp::create(op->getLoc()));
  const SmallVector<Operation *> places = placesFor(op);
  if (places.size() > 1)
    return makeError(at(dump.firstLine) +
                     ": error: the module has several ops that this dump may "
                     "show; --mlir-print-ir-module-scope avoids this");
  Operation *copy = op->clone(), *old = places.empty() ? nullptr : places[0];
  // Only the top module is printed with its resources. Were they unknown here,
  // their data before this dump would never be compared with their data after.
  lendResources(resources, copy);
  step.isSourceUnknown = !old;
  if (old)
    OpBuilder(old).insert(copy);
  else
    current->push_back(copy);
  const bool isRepeated = old && isSameModule(old, copy);
  // The users of what the op had, and has no more, are affected too.
  oracle::Symbols members = oracle::SymbolGraph::membersOf(copy);
  if (old) {
    members.insert_range(oracle::SymbolGraph::membersOf(old));
    graph().remove(old);
    old->remove();
  }
  graph().add(copy);

  llvm::Expected<OwningModule> slice = sliceAround(dump, copy, members, step);
  if (!slice || keep == Keep::No) {
    graph().remove(copy);
    if (old)
      graph().add(OpBuilder(copy).insert(old));
    old = copy;
  }
  if (old)
    old->erase();
  if (!slice)
    return slice.takeError();
  return Assembly{std::move(*slice), isRepeated};
}

/// If it is to `keep` the dump and can read it, `current` has it afterwards.
llvm::Expected<LogReader::Assembly>
LogReader::assemble(const Dump &dump, LogStep &step, Keep keep) {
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
    return parsed.takeError();
  Operation *op = **parsed;
  if (!dump.isModule) {
    if (!llvm::hasSingleElement(*(*parsed)->getBody()))
      return makeError(at(dump.firstLine) + ": error: expected one op");
    op = &(*parsed)->getBody()->front();
  } else if (current && !dump.isModuleScope &&
             dump.kind != Dump::Kind::Output) {
    const SmallVector<Operation *> places = placesFor(op);
    step.origin.isPartial =
        !places.empty() && places.front() != current->getOperation();
  }

  if (step.origin.isPartial)
    return splice(dump, op, step, keep);
  step.isSourceUnknown = !current;
  if (llvm::Error error = verifyModule(**parsed, log))
    return error;
  const bool isRepeated = current && isSameModule(*current, **parsed);
  if (keep == Keep::Yes)
    replaceWhole((*parsed)->clone());
  return Assembly{std::move(*parsed), isRepeated};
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
/// start wherever the first pass comes again, and all passes so far follow. A
/// pass prints nothing of a part that has no op for it, so the first pass on
/// this op counts too. If there are several outputs, one has started somewhere.
bool LogReader::mayRestartAt(const Dump &dump) const {
  if (input && dump.kind != Dump::Kind::Output)
    return false;
  if (outputCount > 1)
    return true;
  const Dump &first = parts.dumps.front();
  const llvm::SetVector<StringRef> own = passesOn.lookup(dump.symbol);
  if (dump.kind != first.kind ||
      (dump.pass != first.pass && (own.empty() || dump.pass != own.front())))
    return false;
  auto followsAgain = [&](StringRef pass) {
    return lastDumpOf.at(pass) + 1 >= position;
  };
  return !(wholePasses.empty() && own.empty()) &&
         llvm::all_of(wholePasses, followsAgain) &&
         llvm::all_of(own, followsAgain);
}

llvm::Error LogReader::screen(const Dump &dump, LogStep &step) {
  auto parse = [&]() -> llvm::Expected<OwningModule> {
    llvm::Expected<Assembly> trial = assemble(dump, step, Keep::No);
    if (!trial)
      return trial.takeError();
    return std::move(trial->module);
  };
  return screener->screen(textOf(dump), parse, [&] {
    --position;
    for (LogReader *reader = this; reader; reader = reader->successor)
      while (reader->next())
        ;
  });
}

std::optional<LogStep> LogReader::read(const Dump &dump) {
  LogStep step;
  step.origin = {dump.pass.str(), dump.symbol.str(),
                 !dump.isWhole() && !dump.text.empty(), dump.headerLine};
  step.dump = position - 1;
  const bool startsOver = mayRestartAt(dump);
  (dump.isWhole() ? wholePasses : passesOn[dump.symbol]).insert(dump.pass);
  llvm::Error refusal = screen(dump, step);
  llvm::Expected<Assembly> module =
      refusal ? std::move(refusal)
              : assemble(dump, step, Keep(dump.kind != Dump::Kind::Failed));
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
  const bool isRepeated =
      hasNoPass && !stale.contains(scope) && module->isRepeated;
  if (step.origin.isPartial)
    stale.erase(scope);
  else
    stale.clear();
  const bool isFirstWhole =
      !step.origin.isPartial && !std::exchange(hasWholeModule, true);
  if (isRepeated)
    return std::nullopt;
  // The rest of a new compilation's module shows only in its first whole dump.
  step.origin.mayRestart =
      startsOver || (!step.origin.isPartial && hasStartedOver);
  hasStartedOver = step.origin.isPartial && (hasStartedOver || startsOver);
  step.origin.hidesSources = step.isSourceUnknown
                                 ? !hasNoPass
                                 : (isFirstWhole || step.origin.mayRestart) &&
                                       dump.kind == Dump::Kind::After;
  step.result = std::move(module->module);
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

OwningModule LogReader::amongLaterOps(size_t index) {
  if (!later) {
    later = std::make_unique<LogReader>(log, parts, context);
    if (input)
      later->startFrom(*input);
  }
  for (size_t &next = later->position;
       next < parts.dumps.size() &&
       (next <= index + 1 || !parts.dumps[next - 1].isWhole());)
    later->read(parts.dumps[next++]);
  LogStep step;
  step.origin.isPartial = !parts.dumps[index].isModule;
  std::optional<Assembly> assembly =
      expectedToOptional(later->assemble(parts.dumps[index], step, Keep::No));
  return assembly && !step.isSourceUnknown ? std::move(assembly->module)
                                           : OwningModule();
}
