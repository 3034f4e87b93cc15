// A lane for each of two racing threads. Time runs down, through the accesses
// and barriers of the region that both run.
#include "report/Pictures.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;
using mlir::Operation;

static constexpr double kGutter = 70, kLane = 340, kGap = 150, kRow = 38,
                        kTop = 34;

static Operation *findOp(mlir::ModuleOp module, const oracle::Location &at) {
  Operation *found = nullptr;
  module.walk([&](Operation *op) {
    const auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
    if (place && place.getLine() == at.line && place.getColumn() == at.column &&
        op->getName().getStringRef() == at.op)
      found = op;
  });
  return found;
}

static bool isBarrier(Operation *op) {
  return op->getName().getStringRef() == "gpu.barrier";
}

/// The outermost parallel op around `op` and `other`, or else the function.
static Operation *regionRunBy(Operation *op, Operation *other) {
  Operation *region = nullptr;
  for (; op; op = op->getParentOp()) {
    const StringRef name = op->getName().getStringRef();
    const bool isParallel = name == "gpu.launch" || name == "scf.forall" ||
                            name.ends_with(".parallel");
    if (op->isAncestor(other) &&
        (isParallel || (!region && (mlir::isa<mlir::FunctionOpInterface>(op) ||
                                    !op->getParentOp()))))
      region = op;
  }
  return region;
}

/// The events of `region` in text order; of many, those near the racing ones.
/// Null stands for some that are left out.
static std::vector<Operation *> eventsIn(Operation *region,
                                         llvm::ArrayRef<Operation *> racing) {
  constexpr size_t kContext = 3;
  std::vector<Operation *> all, shown;
  region->walk([&](Operation *op) {
    if (llvm::is_contained(racing, op) || isBarrier(op) ||
        (op->getNumRegions() == 0 &&
         (mlir::hasEffect<mlir::MemoryEffects::Read>(op) ||
          mlir::hasEffect<mlir::MemoryEffects::Write>(op))))
      all.push_back(op);
  });
  for (auto [at, op] : llvm::enumerate(all)) {
    const size_t before = std::min(at, kContext);
    const auto near = llvm::ArrayRef(all)
                          .drop_front(at - before)
                          .take_front(before + kContext + 1);
    if (std::ranges::find_first_of(near, racing) != near.end())
      shown.push_back(op);
    else if (shown.empty() || shown.back())
      shown.push_back(nullptr);
  }
  return shown;
}

Html fuzz::drawRace(mlir::ModuleOp target,
                    llvm::ArrayRef<Evidence::Racer> race) {
  const auto racing =
      llvm::map_to_vector(race, [&](const Evidence::Racer &racer) {
        return findOp(target, racer.access.location);
      });
  if (racing.size() != 2 || llvm::is_contained(racing, nullptr))
    return {};
  const std::vector<Operation *> events =
      eventsIn(regionRunBy(racing[0], racing[1]), racing);
  const bool isOneThread = race[0].thread == race[1].thread;
  const double width = kGutter + (2 * kLane) + kGap + 2,
               height = kTop + (kRow * events.size());
  auto left = [](size_t lane) { return kGutter + (lane * (kLane + kGap)); };

  Html lanes, boxes;
  std::array<double, 2> racingAt{};
  for (auto [lane, racer] : llvm::enumerate(race)) {
    const double middle = left(lane) + (kLane / 2);
    StringRef name = racer.thread;
    if (isOneThread)
      name = lane == 0 ? "one access" : "the other access";
    lanes += html("<text class='mid strong' x='{0}' y='16'>{1}</text>"
                  "<path class='thick' d='M{0} 24V{2}'/>",
                  middle, clipped(name.empty() ? "the main thread" : name, 60),
                  height);
    for (auto [row, op] : llvm::enumerate(events)) {
      const double y = kTop + (kRow * row);
      const bool isRacing = op == racing[lane];
      if (isRacing)
        racingAt[lane] = y + 14;
      else if (!op || isBarrier(op) || (isOneThread && lane == 1))
        continue;
      const std::string label =
          isRacing ? racer.access.text : op->getName().getStringRef().str();
      boxes += html(
          "<g class='{0}'><title>{1}</title><rect x='{2}' y='{3}' width='{4}' "
          "height='28' rx='6'/><text class='mid' x='{5}' "
          "y='{6}'>{7}</text></g>\n",
          isRacing ? "bad" : "plain", label, left(lane), y, kLane, middle,
          y + 18, clipped(StringRef(label).split(" of the memory").first, 45));
    }
  }
  for (auto [row, op] : llvm::enumerate(events)) {
    const double y = kTop + (kRow * row);
    boxes += html("<text class='small' x='0' y='{0}'>{1}</text>", y + 18,
                  op ? "line " + std::to_string(lineOf(op->getLoc())) : "⋯");
    if (op && isBarrier(op))
      boxes += html("<g class='good'><rect x='{0}' y='{1}' width='{2}' "
                    "height='18' rx='3'/>"
                    "<text class='mid' x='{3}' y='{4}'>gpu.barrier</text></g>",
                    kGutter, y + 5, width - kGutter - 2, (width + kGutter) / 2,
                    y + 18);
  }
  const double from = left(0) + kLane, middle = from + (kGap / 2);
  lanes += html("<g class='bad'><path class='thick dashed' d='M{0} {1}C{2} {1} "
                "{2} {3} {4} {3}'/>"
                "<text class='mid strong' x='{2}' y='{5}'>unordered</text></g>",
                from, racingAt[0], middle, racingAt[1], left(1),
                std::min(racingAt[0], racingAt[1]) - 8);
  lanes += boxes;
  return figure(
      "Timeline of the race", width, height, lanes,
      html("The transformed kernel's accesses and barriers in program order. A "
           "loop is "
           "drawn once, and a thread may skip what is under a branch."));
}
