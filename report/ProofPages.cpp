// The page of a proof run or one check, and that of a kernel.
#include "report/Cards.h"
#include "report/Pages.h"

#include "passes/tokens/ThreadTokens.h"

#include "llvm/Support/FileSystem.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;
namespace json = llvm::json;

namespace memproof {

static bool fromJSON(const json::Value &value, SourceFile &file,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("name", file.name) &&
         mapper.map("text", file.text);
}

} // namespace memproof

static StringRef stringIn(const json::Object *object, StringRef key) {
  return object ? object->getString(key).value_or("") : "";
}

/// For results that do not hold their texts: the files that the notes name, the
/// target last. Nothing if one is gone, or no longer has its op on its line.
static std::vector<SourceFile> sourcesOnDisk(const Evidence &evidence) {
  std::vector<SourceFile> sources;
  for (const oracle::Note &note : evidence.notes) {
    const oracle::Location &at = note.location;
    if (at.line == 0)
      continue;
    if (!llvm::sys::fs::is_regular_file(at.file))
      return {};
    const std::optional<SourceFile> file =
        llvm::expectedToOptional(readText(at.file));
    if (!file ||
        !file->line(at.line).contains(StringRef(at.op).rsplit('.').second))
      return {};
    if (sources.empty() ||
        (sources.size() == 1 && sources[0].name != file->name))
      sources.insert(sources.begin(), *file);
  }
  return sources;
}

llvm::Expected<Html> fuzz::describeCheck(const json::Value &check,
                                         StringRef name) {
  llvm::Expected<std::vector<Evidence>> functions = readEvidence(check, name);
  if (!functions)
    return functions.takeError();
  json::Path::Root root("the results");
  std::vector<SourceFile> stored;
  if (!json::ObjectMapper(check, root).mapOptional("sources", stored))
    return llvm::createFileError(name, root.getError());

  Html body;
  const json::Object &object = *check.getAsObject();
  if (const json::Array *steps = object.getArray("steps"))
    for (const json::Value &step : *steps)
      body += html("<p>{0} <code>{1}</code></p>\n",
                   badge(stringIn(step.getAsObject(), "verdict")),
                   stringIn(step.getAsObject(), "pass"));
  if (const json::Object *failure = object.getObject("failure"))
    return body += html("<p class='lead'><code>{0}</code> gives "
                        "{1}</p><pre>{2}</pre>\n{3}",
                        stringIn(failure, "pass"),
                        describeKind(stringIn(failure, "kind")),
                        stringIn(failure, "message"),
                        drawListings(listingsOf(stored), {}));
  for (const Evidence &evidence : *functions) {
    std::string details = describeKind(evidence.kind).str();
    for (const auto &[what, bound] : evidence.bounds)
      details += llvm::formatv("{0}{1} up to {2}", details.empty() ? "" : ", ",
                               what, bound);
    body += html("<h3>{0} <code>@{1}</code>{4}{3}{2}</h3>\n",
                 badge(evidence.verdict), evidence.function, details,
                 details.empty() ? "" : ": ",
                 evidence.file.empty() ? "" : " in " + evidence.file);
    std::vector<SourceFile> sources;
    if (evidence.verdict == "refuted") {
      sources = stored.empty() ? sourcesOnDisk(evidence) : stored;
      llvm::erase_if(sources, [&](const SourceFile &file) {
        return !evidence.file.empty() && file.name != evidence.file;
      });
      if (sources.empty())
        body += html("<p class='faint'>The results do not hold the kernel, and "
                     "it is not on the disk as it was.</p>\n");
    }
    body += describeEvidence(evidence, listingsOf(sources));
  }
  for (const StringRef key : {"remarks", "assumptions"})
    if (const json::Array *lines = object.getArray(key))
      for (const json::Value &line : *lines)
        body += html("<p class='faint'>{0}{1}</p>\n",
                     key == "remarks" ? "" : "Assuming ",
                     line.getAsString().value_or(""));
  return body;
}

/// Those that are not as expected come first.
static llvm::Expected<Html> describeCases(const json::Array &cases,
                                          StringRef name) {
  std::array<Html, 2> rows, cards;
  std::map<StringRef, uint64_t> results;
  for (auto [number, entry] : llvm::enumerate(cases)) {
    const json::Object *object = entry.getAsObject();
    const StringRef result = stringIn(object, "result"),
                    got = stringIn(object, "got");
    if (result.empty())
      return makeError("'" + name + "': case " + llvm::Twine(number + 1) +
                       " has no result");
    ++results[result];
    const bool isExpected = result == "pass";
    Html title =
        html("{0} {1}", stringIn(object, "file"), stringIn(object, "options"));
    if (!isExpected || got.starts_with("refuted")) {
      const json::Value *check = object->get("check");
      llvm::Expected<Html> body =
          check ? describeCheck(*check, name)
                : html("<pre>{0}</pre>", stringIn(object, "error"));
      if (!body)
        return body.takeError();
      cards[isExpected] +=
          html("<section id='case-{0}'><h2>{1} <code>{2}</code></h2>"
               "<p class='faint'>Expected: {3}</p>\n{4}</section>\n",
               number + 1, badge(result), title, stringIn(object, "expected"),
               *body);
      title = html("<a href='#case-{0}'>{1}</a>", number + 1, title);
    }
    rows[isExpected] +=
        html("<tr><td>{0}</td><td><code>{1}</code></td><td>{2}</td><td>{3}</td>"
             "<td class='number'>{4}</td></tr>\n",
             badge(result), title, stringIn(object, "expected"), got,
             object->getNumber("seconds").value_or(0));
  }
  return html(
      "<section><div "
      "class='row'>{0}{1}{2}</div></section>\n{3}<section><h2>Cases</h2>"
      "<table "
      "class='list'><tr><th>result</th><th>case</th><th>expected</th><th>got</"
      "th>"
      "<th class='number'>seconds</th></tr>\n{4}{5}</table></section>\n{6}",
      count(results["pass"], "as expected", "good"),
      count(cases.size() - results["pass"] - results["error"],
            "not as expected", "bad"),
      count(results["error"], "unreadable", "open"), cards[0], rows[0], rows[1],
      cards[1]);
}

llvm::Expected<std::string> fuzz::pageOfProofs(const SourceFile &results) {
  llvm::Expected<json::Value> value = parseVersioned(results, 1);
  if (!value)
    return value.takeError();
  const json::Object &object = *value->getAsObject();
  const json::Array *cases = object.getArray("cases");
  if (!cases && !(object.get("functions") && object.get("verdict")))
    return makeError(
        "'" + results.name +
        "' is not the JSON of 'memproof prove' or 'memproof check'");
  llvm::Expected<Html> body = cases ? describeCases(*cases, results.name)
                                    : describeCheck(*value, results.name);
  if (!body)
    return body.takeError();
  if (cases)
    return page("memproof proof run", results.name, *body);
  return page(("memproof check: " + stringIn(&object, "verdict")).str(),
              results.name, html("<section>{0}</section>\n", *body));
}

/// As it is, or else as `thread-tokens` would make it.
static Html drawTokensOf(mlir::FunctionOpInterface function,
                         const SourceFile &text) {
  if (Html written = drawTokens(function, text); !written.empty())
    return written;
  const Html remarks = remarksOf(*function->getContext(), [&] {
    threadTokens(function, AliasSets(function), Remarks(true));
  });
  Html graph = drawTokens(function, text);
  if (!graph.empty())
    graph += html("<p class='faint'>These are the tokens that thread-tokens "
                  "gives it.</p>\n");
  return graph += remarks;
}

llvm::Expected<std::string> fuzz::pageOfKernel(const SourceFile &kernel) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  // The passes that are run make ops of several.
  context->loadAllAvailableDialects();
  llvm::Expected<OwningModule> module = parseModule(kernel, *context);
  if (!module)
    return module.takeError();
  auto functionsOf = [](mlir::ModuleOp root) {
    std::vector<mlir::FunctionOpInterface> functions;
    root.walk([&](mlir::FunctionOpInterface function) {
      if (!function.isExternal())
        functions.push_back(function);
    });
    return functions;
  };
  // Each picture changes the function that it is of.
  const OwningModule copy = module->get().clone();
  Html body;
  for (auto [function, twin] :
       llvm::zip(functionsOf(**module), functionsOf(*copy))) {
    Html pictures = drawTokensOf(function, kernel);
    pictures += drawArenas(twin, kernel);
    if (pictures.empty())
      pictures =
          html("<p>It has no tile access to order, and no buffer to plan.</p>");
    body += html("<section><h2><code>@{0}</code></h2>\n{1}</section>\n",
                 function.getName(), pictures);
  }
  body +=
      html("<section>{0}</section>\n", drawListings({{"kernel", kernel}}, {}));
  return page("memproof kernel", kernel.name, body);
}
