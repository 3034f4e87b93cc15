// A lane for each of two racing threads. Time runs down, in the order of the
// failing run, and a bar beside a copy shows for how long it is in flight.
#include "report/Pictures.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;
using oracle::Moment;

static constexpr double kGutter = 70, kLane = 340, kGap = 150, kRow = 38,
                        kTop = 34, kBox = 28, kBar = 7;
static constexpr double kWidth = kGutter + (2 * kLane) + kGap + 60;

static double leftOf(Moment::Side side) {
  return kGutter + (side == Moment::Side::Second ? kLane + kGap : 0);
}

static double widthOf(Moment::Side side) {
  return side == Moment::Side::Both ? (2 * kLane) + kGap : kLane;
}

static Html drawMoment(const Moment &moment, double y) {
  const double x = leftOf(moment.side), width = widthOf(moment.side);
  const StringRef label = moment.event.text;
  StringRef style = moment.side == Moment::Side::Both ? "good" : "plain";
  if (moment.isRacing)
    style = "bad";
  Html box = html(
      "<text class='small' x='0' y='{0}'>line {1}</text>"
      "<g class='{2}'><title>{3}</title><rect x='{4}' y='{5}' width='{6}' "
      "height='{7}' rx='6'/><text class='mid' x='{8}' y='{0}'>{9}</text></g>\n",
      y + 18, moment.event.location.line, style, label, x, y, width, kBox,
      x + (width / 2), clipped(label.split(" of the memory").first, 45));
  if (moment.skipped != 0)
    box += html("<text class='small' x='0' y='{0}'>⋯ {1} more</text>",
                y + 18 - kRow, moment.skipped);
  return box;
}

/// `rows` has the height of each moment.
static Html drawFlights(llvm::ArrayRef<Moment> moments,
                        llvm::ArrayRef<double> rows, double bottom) {
  constexpr size_t kMostSideBySide = 7;
  Html bars;
  // For the right of each lane: where each column of bars is free again.
  std::array<llvm::SmallVector<double>, 2> columns;
  for (auto [moment, y] : llvm::zip(moments, rows)) {
    if (!moment.startsWork)
      continue;
    const bool lands = moment.landsAt && *moment.landsAt < rows.size();
    const double end = lands ? rows[*moment.landsAt] + kBox : bottom;
    auto &ends = columns[moment.side != Moment::Side::First];
    const size_t column =
        llvm::find_if(ends, [&](double free) { return free < y; }) -
        ends.begin();
    ends.resize(std::max(ends.size(), column + 1));
    ends[column] = end;
    bars += html("<g class='{0}'><title>{1}</title><rect x='{2}' y='{3}' "
                 "width='4' height='{4}' rx='2'/></g>\n",
                 moment.isRacing ? "bad" : "plain",
                 lands ? "in flight until the wait" : "still in flight",
                 leftOf(moment.side) + widthOf(moment.side) + 4 +
                     (kBar * std::min(column, kMostSideBySide)),
                 y, end - y);
  }
  return bars;
}

Html fuzz::drawRace(const Evidence &evidence) {
  const llvm::ArrayRef<Evidence::Racer> race = evidence.race;
  if (race.size() != 2)
    return {};
  std::vector<Moment> moments = evidence.timeline;
  if (moments.empty())
    for (auto [side, racer] : llvm::enumerate(race))
      moments.push_back({Moment::Side(side), racer.access, /*isRacing=*/true});

  Html boxes, lanes;
  std::vector<double> rows;
  std::array<double, 2> racingAt{};
  double height = kTop;
  for (const Moment &moment : moments) {
    rows.push_back(height + (moment.skipped != 0 ? kRow : 0));
    height = rows.back() + kRow;
    boxes += drawMoment(moment, rows.back());
    if (moment.isRacing)
      racingAt[moment.side == Moment::Side::Second] = rows.back() + (kBox / 2);
  }
  for (auto [side, racer] : llvm::enumerate(race)) {
    StringRef name = racer.thread;
    if (race[0].thread == race[1].thread)
      name = side == 0 ? "one access" : "the other access";
    lanes += html("<text class='mid strong' x='{0}' y='16'>{1}</text>"
                  "<path class='thick' d='M{0} 24V{2}'/>",
                  leftOf(Moment::Side(side)) + (kLane / 2),
                  clipped(name.empty() ? "the main thread" : name, 60), height);
  }
  lanes += boxes;
  lanes += drawFlights(moments, rows, height);
  const double from = kGutter + kLane, middle = from + (kGap / 2);
  lanes += html("<g class='bad'><path class='thick dashed' d='M{0} {1}C{2} {1} "
                "{2} {3} {4} {3}'/>"
                "<text class='mid strong' x='{2}' y='{5}'>unordered</text></g>",
                from, racingAt[0], middle, racingAt[1], from + kGap,
                std::min(racingAt[0], racingAt[1]) - 8);
  return figure("Timeline of the race", kWidth, height, lanes,
                html("The two accesses in the order of the failing run, with "
                     "the barriers, copies and waits of their threads. A bar "
                     "runs beside a copy while it is in flight."));
}
