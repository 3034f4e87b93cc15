#include "oracle/check/Report.h"

#include "support/Terminal.h"

#include "oracle/check/Describe.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

#include <cmath>

using namespace memproof;
using namespace memproof::oracle;
namespace json = llvm::json;

static llvm::StringRef lineAt(const Location &at,
                              llvm::ArrayRef<SourceFile> files) {
  const auto *file = llvm::find_if(files, [&](const SourceFile &candidate) {
    return candidate.name == at.file;
  });
  return file == files.end() ? "" : file->line(at.line);
}

void oracle::printNote(llvm::raw_ostream &out, const Note &note, bool isError,
                       llvm::ArrayRef<SourceFile> files) {
  Location at = note.location;
  const std::string line = printable(lineAt(at, files)),
                    text = printable(note.text);
  at.file = printable(at.file);
  const auto kind =
      isError ? llvm::SourceMgr::DK_Error : llvm::SourceMgr::DK_Note;
  if (line.empty()) {
    llvm::SMDiagnostic(at.line == 0 ? ""
                                    : at.file + ":" + std::to_string(at.line) +
                                          ":" + std::to_string(at.column),
                       kind, text)
        .print(nullptr, out);
    return;
  }
  const llvm::SourceMgr unused;
  llvm::SMDiagnostic(unused, {}, at.file, static_cast<int>(at.line),
                     static_cast<int>(at.column) - 1, kind, text, line, {})
      .print(nullptr, out);
}

static std::string describeBounds(const Bounds &bounds) {
  std::vector<std::string> parts;
  auto add = [&](std::optional<uint64_t> bound, const char *before,
                 const char *after) {
    if (bound)
      parts.push_back(before + std::to_string(*bound) + after);
  };
  add(bounds.trips, "trip counts up to ", "");
  add(bounds.size, "dynamic sizes up to ", "");
  add(bounds.stride, "their strides up to ", "");
  add(bounds.index, "index arguments within ", " of 0");
  add(bounds.schedules, "the first ", " schedules");
  for (const std::string &omission : bounds.omissions)
    parts.push_back("except " + omission);
  return llvm::join(parts, ", ") +
         (bounds.tested
              ? "; tests ran up to " + std::to_string(*bounds.tested) + " trips"
              : "");
}

static void printCounterexample(llvm::raw_ostream &out,
                                const Counterexample &example,
                                llvm::ArrayRef<SourceFile> files) {
  for (auto [index, note] : llvm::enumerate(example.notes))
    printNote(out, note, index == 0, files);
  if (!example.input.empty())
    out << "on this input:\n";
  for (const std::string &line : example.input)
    out << "  " << printable(line) << "\n";
  auto remark = [&](bool applies, const char *text) {
    if (applies)
      printNote(out, {{}, text}, /*isError=*/false, files);
  };
  remark(example.needsOverlap,
         "this needs overlapping arguments: it is right for distinct ones "
         "(--alias=none)");
  remark(example.needsSelfOverlap,
         "this needs an argument that overlaps itself");
  remark(example.needsOddLayout,
         "this needs a stride that is zero or negative, or a negative offset");
  remark(example.needsHugeScalar, "this needs a scalar beyond 2^31");
  remark(example.isOverlapUndecided,
         "whether it also fails without the overlap could not be decided");
  remark(example.restsOnPoison,
         "this rests on poison alone: no defined value differs");
  remark(example.restsOnReassociation,
         "only the rounding differs: --fp=reassoc accepts this");
}

static void printTokens(llvm::raw_ostream &out, const FunctionReport &report,
                        llvm::ArrayRef<SourceFile> files) {
  constexpr size_t kShownEdges = 8;
  if (report.chain)
    out << "longest chain of accesses: " << *report.chain
        << "; with thread-tokens: "
        << (report.threadedChain ? std::to_string(*report.threadedChain)
                                 : "none, as it leaves this function alone")
        << "\n";
  const llvm::ArrayRef<Note> edges = report.spareEdges;
  for (const Note &edge : edges.take_front(kShownEdges))
    printNote(out, edge, /*isError=*/false, files);
  if (edges.size() > kShownEdges)
    printNote(out,
              {{},
               "so do " + std::to_string(edges.size() - kShownEdges) +
                   " more, which --json lists"},
              /*isError=*/false, files);
}

void oracle::printReport(llvm::raw_ostream &out, const FunctionReport &report,
                         llvm::ArrayRef<SourceFile> files) {
  auto color = holds(report.verdict) ? llvm::raw_ostream::GREEN
                                     : llvm::raw_ostream::YELLOW;
  if (report.verdict == Verdict::Refuted)
    color = llvm::raw_ostream::RED;
  out << "@" << printable(report.name)
      << (report.file.empty() ? "" : " in " + printable(report.file)) << ": ";
  llvm::WithColor(out, color, /*Bold=*/true) << toString(report.verdict);
  if (report.counterexample)
    out << " (" << toString(report.counterexample->kind) << ")";
  else if (!report.bounds.empty())
    out << " (" << describeBounds(report.bounds) << ")";
  if (report.pass && !holds(report.verdict))
    out << " at " << printable(*report.pass);
  out << "\n";

  if (report.counterexample)
    printCounterexample(out, *report.counterexample, files);
  if (report.reason)
    printNote(out, *report.reason, /*isError=*/false, files);
  printTokens(out, report, files);
  for (const std::string &paired : report.pairing)
    printNote(out, {{}, paired}, /*isError=*/false, files);
  for (const std::string &assumed : report.assumes)
    printNote(out, {{}, "this assumes that " + assumed}, /*isError=*/false,
              files);
  if (const std::optional<Note> &obstacle = report.obstacle)
    printNote(out,
              {obstacle->location,
               "a proof for all sizes stopped at " + obstacle->text},
              /*isError=*/false, {});
  // Over a pipeline each step adds its own.
  constexpr size_t kShownLoops = 6;
  const llvm::ArrayRef<Location> loops = report.bounds.uncoveredLoops;
  for (const Location &loop : loops.take_front(kShownLoops))
    printNote(
        out,
        {loop,
         "this was not seen to run twice within the bounds (--max-bound)"},
        /*isError=*/false, files);
  if (loops.size() > kShownLoops)
    printNote(out,
              {{},
               "nor were " + std::to_string(loops.size() - kShownLoops) +
                   " more, which --json lists"},
              /*isError=*/false, files);
}

static json::Object locationToJSON(const Location &at) {
  if (at.line == 0)
    return {};
  return json::Object{{"file", jsonText(at.file)},
                      {"line", at.line},
                      {"column", at.column},
                      {"op", jsonText(at.op)}};
}

json::Value oracle::toJSON(const Note &note) {
  json::Object object = locationToJSON(note.location);
  object["message"] = jsonText(note.text);
  return object;
}

static json::Object boundsToJSON(const Bounds &bounds) {
  json::Object object;
  for (const auto &[name, bound] : bounds.named())
    if (bound)
      object[name] = *bound;
  if (!bounds.omissions.empty())
    object["omissions"] = json::Array(bounds.omissions);
  if (!bounds.uncoveredLoops.empty())
    object["uncovered_loops"] = json::Array(
        llvm::map_to_vector(bounds.uncoveredLoops, [](const Location &at) {
          return json::Value(locationToJSON(at));
        }));
  return object;
}

json::Value oracle::valueToJSON(Value<uint64_t> value, ScalarType type) {
  if (value.poison != 0)
    return nullptr;
  if (!type.isFloat())
    return integerOf(value.bits, type);
  const double number = toDouble(type.format, value.bits);
  if (std::isfinite(number))
    return number;
  return formatValue(value, type);
}

json::Array oracle::cellsToJSON(llvm::ArrayRef<Value<uint64_t>> cells,
                                ScalarType type) {
  json::Array values;
  for (const Value<uint64_t> cell : cells)
    values.push_back(valueToJSON(cell, type));
  return values;
}

static json::Value
parameterToJSON(const Counterexample::ParameterValue &parameter) {
  const ScalarType element = parameter.type.element;
  json::Object object{{"name", jsonText(parameter.name)},
                      {"type", jsonText(parameter.type.spelling)}};
  if (parameter.type.kind == ValueType::Kind::Scalar) {
    object["value"] = valueToJSON(parameter.cells[0], element);
    object["bits"] = formatBits(parameter.cells[0]);
    return object;
  }
  auto first = [&](llvm::ArrayRef<Value<uint64_t>> cells) {
    return cellsToJSON(
        parameter.memRef ? cells.take_front(kReportedCells) : cells, element);
  };
  object["cells"] = first(parameter.cells);
  const std::optional<Counterexample::MemRef> &memRef = parameter.memRef;
  if (!memRef) {
    object["cell_bits"] =
        json::Array(llvm::map_range(parameter.cells, formatBits));
    return object;
  }
  object["element_bytes"] = element.bytes();
  object["sizes"] = memRef->sizes;
  object["strides"] = memRef->strides;
  object["offset"] = memRef->offset;
  object["position"] = memRef->position;
  if (memRef->sourceCells)
    object["source_cells"] = first(*memRef->sourceCells);
  if (memRef->targetCells)
    object["target_cells"] = first(*memRef->targetCells);
  return object;
}

static json::Value overlapToJSON(const Counterexample::Overlap &overlap) {
  return json::Object{{"first", jsonText(overlap.first)},
                      {"second", jsonText(overlap.second)},
                      {"distance_bytes", overlap.distanceBytes}};
}

static json::Value accessToJSON(const Counterexample::RacingAccess &side) {
  return json::Object{{"thread", jsonText(side.thread)},
                      {"access", side.access}};
}

static json::Value momentToJSON(const Moment &moment) {
  json::Object object{{"side", kSideNames[static_cast<size_t>(moment.side)]},
                      {"event", moment.event},
                      {"races", moment.isRacing},
                      {"starts_work", moment.startsWork},
                      {"skipped", moment.skipped}};
  if (moment.landsAt)
    object["lands_at"] = *moment.landsAt;
  return object;
}

static json::Object counterexampleToJSON(const Counterexample &example) {
  json::Object object{
      {"notes", json::Array(example.notes)},
      {"arguments",
       json::Array(llvm::map_range(example.parameters, parameterToJSON))},
      {"overlaps",
       json::Array(llvm::map_range(example.overlaps, overlapToJSON))}};
  if (example.memory)
    object["memory"] = llvm::toHex(*example.memory);
  if (example.fault)
    object["fault"] = describe(*example.fault);
  if (example.race) {
    object["race"] = json::Array(llvm::map_range(*example.race, accessToJSON));
    object["timeline"] =
        json::Array(llvm::map_range(example.timeline, momentToJSON));
  }
  if (const auto &wrong = example.difference)
    object["difference"] =
        json::Object{{"place", jsonText(wrong->place)},
                     {"source", valueToJSON(wrong->source, wrong->type)},
                     {"target", valueToJSON(wrong->target, wrong->type)}};
  return object;
}

json::Value oracle::toJSON(const FunctionReport &report) {
  json::Object object{{"name", jsonText(report.name)},
                      {"verdict", toString(report.verdict)},
                      {"bounds", boundsToJSON(report.bounds)},
                      {"solver_queries", report.solverQueries}};
  if (report.pass)
    object["pass"] = jsonText(*report.pass);
  if (!report.pairing.empty())
    object["pairing"] = json::Array(report.pairing);
  if (!report.assumes.empty())
    object["assumes"] = json::Array(report.assumes);
  if (report.reason)
    object["reason"] = toJSON(*report.reason);
  if (report.obstacle)
    object["obstacle"] = toJSON(*report.obstacle);
  if (!report.file.empty())
    object["file"] = jsonText(report.file);
  if (report.chain)
    object["tokens"] =
        json::Object{{"chain", *report.chain},
                     {"threaded_chain", report.threadedChain},
                     {"spare_edges", json::Array(report.spareEdges)}};
  if (const auto &example = report.counterexample) {
    object["kind"] = toString(example->kind);
    object["needs_overlap"] = example->needsOverlap;
    object["needs_self_overlap"] = example->needsSelfOverlap;
    object["needs_odd_layout"] = example->needsOddLayout;
    object["needs_huge_scalar"] = example->needsHugeScalar;
    object["rests_on_poison"] = example->restsOnPoison;
    object["rests_on_reassociation"] = example->restsOnReassociation;
    object["rests_on_unbarriered_order"] = example->restsOnUnbarrieredOrder;
    object["counterexample"] = counterexampleToJSON(*example);
  }
  return object;
}
