// Memory as a row of cells. Memrefs that overlap are drawn one under the other,
// so that a byte has one horizontal position.
#include "report/Pictures.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"

#include <set>

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;

static constexpr double kLabelWidth = 190, kRowHeight = 28, kCharacter = 7.3,
                        kMostWidth = 900;

namespace {

class GroupDrawing {
public:
  explicit GroupDrawing(std::vector<const ArgumentValue *> group)
      : group(std::move(group)) {
    for (const ArgumentValue *argument : this->group)
      unit = std::min<double>(unit, argument->elementBytes);
    chooseWindow();
  }

  Html draw() && {
    for (const ArgumentValue *argument : group) {
      drawIndices(*argument);
      drawRow(*argument, argument->cells, "starts as", "");
    }
    const double inputHeight = y;
    for (const ArgumentValue *argument : group)
      if (argument->sourceCells != argument->targetCells) {
        y += 10;
        drawRow(*argument, argument->sourceCells, "should end as", "info");
        drawRow(*argument, argument->targetCells, "ends as", "bad");
      }
    Html bands;
    for (const auto &[position, owners] : ownersOf)
      if (owners > 1 && position >= first && position < end)
        bands += html(
            "<rect class='open band' x='{0}' y='0' width='{1}' height='{2}'/>",
            xOf(position), cellWidth + 0.4, inputHeight + 2);
    const bool sharesBytes = !bands.empty();
    bands += shapes;
    const std::string names = llvm::join(
        llvm::map_range(group, [](auto *argument) { return argument->name; }),
        ", ");
    return figure((group.size() > 1 ? "Overlapping buffers " : "Buffer ") +
                      names,
                  xOf(end) + (8 * cellWidth / unit), y + 4, bands,
                  html("Cells are in address order.{0}{1}",
                       sharesBytes ? " Those on yellow share their bytes." : "",
                       isCut ? " Only a part is shown." : ""));
  }

private:
  template <typename Visit>
  void forEachCell(Visit visit) const {
    for (const ArgumentValue *argument : group)
      for (size_t cell = 0; cell < argument->cells.size(); ++cell)
        visit(*argument, cell, static_cast<double>(argument->positionOf(cell)));
  }

  /// Around the first difference, or else the first shared byte.
  void chooseWindow() {
    constexpr double kNone = std::numeric_limits<double>::infinity();
    double differs = kNone, shared = kNone;
    size_t longest = 0;
    forEachCell([&](const ArgumentValue &argument, size_t cell, double at) {
      for (int64_t byte = 0; byte < argument.elementBytes;
           byte += static_cast<int64_t>(unit))
        if (++ownersOf[at + byte] > 1)
          shared = std::min(shared, at + byte);
      if (argument.differsAt(cell))
        differs = std::min(differs, at);
      for (const auto *row :
           {&argument.cells, &argument.sourceCells, &argument.targetCells})
        if (cell < row->size())
          longest = std::max<size_t>(longest,
                                     std::ceil((*row)[cell].text.size() * unit /
                                               argument.elementBytes));
      longest = std::max(longest, 2 * argument.sizes.size());
    });
    cellWidth = (std::clamp<size_t>(longest, 4, 12) * kCharacter) + 12;
    const double low = ownersOf.begin()->first,
                 high = ownersOf.rbegin()->first + unit;
    const double room = std::floor(kMostWidth / cellWidth) * unit;
    const double focus = differs != kNone  ? differs
                         : shared != kNone ? shared
                                           : low;
    first = std::max(low, std::min(focus - (3 * unit), high - room));
    end = std::min(high, first + room);
    isCut = first > low || end < high;
  }

  double xOf(double position) const {
    return kLabelWidth + ((position - first) / unit * cellWidth);
  }
  double widthOf(const ArgumentValue &argument) const {
    return argument.elementBytes / unit * cellWidth;
  }

  /// Visits one cell for each place, as a memref may overlap itself.
  void forEachShown(const ArgumentValue &argument, size_t count,
                    llvm::function_ref<void(size_t, double)> visit) const {
    std::set<double> done;
    for (size_t cell = 0; cell < count; ++cell)
      if (const double at = argument.positionOf(cell);
          at >= first && at < end && done.insert(at).second)
        visit(cell, xOf(at));
  }

  void drawIndices(const ArgumentValue &argument) {
    y += 15;
    forEachShown(argument, argument.cells.size(), [&](size_t cell, double x) {
      const std::vector<int64_t> indices = argument.indicesOf(cell);
      shapes += html("<text class='small mid' x='{0}' y='{1}'>[{2}]</text>",
                     x + (widthOf(argument) / 2), y - 4,
                     llvm::join(llvm::map_range(indices, llvm::itostr), ","));
    });
  }

  void drawRow(const ArgumentValue &argument, llvm::ArrayRef<Cell> cells,
               StringRef label, StringRef tone) {
    shapes += html("<text class='end' x='{0}' y='{1}'><tspan "
                   "class='strong'>{2}</tspan> {3}</text>",
                   kLabelWidth - 10, y + 16, clipped(argument.name, 10), label);
    const double width = widthOf(argument);
    forEachShown(argument, cells.size(), [&](size_t cell, double x) {
      const bool isMarked = !tone.empty() && argument.differsAt(cell);
      shapes +=
          html("<g class='{0} {1}'><title>{2}</title><rect x='{3}' y='{4}' "
               "width='{5}' "
               "height='24' rx='4'/><text class='mid {1}' x='{6}' "
               "y='{7}'>{8}</text></g>\n",
               isMarked ? tone : "", isMarked ? "strong" : "", cells[cell].text,
               x + 1.5, y, width - 3, x + (width / 2), y + 16,
               clipped(cells[cell].text, (width - 8) / kCharacter));
    });
    y += kRowHeight;
  }

  std::vector<const ArgumentValue *> group;
  /// In bytes: the smallest element, and the part that is shown.
  double unit = 8, first = 0, end = 0;
  /// For each unit: how many cells it is in.
  std::map<double, unsigned> ownersOf;
  bool isCut = false;
  double cellWidth = 0, y = 0;
  Html shapes;
};

} // namespace

Html fuzz::drawBuffers(const Evidence &evidence) {
  llvm::EquivalenceClasses<StringRef> overlapping;
  for (const Evidence::Overlap &overlap : evidence.overlaps)
    overlapping.unionSets(overlap.first, overlap.second);
  llvm::MapVector<StringRef, std::vector<const ArgumentValue *>> groups;
  for (const ArgumentValue &argument : evidence.arguments)
    if (argument.position && !argument.cells.empty())
      groups[overlapping.getOrInsertLeaderValue(argument.name)].push_back(
          &argument);
  Html drawings;
  for (const auto &group : llvm::make_second_range(groups))
    if (group.size() > 1 || group[0]->sourceCells != group[0]->targetCells)
      drawings += GroupDrawing(group).draw();
  return drawings;
}
