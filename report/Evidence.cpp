#include "report/Evidence.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

namespace json = llvm::json;
using llvm::formatv;

namespace memproof::oracle {

static bool fromJSON(const json::Value &value, Note &note, json::Path path) {
  json::ObjectMapper mapper(value, path);
  uint64_t line = 0, column = 0;
  if (!mapper || !mapper.map("message", note.text) ||
      !mapper.mapOptional("file", note.location.file) ||
      !mapper.mapOptional("op", note.location.op) ||
      !mapper.mapOptional("line", line) ||
      !mapper.mapOptional("column", column))
    return false;
  note.location.line = line;
  note.location.column = column;
  return true;
}

static bool fromJSON(const json::Value &value, Moment &moment,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::string side;
  if (!mapper || !mapper.map("side", side) ||
      !mapper.map("event", moment.event) ||
      !mapper.map("races", moment.isRacing) ||
      !mapper.map("starts_work", moment.startsWork) ||
      !mapper.map("lands_at", moment.landsAt) ||
      !mapper.map("skipped", moment.skipped))
    return false;
  const auto *found = llvm::find(kSideNames, side);
  if (found == kSideNames.end()) {
    path.field("side").report("expected first, second or both");
    return false;
  }
  moment.side = Moment::Side(found - kSideNames.begin());
  return true;
}

} // namespace memproof::oracle

namespace memproof::fuzz {

Cell Cell::ofFloat(double number) {
  if (const auto whole = json::Value(number).getAsInteger())
    return {std::to_string(*whole)};
  Cell cell;
  llvm::raw_string_ostream(cell.text) << llvm::format("%.9g", number);
  return cell;
}

static bool fromJSON(const json::Value &value, Cell &cell, json::Path path) {
  if (value.getAsNull())
    cell.text = "poison";
  else if (const auto integer = value.getAsInteger())
    cell.text = std::to_string(*integer);
  else if (const auto number = value.getAsNumber())
    cell = Cell::ofFloat(*number);
  else
    return fromJSON(value, cell.text, path);
  return true;
}

static bool fromJSON(const json::Value &value, ArgumentValue &argument,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("name", argument.name) ||
      !mapper.map("type", argument.type) ||
      !mapper.map("value", argument.value) ||
      !mapper.mapOptional("bits", argument.bits) ||
      !mapper.mapOptional("cell_bits", argument.cellBits) ||
      !mapper.map("position", argument.position) ||
      !mapper.mapOptional("element_bytes", argument.elementBytes) ||
      !mapper.mapOptional("offset", argument.offset) ||
      !mapper.mapOptional("sizes", argument.sizes) ||
      !mapper.mapOptional("strides", argument.strides) ||
      !mapper.mapOptional("cells", argument.cells) ||
      !mapper.mapOptional("source_cells", argument.sourceCells) ||
      !mapper.mapOptional("target_cells", argument.targetCells))
    return false;
  if (argument.sizes.size() == argument.strides.size() &&
      argument.elementBytes >= 1 && argument.elementBytes <= 8)
    return true;
  path.report("expected a stride for each size, and 1 to 8 bytes an element");
  return false;
}

static bool fromJSON(const json::Value &value, Evidence::Difference &difference,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("place", difference.place) &&
         mapper.map("source", difference.source) &&
         mapper.map("target", difference.target);
}

static bool fromJSON(const json::Value &value, Evidence::Overlap &overlap,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("first", overlap.first) &&
         mapper.map("second", overlap.second) &&
         mapper.map("distance_bytes", overlap.distanceBytes);
}

static bool fromJSON(const json::Value &value, Evidence::Racer &racer,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("thread", racer.thread) &&
         mapper.map("access", racer.access);
}

static bool readCounterexample(const json::Value &value, Evidence &evidence,
                               json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::optional<std::string> hex;
  if (!mapper || !mapper.map("notes", evidence.notes) ||
      !mapper.mapOptional("arguments", evidence.arguments) ||
      !mapper.mapOptional("overlaps", evidence.overlaps) ||
      !mapper.map("memory", hex) ||
      !mapper.map("difference", evidence.difference) ||
      !mapper.mapOptional("fault", evidence.fault) ||
      !mapper.mapOptional("race", evidence.race) ||
      !mapper.mapOptional("timeline", evidence.timeline))
    return false;
  if (hex && !llvm::tryGetFromHex(*hex, evidence.memory.emplace())) {
    path.field("memory").report("expected hexadecimal digits");
    return false;
  }
  if (evidence.race.empty() || evidence.race.size() == 2)
    return true;
  path.field("race").report("expected two accesses");
  return false;
}

static bool fromJSON(const json::Value &value, Evidence &evidence,
                     json::Path path) {
  json::ObjectMapper mapper(value, path);
  if (!mapper || !mapper.map("name", evidence.function) ||
      !mapper.map("verdict", evidence.verdict) ||
      !mapper.mapOptional("file", evidence.file) ||
      !mapper.mapOptional("kind", evidence.kind) ||
      !mapper.mapOptional("pass", evidence.pass) ||
      !mapper.map("reason", evidence.reason) ||
      !mapper.mapOptional("needs_overlap", evidence.needsOverlap) ||
      !mapper.mapOptional("rests_on_poison", evidence.restsOnPoison))
    return false;
  if (const json::Object *bounds = value.getAsObject()->getObject("bounds"))
    for (const auto &[name, bound] : *bounds)
      if (const auto number = bound.getAsUINT64())
        evidence.bounds[name.str()] = *number;
  const json::Value *example = value.getAsObject()->get("counterexample");
  return !example ||
         readCounterexample(*example, evidence, path.field("counterexample"));
}

llvm::Expected<std::vector<Evidence>> readEvidence(const json::Value &holder,
                                                   llvm::StringRef name) {
  json::Path::Root root("the results");
  json::ObjectMapper mapper(holder, root);
  std::vector<Evidence> functions;
  if (!mapper || !mapper.map("functions", functions))
    return llvm::createFileError(name, root.getError());
  return functions;
}

std::vector<int64_t> ArgumentValue::indicesOf(size_t cell) const {
  std::vector<int64_t> indices(sizes.size());
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (sizes[dim] <= 0)
      break;
    indices[dim] = cell % sizes[dim];
    cell /= sizes[dim];
  }
  return indices;
}

int64_t ArgumentValue::positionOf(size_t cell) const {
  // Unsigned, as a stored file may hold anything.
  uint64_t elements = offset;
  for (auto [index, stride] : llvm::zip(indicesOf(cell), strides))
    elements += static_cast<uint64_t>(index) * stride;
  return static_cast<int64_t>(position.value_or(0) + (elements * elementBytes));
}

std::string ArgumentValue::describe() const {
  constexpr size_t kShown = 16;
  if (value)
    return value->text;
  std::string text = formatv(
      "[{0}{1}]",
      llvm::join(llvm::map_range(llvm::ArrayRef(cells).take_front(kShown),
                                 [](const Cell &cell) { return cell.text; }),
                 ", "),
      cells.size() > kShown ? ", ..." : "");
  if (llvm::StringRef(type).contains('?'))
    text += formatv(", sizes [{0}], strides [{1}], offset {2}",
                    llvm::iterator_range(sizes), llvm::iterator_range(strides),
                    offset);
  return text;
}

std::string Evidence::Overlap::describe() const {
  if (distanceBytes == 0)
    return second + " starts where " + first + " does";
  const uint64_t bytes = llvm::AbsoluteValue(distanceBytes);
  return formatv("{0} starts {1} byte{2} {3} {4}", second, bytes,
                 bytes == 1 ? "" : "s", distanceBytes > 0 ? "after" : "before",
                 first);
}

llvm::StringRef describeKind(llvm::StringRef kind) {
  return llvm::StringSwitch<llvm::StringRef>(kind)
      .Case("value", "a wrong value")
      .Case("race", "a data race")
      .Case("undefined", "undefined behaviour")
      .Case("divergence", "a divergent barrier")
      .Case("leak", "a new leak")
      .Case("order", "a lost ordering")
      .Case("crash", "a crash")
      .Case("hang", "a hang")
      .Case("invalid", "invalid IR")
      .Default(kind);
}

} // namespace memproof::fuzz
