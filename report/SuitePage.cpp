// The page of a test suite that has run under `memproof wrap`.
#include "report/Cards.h"
#include "report/Pages.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;
namespace json = llvm::json;

namespace {

class SuitePage {
public:
  llvm::Error add(const std::string &path) {
    llvm::Expected<SourceFile> file = readText(path);
    if (!file)
      return file.takeError();
    llvm::Expected<json::Value> record = parseVersioned(*file, 1);
    if (!record)
      return record.takeError();
    json::Path::Root root("the record");
    std::string input;
    std::vector<std::string> command, missed;
    int64_t rejected = 0;
    json::ObjectMapper mapper(*record, root);
    if (!mapper.map("input", input) || !mapper.map("command", command) ||
        !mapper.map("gaps", missed) || !mapper.map("rejected_parts", rejected))
      return llvm::createFileError(path, root.getError());
    const json::Array *checks = record->getAsObject()->getArray("checks");
    if (!checks)
      return llvm::createFileError(path, makeError("it has no checks"));
    rejectedParts += rejected;
    for (const std::string &gap : missed)
      gaps +=
          html("<tr><td><code>{0}</code></td><td>{1}</td></tr>\n", input, gap);
    for (const json::Value &check : *checks)
      if (llvm::Error error = add(check, path, input, llvm::join(command, " ")))
        return error;
    return llvm::Error::success();
  }

  Html finish() {
    Html totals;
    for (const auto &[verdict, tone] :
         {std::pair("proved", "good"), std::pair("bounded", "good"),
          std::pair("refuted", "bad"), std::pair("unknown", "open"),
          std::pair("unsupported", "open"), std::pair("vacuous", "open")})
      totals += count(verdicts[verdict], verdict, tone);
    Html body = html("<section><div class='row'>{0}</div><p "
                     "class='faint'>These are the functions that "
                     "have changed. For {1} more parts the tool has printed "
                     "nothing, as it does for an error.</p></section>\n{2}{3}",
                     totals, rejectedParts, cards[0], cards[1]);
    for (const auto &[title, rows] :
         {std::pair("Not decided", &open), std::pair("Not looked at", &gaps)})
      if (!rows->empty())
        body += html("<section><h2>{0}</h2><table "
                     "class='list'>\n{1}</table></section>\n",
                     title, *rows);
    return body;
  }

private:
  llvm::Error add(const json::Value &check, StringRef path, std::string input,
                  StringRef command) {
    llvm::Expected<std::vector<Evidence>> functions = readEvidence(check, path);
    if (!functions)
      return functions.takeError();
    const json::Object &object = *check.getAsObject();
    if (const int64_t part = object.getInteger("part").value_or(0))
      input += ", part " + std::to_string(part);
    for (const Evidence &function : *functions) {
      ++verdicts[function.verdict];
      if (function.reason)
        open += html("<tr><td>{0}</td><td><code>@{1}</code></td><td><code>{2}</"
                     "code></td><td>{3}</td></tr>\n",
                     badge(function.verdict), function.function, input,
                     clipped(function.reason->text, 300));
    }
    if (object.getString("verdict") != "refuted")
      return llvm::Error::success();
    llvm::Expected<Html> card = describeCheck(check, path);
    if (!card)
      return card.takeError();
    const bool isKnown = object.getBoolean("known").value_or(false);
    cards[isKnown] += html(
        "<section><h2><code>{0}</code>{1}</h2><pre>{2}</pre>\n{3}</section>\n",
        input, isKnown ? " (known)" : "", command, *card);
    return llvm::Error::success();
  }

  llvm::StringMap<uint64_t> verdicts;
  int64_t rejectedParts = 0;
  /// The new refutations, and the known ones.
  std::array<Html, 2> cards;
  Html open, gaps;
};

} // namespace

llvm::Expected<std::string>
fuzz::pageOfSuite(const std::string &folder,
                  llvm::ArrayRef<std::string> records) {
  SuitePage suite;
  for (const std::string &path : records)
    if (llvm::Error error = suite.add(path))
      return error;
  return page("memproof test suite", folder, suite.finish());
}
