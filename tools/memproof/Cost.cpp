// `memproof cost`.
#include "passes/cost/Cost.h"
#include "support/Terminal.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FormatAdapters.h"

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;
namespace json = llvm::json;

static cl::opt<std::string> input(cl::Positional, cl::Required,
                                  cl::desc("KERNEL"), cl::sub(costCommand),
                                  cl::cat(category));

namespace {

/// One function, before or after one pass.
struct Column {
  /// Empty for the input.
  std::string pass;
  /// Or why there is none.
  std::variant<Cost, std::string> cost;
};

using Table = llvm::MapVector<std::string, std::vector<Column>,
                              std::map<std::string, unsigned>>;

} // namespace

static CostOptions costOptions(const oracle::InputLimits &limits,
                               const oracle::CheckOptions &check) {
  CostOptions options{
      check.semantics.lenientBarriers, {}, limits.gridSize, limits.blockSize};
  auto between = [](int64_t low, int64_t high) {
    return llvm::ConstantRange::getNonEmpty(llvm::APInt(64, low),
                                            llvm::APInt(64, high) + 1);
  };
  for (const auto &[argument, range] : limits.ranges)
    options.arguments[argument] = {between(range.low, range.high)};
  for (const auto &[argument, sizes] : limits.shapes)
    for (const oracle::Extent size : sizes)
      options.arguments[argument].push_back(
          between(size.value_or(0), size.value_or(INT64_MAX)));
  return options;
}

static void addColumns(Table &table, const std::string &pass,
                       mlir::ModuleOp module, const CostOptions &options,
                       const oracle::InputLimits &limits) {
  for (mlir::FunctionOpInterface function : chosenEntryPoints(module, limits)) {
    const auto estimate = estimateCost(function, options);
    std::vector<Column> &columns = table[function.getName().str()];
    if (const auto *cost = std::get_if<Cost>(&estimate)) {
      columns.push_back({pass, *cost});
      continue;
    }
    const auto &[op, reason] = std::get<Obstacle>(estimate);
    std::string place;
    if (auto at = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>())
      place = llvm::formatv("{0}:{1}:{2}: ", at.getFilename().getValue(),
                            at.getLine(), at.getColumn());
    columns.push_back(
        {pass,
         llvm::formatv("{0}'{1}' {2}", place, op->getName(), reason).str()});
  }
}

static json::Object toJSON(const Column &column) {
  const auto *cost = std::get_if<Cost>(&column.cost);
  if (!cost)
    return json::Object{{"unsupported", jsonText(std::get<1>(column.cost))}};
  json::Object counts;
  for (const auto &[name, count] : kCostCounts) {
    const Bound bound = cost->counts.*count;
    counts[name] = json::Object{{"min", bound.least},
                                {"max", bound.most == Bound::kUnbounded
                                            ? json::Value(nullptr)
                                            : bound.most},
                                {"exact", bound.isExact()}};
  }
  return json::Object{{"counts", std::move(counts)},
                      {"live_values", cost->liveValues},
                      {"coarse", cost->isCoarse}};
}

static void printAsJSON(const Table &table,
                        llvm::ArrayRef<std::string> assumed) {
  json::Array functions;
  for (const auto &[name, columns] : table) {
    json::Object function = toJSON(columns.front());
    function["name"] = jsonText(name);
    json::Array steps;
    for (const Column &column : columns)
      if (!column.pass.empty()) {
        json::Object step = toJSON(column);
        step["pass"] = jsonText(column.pass);
        steps.push_back(std::move(step));
      }
    function["steps"] = std::move(steps);
    functions.push_back(std::move(function));
  }
  printJSON(json::Object{
      {"functions", std::move(functions)},
      {"assumptions", json::Array(llvm::map_to_vector(assumed, jsonText))}});
}

static void printTable(const std::string &name,
                       llvm::ArrayRef<Column> columns) {
  std::vector<std::vector<std::string>> rows{{"@" + name}};
  for (const Column &column : columns)
    rows[0].push_back(column.pass.empty() ? "input" : column.pass);
  if (columns.size() > 1)
    rows[0].emplace_back("change");
  auto addRow = [&](llvm::StringRef title, auto boundOf) {
    std::vector<std::string> &row = rows.emplace_back(1, title.str());
    std::vector<std::optional<Bound>> bounds;
    for (const Column &column : columns) {
      const auto *cost = std::get_if<Cost>(&column.cost);
      bounds.push_back(cost ? std::optional(boundOf(*cost)) : std::nullopt);
      row.push_back(cost ? bounds.back()->str() : "?");
    }
    const auto was = bounds.front(), is = bounds.back();
    if (columns.size() > 1 && was && is && was->isExact() && is->isExact() &&
        was->most != 0)
      row.push_back(llvm::formatv(
          "{0}{1:P1}", is->most > was->most ? "+" : "",
          (static_cast<double>(is->most) / static_cast<double>(was->most)) -
              1));
  };
  for (const auto &[title, count] : kCostCounts)
    addRow(title, [&](const Cost &cost) { return cost.counts.*count; });
  addRow("live_values",
         [](const Cost &cost) { return Bound::exactly(cost.liveValues); });

  std::vector<size_t> widths(rows[0].size());
  for (const auto &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  for (const auto &row : rows) {
    llvm::outs() << llvm::left_justify(printable(row[0]), widths[0]);
    for (auto [width, cell] : llvm::drop_begin(llvm::zip(widths, row)))
      llvm::outs() << "  " << llvm::right_justify(printable(cell), width);
    llvm::outs() << "\n";
  }
  for (const Column &column : columns) {
    const auto *cost = std::get_if<Cost>(&column.cost);
    if (!cost)
      llvm::outs() << "unsupported: " << printable(std::get<1>(column.cost))
                   << "\n";
    else if (cost->isCoarse)
      llvm::outs() << "note: the limit on work was hit, so some bounds are "
                      "wider than they need be\n";
  }
}

Result tool::cost() {
  llvm::Expected<CheckRequest> request = checkRequest();
  if (!request)
    return request.takeError();
  auto subject = subjectOption();
  if (!subject)
    return subject.takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<LoadedFile> kernel = load(input, *context);
  if (!kernel)
    return kernel.takeError();
  llvm::Expected<StatedContract> contract =
      applyContract(request->contract, request->settings, refOf(*kernel));
  if (!contract)
    return contract.takeError();
  const oracle::InputLimits &limits = contract->settings.limits;
  if (llvm::Error error = oracle::checkLimits(refOf(*kernel), limits))
    return error;
  const CostOptions options = costOptions(limits, request->settings);

  Table table;
  addColumns(table, "", *kernel->module, options, limits);
  if (table.empty())
    return makeError("'" + kernel->file.name + "' has no entry point");
  const Subject steps = *subject ? (*subject)->subject : Subject();
  if (const auto why =
          steps.empty() ? std::nullopt : whyAllIdle(steps, *kernel->module))
    return makeError("nothing would be compared, since " + *why);
  std::optional<StepFailure> failure;
  auto visit = [&](const Transition &transition) {
    const std::string &name = transition.step.name;
    if (const Stage *after = transition.after()) {
      addColumns(table, name, after->module(), options, limits);
    } else {
      failure = *transition.failure();
      llvm::errs() << name << ": " << toString(failure->kind) << ": "
                   << printable(failure->message) << "\n";
    }
    return Stepper::Next::Continue;
  };
  auto nameOutput = [&](size_t index) {
    return "<output of " + steps[index].name + ">";
  };
  llvm::cantFail(
      Stepper(Stage(std::move(*kernel)))
          .run(steps, runIsolated(steps, request->settings.timeout, nameOutput),
               visit));
  if (failure) {
    if (wantsJSON())
      printJSON(json::Object{{"error", jsonText(failure->message)}});
    return failure->isRefusal() ? ExitCode::Undecided : ExitCode::Fails;
  }

  bool isComplete = true;
  for (const auto &[name, columns] : table) {
    isComplete &= llvm::all_of(columns, [](const Column &column) {
      return std::holds_alternative<Cost>(column.cost);
    });
    if (!wantsJSON())
      printTable(name, columns);
  }
  if (wantsJSON())
    printAsJSON(table, request->assumptions);
  return isComplete ? ExitCode::Holds : ExitCode::Undecided;
}
