// The pictures with axes: arena plans, and a campaign's progress.
#include "report/Pictures.h"

#include "passes/arena/MergeAllocs.h"

#include <set>

using namespace memproof;
using namespace memproof::fuzz;
using llvm::StringRef;
namespace json = llvm::json;

namespace {

/// Both axes start at 0, at the lower left.
struct Plot {
  static constexpr double kLeft = 74, kTop = 10, kHeight = 200, kBelow = 24;
  double width, right, top;

  double x(double value) const { return kLeft + (value / right * width); }
  double y(double value) const {
    return kTop + (kHeight * (1 - (value / top)));
  }

  Html level(double value) const {
    return html("<path d='M{0} {1}h{2}'/><text class='small end' x='{3}' "
                "y='{4}'>{5}</text>",
                kLeft, y(value), width, kLeft - 6, y(value) + 4,
                grouped(value));
  }
  Html tick(double value, StringRef label) const {
    return html("<text class='small mid' x='{0}' y='{1}'>{2}</text>", x(value),
                kTop + kHeight + 16, label);
  }
  Html framed(StringRef title, const Html &shapes, const Html &caption) const {
    return figure(title, kLeft + width + 30, kTop + kHeight + kBelow, shapes,
                  caption);
  }
};

} // namespace

/// 1, 2 or 5 times a power of ten, of which about four reach `most`.
static double roundStep(double most, double least) {
  const double rough = std::max(most / 5, least);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {1, 2, 5})
    if (factor * power >= rough)
      return factor * power;
  return 10 * power;
}

static Html drawPlan(llvm::ArrayRef<Buffer> buffers, const ArenaPlan &plan,
                     llvm::ArrayRef<unsigned> lineAt, const SourceFile &text) {
  Interval all = buffers.front().lifetime;
  uint64_t apart = 0;
  for (const Buffer &buffer : buffers) {
    all = all.hull(buffer.lifetime);
    apart += buffer.bytes;
  }
  const Plot plot{760, all.last - all.first + 1.0,
                  std::max<double>(plan.bytes, 1)};
  Html shapes = plot.level(plan.bytes);
  double labelled = plot.y(plan.bytes);
  const std::set<uint64_t> offsets(plan.offsets.begin(), plan.offsets.end());
  for (const uint64_t offset : llvm::reverse(offsets))
    if (plot.y(offset) - labelled >= 12) {
      shapes += plot.level(offset);
      labelled = plot.y(offset);
    }
  const unsigned step = std::ceil(plot.right / 20);
  for (unsigned at = all.first; at <= all.last && at < lineAt.size();
       at += step)
    shapes += plot.tick(at - all.first + 0.5, std::to_string(lineAt[at]));
  for (auto [number, buffer, offset] : llvm::enumerate(buffers, plan.offsets)) {
    const double left = plot.x(buffer.lifetime.first - all.first),
                 width = plot.x(buffer.lifetime.last + 1 - all.first) - left,
                 top = plot.y(offset + buffer.bytes),
                 height = plot.y(offset) - top;
    const std::string label = llvm::formatv(
        "{0}: {1} B", nameIn(text, buffer.memref), grouped(buffer.bytes));
    const bool isUpright = height > width && width < 7.5 * label.size();
    const double along = isUpright ? height : width,
                 across = isUpright ? width : height;
    shapes +=
        html("<g class='{0}'><title>{1} at offset {2}</title><rect x='{3}' "
             "y='{4}' width='{5}' "
             "height='{6}' rx='3'/><text class='mid' y='4' "
             "transform='translate({7} {8}) rotate({9})'>{10}</text></g>\n",
             std::array{"info", "good", "open"}[number % 3], label, offset,
             left + 1, top, std::max(width - 2, 1.0), std::max(height - 1, 1.0),
             left + (width / 2), top + (height / 2), isUpright ? -90 : 0,
             across >= 13 && along >= 30 ? clipped(label, along / 7.3) : "");
  }
  return plot.framed(
      "Arena plan", shapes,
      html(
          "Offset in bytes against lifetime in lines. The arena has {0} bytes; "
          "apart, the buffers take {1}, and at most {2} are live at once.",
          grouped(plan.bytes), grouped(apart), grouped(peakBytes(buffers))));
}

Html fuzz::drawArenas(mlir::Operation *function, const SourceFile &text) {
  std::vector<unsigned> lineAt;
  const Timeline timeline(function);
  function->walk([&](mlir::Operation *op) {
    const unsigned position = timeline.span(op).first;
    lineAt.resize(std::max<size_t>(lineAt.size(), position + 1));
    lineAt[position] = lineOf(op->getLoc());
  });
  Html plans;
  auto planner = [&](llvm::ArrayRef<Buffer> buffers) {
    ArenaPlan plan = planSizeFirst(buffers);
    plans += drawPlan(buffers, plan, lineAt, text);
    return plan;
  };
  const Html remarks = remarksOf(*function->getContext(), [&] {
    mergeAllocs(mlir::cast<mlir::FunctionOpInterface>(function), planner,
                Remarks(true));
  });
  return plans += remarks;
}

static double valueAt(const json::Value &point, StringRef key) {
  const json::Object *object = point.getAsObject();
  return std::clamp(object ? object->getNumber(key).value_or(0) : 0, 0.0, 1e15);
}

/// `series` pairs a key of the points with a tone. The first is the largest.
static Html drawSeries(StringRef title, const json::Array &points,
                       llvm::ArrayRef<std::pair<StringRef, StringRef>> series) {
  double most = 1, seconds = 0.01;
  for (const json::Value &point : points) {
    most = std::max(most, valueAt(point, series.front().first));
    seconds = std::max(seconds, valueAt(point, "seconds"));
  }
  const double step = roundStep(most, 1);
  const Plot plot{420, seconds, std::ceil(most / step) * step};
  Html shapes, legend;
  for (int level = 0; level * step <= plot.top; ++level)
    shapes += plot.level(level * step);
  const double unit = seconds >= 600 ? 60 : 1,
               tick = roundStep(seconds / unit, 0.01);
  for (int at = 0; at * tick * unit <= seconds; ++at) {
    std::string label;
    llvm::raw_string_ostream(label)
        << llvm::format("%g %s", at * tick, unit == 1 ? "s" : "min");
    shapes += plot.tick(at * tick * unit, label);
  }
  for (const auto &[key, tone] : series) {
    Html path = html("M{0} {1}", plot.x(0), plot.y(0));
    for (const json::Value &point : points)
      path += html("L{0} {1}", plot.x(valueAt(point, "seconds")),
                   plot.y(valueAt(point, key)));
    shapes += html("<path class='thick {0}' d='{1}'/>\n", tone, path);
    legend += html("<span class='badge {0}'>{1}</span> ", tone, key);
  }
  double findings = 0;
  for (const json::Value &point : points)
    if (const double now = valueAt(point, "findings"); now > findings) {
      findings = now;
      shapes +=
          html("<circle class='bad dot' cx='{0}' cy='{1}' r='4'><title>finding "
               "{2}</title></circle>",
               plot.x(valueAt(point, "seconds")),
               plot.y(valueAt(point, series.front().first)), grouped(now));
    }
  if (findings > 0)
    legend += html("<span class='badge bad'>● a new finding</span>");
  return plot.framed(title, shapes, legend);
}

Html fuzz::drawProgress(const json::Array &points) {
  if (points.empty())
    return {};
  return html(
      "<div class='row'>{0}{1}</div>\n",
      drawSeries(
          "Kernels over time", points,
          {{"kernels", "plain"}, {"changed", "info"}, {"proved", "good"}}),
      drawSeries("Coverage over time", points, {{"features", "info"}}));
}
