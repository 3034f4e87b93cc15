#include "report/Cards.h"

#include "pipeline/checking/CheckResult.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;

std::vector<Listing> fuzz::listingsOf(llvm::ArrayRef<SourceFile> sources) {
  if (sources.empty())
    return {};
  const SourceFile &first = sources.front(), &last = sources.back();
  if (first.name != last.name)
    return {{"before", first}, {"after", last}};
  for (auto [index, line] :
       llvm::enumerate(llvm::to_vector(llvm::split(first.text, '\n'))))
    if (const unsigned number = index + 1; line.trim() == kSplitMarker)
      return {{"before", first, 1, number}, {"after", first, number + 1}};
  return {{"kernel", first}};
}

/// The pictures that need the target as IR.
static Html drawOrder(const Evidence &evidence, const Listing &target) {
  if (evidence.kind != "race" && evidence.kind != "order")
    return {};
  // The lines keep their numbers.
  SourceFile text{target.file.name, ""};
  for (auto [index, line] :
       llvm::enumerate(llvm::to_vector(llvm::split(target.file.text, '\n'))))
    text.text += (index + 1 >= target.first ? line.str() : "") + "\n";
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<OwningModule> module = parseModule(text, *context);
  if (!module)
    return html(
        "<p class='faint'>The threads cannot be drawn:</p><pre>{0}</pre>",
        llvm::toString(module.takeError()));
  std::vector<unsigned> marked;
  for (const oracle::Note &note : evidence.notes)
    if (target.has(note.location) || isUserSource(note.location.file))
      marked.push_back(note.location.line);
  Html pictures = drawRace(evidence);
  module->get().walk([&](mlir::FunctionOpInterface function) {
    if (jsonText(function.getName()) == evidence.function)
      pictures += drawTokens(function, text, marked);
  });
  return pictures;
}

static Html describeInput(const Evidence &evidence) {
  std::string lines;
  for (const ArgumentValue &argument : evidence.arguments)
    lines += argument.name + " : " + argument.type + " = " +
             argument.describe() + "\n";
  for (const Evidence::Overlap &overlap : evidence.overlaps)
    lines += overlap.describe() + "\n";
  return lines.empty() ? Html()
                       : html("<h3>The input</h3><pre>{0}</pre>\n", lines);
}

Html fuzz::describeEvidence(const Evidence &evidence,
                            llvm::ArrayRef<Listing> sides) {
  std::vector<oracle::Note> notes = evidence.notes;
  if (evidence.reason)
    notes.push_back(*evidence.reason);
  Html text;
  for (const oracle::Note &note : notes) {
    const oracle::Location &at = note.location;
    const bool isListed =
        llvm::any_of(sides, [&](const Listing &side) { return side.has(at); });
    const std::string where =
        isListed || at.line == 0
            ? ""
            : llvm::formatv(" ({0}:{1})", at.file, at.line).str();
    if (&note == notes.data())
      text += html("<p class='lead'>{0}{1}</p>\n", note.text, where);
    else if (!isListed)
      text += html("<p>{0}{1}</p>\n", note.text, where);
    if (const std::optional<SourceFile> own = readUserSource(at.file))
      text += html("<pre>{0}</pre>\n", clipped(own->line(at.line), 2000));
  }
  if (evidence.needsOverlap)
    text += html("<p>It takes overlapping arguments: the transformation is "
                 "right for distinct ones.</p>\n");
  if (evidence.restsOnPoison)
    text +=
        html("<p>It rests on poison alone: no defined value differs.</p>\n");
  text += drawListings(sides, notes);
  text += drawBuffers(evidence);
  if (!sides.empty())
    text += drawOrder(evidence, sides.back());
  return text += describeInput(evidence);
}
