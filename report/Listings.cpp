// Two texts side by side, with the lines that they share on one row.
#include "report/Pictures.h"

#include "oracle/import/Import.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;

namespace {

struct Line {
  unsigned number;
  StringRef text;
  /// What is left without indentation and the names of values, which passes
  /// renumber.
  std::string key;
};

/// Null where a side has no line.
using Row = std::array<const Line *, 2>;

} // namespace

static bool isNameCharacter(char c) {
  return llvm::isAlnum(c) || StringRef("_$.-#").contains(c);
}

static std::vector<Line> linesOf(const Listing &listing) {
  std::vector<Line> lines;
  unsigned number = 0;
  for (const StringRef text : llvm::split(listing.file.text, '\n')) {
    StringRef rest = text.trim();
    ++number;
    if (number < listing.first || number > listing.last || rest.empty() ||
        rest.starts_with("//"))
      continue;
    Line &line = lines.emplace_back(Line{number, text.rtrim(), ""});
    while (!rest.empty()) {
      const auto [plain, named] = rest.split('%');
      line.key += plain;
      rest = named.drop_while(isNameCharacter);
    }
  }
  return lines;
}

/// By a longest common subsequence; line by line if that would take too long.
static std::vector<Row> align(llvm::ArrayRef<Line> left,
                              llvm::ArrayRef<Line> right) {
  constexpr size_t kMostPairs = 1 << 24;
  const size_t width = right.size() + 1, pairs = (left.size() + 1) * width;
  std::vector<uint32_t> common(pairs <= kMostPairs ? pairs : 0);
  auto shared = [&](size_t i, size_t j) {
    return common.empty() ? 0 : common[(i * width) + j];
  };
  // A line that opens a region counts for more: what moves is an op, not its
  // loop.
  auto worth = [&](size_t i, size_t j) -> uint32_t {
    if (left[i].key != right[j].key)
      return 0;
    return left[i].text.ends_with("{") ? 3 : 1;
  };
  for (size_t i = common.empty() ? 0 : left.size(); i-- > 0;)
    for (size_t j = right.size(); j-- > 0;)
      common[(i * width) + j] = std::max({shared(i + 1, j), shared(i, j + 1),
                                          shared(i + 1, j + 1) + worth(i, j)});
  std::vector<Row> rows;
  for (size_t i = 0, j = 0; i < left.size() || j < right.size();) {
    if (i < left.size() && j < right.size() &&
        (common.empty() || shared(i + 1, j + 1) + worth(i, j) == shared(i, j)))
      rows.push_back({&left[i++], &right[j++]});
    else if (j == right.size() ||
             (i < left.size() && shared(i + 1, j) == shared(i, j)))
      rows.push_back({&left[i++], nullptr});
    else
      rows.push_back({nullptr, &right[j++]});
  }
  return rows;
}

Html fuzz::drawListings(llvm::ArrayRef<Listing> sides,
                        llvm::ArrayRef<oracle::Note> notes) {
  if (sides.empty())
    return {};
  const bool isPair = sides.size() == 2;
  const std::vector<Line> left = linesOf(sides.front()),
                          right = isPair ? linesOf(sides.back())
                                         : std::vector<Line>();
  const std::vector<Row> rows = align(left, right);
  auto isChanged = [&](const Row &row) {
    return isPair && (!row[0] || !row[1] || row[0]->key != row[1]->key);
  };
  auto remarksOn = [&](const Listing &side, const Line *line) {
    Html remarks;
    for (const oracle::Note &note : notes)
      if (line && side.has(note.location) && note.location.line == line->number)
        remarks += html("<small>↑ {0}</small>", note.text);
    return remarks;
  };

  // A long text is folded away from what has changed or is marked.
  constexpr size_t kContext = 6, kShort = 80;
  std::vector<bool> isShown(rows.size(), rows.size() <= kShort || !isPair);
  for (auto [at, row] : llvm::enumerate(rows))
    if (isChanged(row) || !remarksOn(sides.front(), row[0]).empty() ||
        !remarksOn(sides.back(), row[1]).empty())
      std::fill(isShown.begin() + (at - std::min(at, kContext)),
                isShown.begin() + std::min(at + kContext + 1, rows.size()),
                true);

  Html columns, heads, body;
  for (const Listing &side : sides) {
    columns += html("<col><col>");
    heads += html("<th colspan='2'><b>{0}</b> · {1}</th>", side.title,
                  side.file.name);
  }
  for (size_t at = 0; at < rows.size(); ++at) {
    if (!isShown[at]) {
      const size_t count =
          std::find(isShown.begin() + at, isShown.end(), true) -
          (isShown.begin() + at);
      body += html(
          "<tr><td class='gap' colspan='4'>⋯ {0} unchanged lines</td></tr>\n",
          count);
      at += count - 1;
      continue;
    }
    Html cells;
    for (auto [side, line] : llvm::zip(sides, rows[at])) {
      const Html remarks = remarksOn(side, line);
      StringRef style = !line ? "gap" : isChanged(rows[at]) ? "changed" : "";
      if (!remarks.empty())
        style = &side == &sides.back() ? "marked bad" : "marked info";
      cells += html("<td class='n {0}'>{1}</td><td class='{0}'>{2}{3}</td>",
                    style, line ? std::to_string(line->number) : "",
                    line ? clipped(line->text, 2000) : "", remarks);
    }
    body += html("<tr>{0}</tr>\n", cells);
  }
  return html(
      "<table class='code'><colgroup>{0}</colgroup><tr>{1}</tr>\n{2}</table>\n",
      columns, heads, body);
}

unsigned fuzz::lineOf(mlir::Location location) {
  const auto place = location->findInstanceOf<mlir::FileLineColLoc>();
  return place ? place.getLine() : 0;
}

std::string fuzz::nameIn(const SourceFile &text, mlir::Value value) {
  if (const auto argument = mlir::dyn_cast<mlir::BlockArgument>(value))
    return oracle::nameOf(argument, &text);
  const unsigned line = lineOf(value.getLoc());
  // The line is one of the Python that the text was made from.
  if (const auto place = mlir::dyn_cast<mlir::FileLineColLoc>(value.getLoc());
      place && place.getFilename() != text.name) {
    auto view = value.getDefiningOp<mlir::ViewLikeOpInterface>();
    return view ? nameIn(text, view.getViewSource())
                : "line " + std::to_string(line);
  }
  StringRef start = text.line(line).ltrim();
  return start.consume_front("%")
             ? "%" + start.take_while(isNameCharacter).str()
             : "line " + std::to_string(line);
}

Html fuzz::remarksOf(mlir::MLIRContext &context,
                     llvm::function_ref<void()> run) {
  Html remarks;
  const mlir::ScopedDiagnosticHandler handler(
      &context, [&](mlir::Diagnostic &remark) {
        remarks += html("<p class='faint'>Line {0}: {1}</p>\n",
                        lineOf(remark.getLocation()), remark.str());
        return mlir::success();
      });
  run();
  return remarks;
}
