#include "tools/memproof/Results.h"

#include "support/Files.h"
#include "support/Terminal.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace memproof;
using namespace memproof::tool;
namespace json = llvm::json;

using Status = CaseResult::Status;

size_t tool::countOf(llvm::ArrayRef<CaseResult> results, Status status) {
  return llvm::count_if(results, [&](const CaseResult &result) {
    return result.status == status;
  });
}

static llvm::StringRef nameOf(Status status) {
  if (status == Status::Passed)
    return "pass";
  if (status == Status::Unfinished)
    return "open";
  return status == Status::Failed ? "fail" : "error";
}

ResultTable::ResultTable(llvm::raw_ostream &out, llvm::ArrayRef<CaseResult> all)
    : out(out) {
  for (const CaseResult &result : all)
    nameWidth = std::max(nameWidth, result.name().size());
  out << "result  seconds  " << llvm::left_justify("case", nameWidth)
      << "  verdict\n";
}

void ResultTable::printRow(const CaseResult &result) {
  const bool passed = result.status == Status::Passed;
  llvm::WithColor(out,
                  passed ? llvm::raw_ostream::GREEN : llvm::raw_ostream::RED,
                  /*Bold=*/!passed)
      << llvm::left_justify(nameOf(result.status), 6);
  out << llvm::formatv("  {0,7:F2}  ", result.elapsed.count())
      << llvm::left_justify(printable(result.name()), nameWidth) << "  "
      << printable(result.got);
  if (result.status == Status::Failed)
    out << "; expected " << result.expected;
  out << "\n";
  out.flush();
}

void ResultTable::finish(llvm::ArrayRef<CaseResult> all, Seconds elapsed) {
  for (const CaseResult &result : all) {
    if (result.status == Status::Passed || result.status == Status::Unfinished)
      continue;
    out << "\n";
    if (result.status == Status::Failed)
      out << result.path << ":" << result.line << ": expected "
          << result.expected << ", got " << result.got << "\n";
    out << printable(llvm::StringRef(result.details).rtrim()) << "\n";
  }
  out << llvm::formatv(
      "\n{0} as expected, {1} not, {2} unreadable ({3:F1} s)\n",
      countOf(all, Status::Passed), countOf(all, Status::Failed),
      countOf(all, Status::Unreadable), elapsed.count());
  if (const size_t count = countOf(all, Status::Unfinished))
    out << count << " left open, as " << kOutOfTime << "\n";
}

json::Object tool::toJSON(llvm::ArrayRef<CaseResult> results, Seconds elapsed) {
  json::Array cases;
  for (const CaseResult &result : results) {
    json::Object object{{"file", jsonText(result.path)},
                        {"line", result.line},
                        {"options", jsonText(result.options)},
                        {"result", nameOf(result.status)},
                        {"expected", jsonText(result.expected)},
                        {"got", jsonText(result.got)},
                        {"seconds", result.elapsed.count()}};
    if (result.report.getAsNull())
      object["error"] = jsonText(result.details);
    else
      object["check"] = result.report;
    cases.push_back(std::move(object));
  }
  return json::Object{{"seconds", elapsed.count()},
                      {"passed", countOf(results, Status::Passed)},
                      {"failed", countOf(results, Status::Failed)},
                      {"errors", countOf(results, Status::Unreadable)},
                      {"open", countOf(results, Status::Unfinished)},
                      {"cases", std::move(cases)}};
}

/// XML cannot hold most control characters, even as references.
static std::string escapeXml(llvm::StringRef text) {
  std::string valid = validUTF8(text);
  for (char &c : valid)
    if (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t')
      c = '?';
  for (const char *nonCharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (size_t at = 0; (at = valid.find(nonCharacter, at)) != valid.npos;)
      valid.replace(at, 3, "?");
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(valid, out);
  return escaped;
}

std::string tool::toJUnit(llvm::ArrayRef<CaseResult> results, Seconds elapsed) {
  std::string xml;
  llvm::raw_string_ostream out(xml);
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << llvm::formatv(R"(<testsuite name="memproof" tests="{0}" )"
                       R"(failures="{1}" errors="{2}" time="{3:F3}">)",
                       results.size(), countOf(results, Status::Failed),
                       countOf(results, Status::Unreadable) +
                           countOf(results, Status::Unfinished),
                       elapsed.count())
      << "\n";
  for (const CaseResult &result : results) {
    const llvm::StringRef folder = llvm::sys::path::parent_path(result.path);
    const std::string name = result.name();
    out << llvm::formatv(
        R"(  <testcase classname="{0}" name="{1}" file="{2}" time="{3:F3}")",
        escapeXml(folder.empty() ? "." : folder),
        escapeXml(llvm::StringRef(name).drop_front(folder.size()).ltrim('/')),
        escapeXml(result.path), result.elapsed.count());
    if (result.status == Status::Passed) {
      out << "/>\n";
      continue;
    }
    const bool isFailure = result.status == Status::Failed;
    out << llvm::formatv(
        ">\n    <{0} message=\"{1}\">{2}</{0}>\n  </testcase>\n",
        isFailure ? "failure" : "error",
        escapeXml(isFailure
                      ? "expected " + result.expected + ", got " + result.got
                      : result.got),
        escapeXml(result.details));
  }
  out << "</testsuite>\n</testsuites>\n";
  return xml;
}
