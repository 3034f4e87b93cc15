// The rules that every Kernel keeps, and that the lowering relies on.
#include "oracle/kernel/Fields.h"
#include "oracle/kernel/Kernel.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using Values = llvm::ArrayRef<Reg>;

namespace {

class Verifier final : public FieldVisitor {
public:
  explicit Verifier(const Kernel &kernel)
      : kernel(kernel), states(kernel.values.size()) {}

  llvm::Error run() {
    for (const Operand &parameter : kernel.parameters)
      for (const Reg value : valuesOf(parameter))
        if (!kernel.known(value))
          results(value);
    for (const ConstantGlobal &global : kernel.constantGlobals)
      results(global.object);
    statements(kernel.body);
    location = kernel.exit;
    for (const Operand &result : kernel.results)
      operands("", valuesOf(result));
    if (!complaint)
      return llvm::Error::success();
    return llvm::createStringError(*complaint);
  }

  void name(const llvm::Twine &) override {}
  void attribute(const llvm::Twine &) override {}

  void operands(llvm::StringRef, Values values) override {
    for (const Reg value : values)
      require(stateOf(value) == State::Visible || isLiteral(value),
              "a value is used where it is not defined");
  }

  void view(llvm::StringRef, const View &view) override {
    for (const Values values :
         {Values(view.object), Values(view.base), Values(view.offset),
          Values(view.sizes), Values(view.strides)}) {
      operands("", values);
      scalars(values, kIndexWidth);
    }
    require(view.sizes.size() == view.strides.size(),
            "a view has not one stride for each size");
  }

  void region(llvm::StringRef, const Region &region, Values locals) override {
    const size_t outer = visible.size();
    results(locals);
    results(region.arguments);
    statements(region);
    operands("", region.yields);
    while (visible.size() > outer)
      stateOf(visible.pop_back_val()) = State::Gone;
  }

  void results(Values values) override {
    for (const Reg value : values) {
      require(stateOf(value) == State::Unseen && !isLiteral(value),
              "a value is defined twice");
      stateOf(value) = State::Visible;
      visible.push_back(value);
    }
    for (const Reg value : values)
      if (kernel.isTile(value))
        operands("", kernel.typeOf(value).sizes);
  }

private:
  enum class State : uint8_t { Unseen, Visible, Gone };

  State &stateOf(Reg value) { return states[static_cast<uint32_t>(value)]; }
  bool isLiteral(Reg value) const {
    const ValueInfo::Kind kind = kernel.infoOf(value).kind;
    return kind == ValueInfo::Kind::Constant || kind == ValueInfo::Kind::Poison;
  }
  unsigned widthOf(Reg value) const { return kernel.infoOf(value).width; }

  bool require(bool holds, const char *what) {
    if (!holds && !complaint) {
      const Location &at = kernel[location];
      complaint = llvm::formatv("{0}, in what '{1}' on line {2} became", what,
                                at.op, at.line);
    }
    return holds;
  }

  void scalars(Values values, unsigned width) {
    for (const Reg value : values)
      require(!kernel.isTile(value) && widthOf(value) == width,
              "a value is no scalar of the right width");
  }

  /// The rank of `value`, which has to be a tile.
  size_t rankOf(Reg value) {
    return require(kernel.isTile(value), "a value is no tile")
               ? kernel.typeOf(value).sizes.size()
               : 0;
  }

  void agree(Values from, Values to) {
    require(from.size() == to.size(), "too many or too few values are passed");
    for (auto [x, y] : llvm::zip(from, to)) {
      if (!kernel.isTile(y)) {
        scalars(x, widthOf(y));
        continue;
      }
      if (!require(rankOf(x) == rankOf(y) && widthOf(x) == widthOf(y) &&
                       kernel.isTile(x),
                   "a tile is passed as one of another type"))
        continue;
      for (auto [given, own] :
           llvm::zip(kernel.typeOf(x).sizes, kernel.typeOf(y).sizes))
        require(!kernel.known(own) || given == own,
                "a tile is passed as one of other sizes");
    }
  }

  void statements(const Region &region) {
    const llvm::SaveAndRestore outer(location);
    const llvm::SaveAndRestore<llvm::SmallVector<Opcode>> own(brackets, {});
    for (const Statement &statement : region.statements) {
      location = statement.site.location;
      visitFields(statement, *this);
      statement.visit([&](const auto &op) {
        check(op);
        forEachFlow(op, [&](Values from, Values to) { agree(from, to); });
      });
    }
    require(brackets.empty(), "a scope or an access is left open");
  }

  void check(const ops::Simple &op) {
    using enum Opcode;
    if (op.code == Compute) {
      scalars(op.a, op.operation.operandWidth);
      scalars(op.result, op.operation.width);
      if (op.operation.op < Op::ZExt)
        scalars(op.b, op.operation.operandWidth);
    } else if (op.code == Select) {
      scalars(op.a, 1);
      scalars({op.b, op.c}, widthOf(op.result));
    } else if (op.code == Move || op.code == Refine) {
      agree(op.a, op.result);
    } else if (op.code == PoisonIf || op.code == UnspecifiedIf ||
               op.code == OverflowIf) {
      scalars(op.b, 1);
    } else if (op.code == FaultIf || op.code == ExcludeIf ||
               op.code == AmbiguousIf || op.code == Assert) {
      scalars(op.a, 1);
    } else if (op.code == EnterScope || op.code == BeginAccess) {
      brackets.push_back(op.code == EnterScope ? LeaveScope : EndAccess);
    } else if (op.code == BeginAsync) {
      brackets.push_back(EndAsync);
    } else if (op.code == LeaveScope || op.code == EndAccess ||
               op.code == EndAsync) {
      require(!brackets.empty() && brackets.pop_back_val() == op.code,
              "a scope or an access is closed that is not open");
    }
  }
  void check(const CellRef &cell) {
    require(cell.indices.size() == cell.view.sizes.size(),
            "an access has not one index for each dimension");
    scalars(cell.indices, kIndexWidth);
    scalars(cell.mask, 1);
  }
  void check(const ops::Load &op) { check(op.cell); }
  void check(const ops::Store &op) {
    check(op.cell);
    scalars(op.value, op.cell.view.element.width);
  }
  void check(const ops::If &op) { scalars(op.condition, 1); }
  void check(const ops::For &op) {
    const Range &range = op.range;
    scalars({range.counter, range.lower, range.upper, range.step}, range.width);
  }
  void check(const ops::While &op) {
    scalars(Values(op.test.yields).take_front(), 1);
  }
  void check(const ops::Map &op) {
    const Values arguments = op.body.arguments, yields = op.body.yields;
    if (!require(
            arguments.size() == op.sizes.size() + op.totals.size() &&
                yields.size() == op.totals.size() + op.tiles.size(),
            "the body of a map takes or yields the wrong number of values"))
      return;
    scalars(op.sizes, kIndexWidth);
    for (const Values totals :
         {Values(op.initial), arguments.take_back(op.totals.size()),
          yields.take_front(op.totals.size())})
      agree(totals, op.totals);
    for (auto [lane, tile] :
         llvm::zip(yields.take_back(op.tiles.size()), op.tiles))
      scalars(lane, widthOf(tile));
  }
  void check(const ops::List &op) {
    scalars(op.lanes, widthOf(op.result));
    checkCount(op.result, op.lanes.size());
  }
  void check(const ops::Constant &op) {
    if (!op.cells.empty())
      checkCount(op.result, op.cells.size());
  }
  void checkCount(Reg tile, size_t count) {
    require(kernel.isTile(tile) &&
                kernel.pointsIn(kernel.typeOf(tile).sizes) == count,
            "a tile is given too many or too few lanes");
  }
  void check(const ops::Extract &op) {
    require(op.indices.size() == rankOf(op.tile),
            "an extract has not one index for each dimension");
    scalars(op.indices, kIndexWidth);
    scalars(op.mask, 1);
    scalars(op.result, widthOf(op.tile));
  }
  void check(const Window &window, size_t rank) {
    require((window.offsets.empty() || window.offsets.size() == rank) &&
                window.sizes.size() == window.dims.size() &&
                window.steps.size() == window.dims.size() &&
                llvm::all_of(window.dims, [&](size_t d) { return d < rank; }),
            "a window does not fit the rank of its whole");
  }
  void check(const ops::Slice &op) { check(op.window, rankOf(op.tile)); }
  void check(const ops::Write &op) {
    if (op.window)
      check(*op.window, op.to.sizes.size());
    require(rankOf(op.tile) ==
                    (op.window ? op.window->sizes : op.to.sizes).size() &&
                widthOf(op.tile) == op.to.element.width,
            "a tile is written to a view of another type");
  }
  void check(const ops::Update &op) {
    require(op.body.arguments.size() == op.targets.size(),
            "an update has not one buffer for each tile");
    for (const ops::Update::Target &target : op.targets)
      agree(target.tile, target.result);
  }
  template <typename OpT>
  void check(const OpT &) {}

  const Kernel &kernel;
  std::vector<State> states;
  Regs visible;
  /// What has to close each that is open in this region.
  llvm::SmallVector<Opcode> brackets;
  LocationId location{};
  std::optional<std::string> complaint;
};

} // namespace

llvm::Error memproof::oracle::verify(const Kernel &kernel) {
  return Verifier(kernel).run();
}
