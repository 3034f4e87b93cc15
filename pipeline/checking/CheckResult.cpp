#include "pipeline/checking/CheckResult.h"

#include "oracle/check/Report.h"
#include "support/Terminal.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::oracle;
namespace json = llvm::json;

Verdict CheckResult::verdict() const {
  if (failure)
    return Verdict::Refuted;
  return std::max({report.verdict(),
                   hasGap ? Verdict::Unsupported : Verdict::Proved,
                   isCutShort ? Verdict::Unknown : Verdict::Proved});
}

std::shared_ptr<const SourceFile> CheckResult::share(SourceFile file) {
  files.push_back(file);
  return std::make_shared<const SourceFile>(std::move(file));
}

llvm::StringRef StepReport::causeOfProblem() const {
  // It reads "file:line: error: cause".
  return llvm::StringRef(problem)
      .split('\n')
      .first.split(": ")
      .second.split(": ")
      .second;
}

/// The first message of a diagnostic with the line that it quotes, and our
/// advice. MLIR's own notes can fill a screen, and so can one line of IR.
static std::string abridge(llvm::StringRef diagnostic) {
  constexpr size_t kQuotedLines = 3, kWidest = 240;
  std::string text;
  size_t number = 0;
  for (const llvm::StringRef line : llvm::split(diagnostic, '\n'))
    if (++number <= kQuotedLines || line.starts_with("note: "))
      text += (line.take_front(kWidest).rtrim() +
               (line.size() > kWidest ? " ...\n" : "\n"))
                  .str();
  return printable(text);
}

void StepReport::print(llvm::raw_ostream &out) const {
  if (line != 0)
    out << "step " << number << ", line " << line << ": ";
  out << printable(label()) << ": "
      << (failure ? toString(*failure) : toString(verdict));
  if (!problem.empty()) {
    if (sameProblemAs == 0)
      out << " (unreadable)\n" << abridge(problem);
    else
      out << " (unreadable, as step " << sameProblemAs << ")\n";
    return;
  }
  if (!refusal.empty()) {
    out << " (it refused its input)\n" << printable(refusal) << "\n";
    return;
  }
  out << llvm::formatv(" ({0:F2} s", elapsed.count());
  if (isReused)
    out << ", unchanged";
  if (!across.empty())
    out << llvm::formatv(", as one with step{0} {1}, which could not be read",
                         across.size() == 1 ? "" : "s",
                         llvm::make_range(across.begin(), across.end()));
  out << ")\n";
  if (reason)
    printNote(out, *reason, /*isError=*/false, {});
}

bool memproof::isUserSource(llvm::StringRef path) {
  return path.ends_with(".py") || path.ends_with(".jl");
}

std::optional<SourceFile> memproof::readUserSource(const std::string &path) {
  if (!isUserSource(path) || !llvm::sys::fs::is_regular_file(path))
    return std::nullopt;
  return llvm::expectedToOptional(readText(path));
}

void CheckResult::addUserSources() {
  std::set<std::string> paths;
  for (const FunctionReport &function : report.functions) {
    if (function.reason)
      paths.insert(function.reason->location.file);
    for (const Note &note : function.counterexample
                                ? function.counterexample->notes
                                : function.spareEdges)
      paths.insert(note.location.file);
  }
  for (const std::string &path : paths)
    if (std::optional<SourceFile> file = readUserSource(path))
      files.push_back(std::move(*file));
}

void CheckResult::print(llvm::raw_ostream &out) const {
  if (steps)
    for (const StepReport &step : *steps)
      step.print(out);
  printOutcome(out);
}

/// A limit names the option that raises it.
static bool isTooLarge(const FunctionReport &report) {
  if (!report.reason)
    return false;
  const llvm::StringRef why = report.reason->text;
  return why.contains("(--timeout)") || why.contains("(--budget)") ||
         why.contains("(--max-steps)") || why.contains("(--max-memory)");
}

/// What holds of an entry point, if its own verdict does not show that.
static const HeldSteps *heldBesides(const FunctionReport &function,
                                    const CheckResult &result) {
  const auto found = result.held.find(function.name);
  return holds(function.verdict) || function.verdict == Verdict::Refuted ||
                 found == result.held.end()
             ? nullptr
             : &found->second;
}

static void printFunction(llvm::raw_ostream &out,
                          const FunctionReport &function,
                          const CheckResult &result) {
  printReport(out, function, result.files);
  if (const HeldSteps *held = heldBesides(function, result))
    printNote(out,
              {{},
               llvm::formatv("it is {0} over {1} other step{2}",
                             toString(held->verdict), held->count,
                             held->count == 1 ? "" : "s")},
              /*isError=*/false, {});
}

void CheckResult::printOutcome(llvm::raw_ostream &out) const {
  if (failure)
    printNote(out, {{}, failure->message}, /*isError=*/true, {});
  else
    for (const FunctionReport &function : report.functions)
      printFunction(out, function, *this);
  for (const std::string &remark : report.remarks)
    printNote(out, {{}, remark}, /*isError=*/false, {});
  if (llvm::any_of(report.functions, isTooLarge))
    printNote(out,
              {{},
               "to check it at a smaller size, fix dynamic sizes with --shape, "
               "loop bounds with --range and a launch with --grid and --block; "
               "or compile it with static sizes of two tiles and a remainder"},
              /*isError=*/false, {});
  if (!assumptions.empty())
    out << "assuming " << llvm::join(assumptions, " ") << "\n";
}

static json::Object toJSON(const StepReport &step) {
  json::Object object{{"pass", jsonText(step.pass)},
                      {"verdict", toString(step.verdict)},
                      {"seconds", step.elapsed.count()}};
  if (step.line != 0)
    object["line"] = step.line;
  if (!step.symbol.empty())
    object["symbol"] = jsonText(step.symbol);
  if (step.isReused)
    object["unchanged"] = true;
  if (!step.across.empty())
    object["across"] = json::Array(step.across);
  if (step.reason)
    object["reason"] = *step.reason;
  if (!step.refusal.empty())
    object["refusal"] = jsonText(step.refusal);
  if (!step.problem.empty())
    object["unreadable"] = jsonText(step.problem);
  return object;
}

json::Object CheckResult::toJSON() const {
  json::Array functions;
  for (const FunctionReport &function : report.functions) {
    functions.push_back(function);
    if (const HeldSteps *steps = heldBesides(function, *this))
      (*functions.back().getAsObject())["held"] = json::Object{
          {"steps", steps->count}, {"verdict", toString(steps->verdict)}};
  }
  json::Object object{
      {"verdict", toString(verdict())},
      {"functions", std::move(functions)},
      {"remarks", json::Array(llvm::map_to_vector(report.remarks, jsonText))},
      {"assumptions", json::Array(llvm::map_to_vector(assumptions, jsonText))}};
  // The output of a pipeline is on no disk, and a report has to show it.
  if (verdict() == Verdict::Refuted) {
    json::Array texts;
    for (const SourceFile &file : sources)
      texts.push_back(json::Object{{"name", jsonText(file.name)},
                                   {"text", jsonText(file.text)}});
    object["sources"] = std::move(texts);
  }
  if (steps) {
    json::Array array;
    for (const StepReport &step : *steps)
      array.push_back(::toJSON(step));
    object["steps"] = std::move(array);
    if (failure)
      object["failure"] = json::Object{{"kind", toString(failure->kind)},
                                       {"pass", jsonText(steps->back().pass)},
                                       {"message", jsonText(failure->message)}};
  }
  return object;
}
