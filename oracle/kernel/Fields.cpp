#include "oracle/kernel/Fields.h"

#include "oracle/program/Floats.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof::oracle;

Regs memproof::oracle::valuesOf(const Operand &parameter) {
  Regs values = parameter.scalars;
  if (const std::optional<View> &view = parameter.view) {
    values.append({view->object, view->base, view->offset});
    values.append(view->sizes);
    values.append(view->strides);
  }
  return values;
}

static llvm::StringRef nameOf(Operation operation) {
  static constexpr std::array kNames{"add",
                                     "sub",
                                     "mul",
                                     "udiv",
                                     "sdiv",
                                     "urem",
                                     "srem",
                                     "umulhigh",
                                     "smulhigh",
                                     "and",
                                     "or",
                                     "xor",
                                     "shl",
                                     "lshr",
                                     "ashr",
                                     "smin",
                                     "smax",
                                     "umin",
                                     "umax",
                                     "eq",
                                     "ult",
                                     "slt",
                                     "saddoverflows",
                                     "ssuboverflows",
                                     "smuloverflows",
                                     "umuloverflows",
                                     "zext",
                                     "sext",
                                     "bits",
                                     "concat",
                                     "fadd",
                                     "fmul",
                                     "fdiv",
                                     "fma",
                                     "fconvert",
                                     "sitof",
                                     "uitof",
                                     "ftosi",
                                     "ftoui"};
  static_assert(kNames.size() == static_cast<size_t>(Op::Math));
  return operation.op == Op::Math
             ? llvm::StringRef(mathFunctions()[operation.detail].name)
             : kNames[static_cast<size_t>(operation.op)];
}

/// Its name, and how many operands it has.
static std::pair<llvm::StringRef, unsigned> formOf(const ops::Simple &op) {
  using enum Opcode;
  switch (op.code) {
  case Compute:
    return {nameOf(op.operation), arityOf(op.operation)};
  case Select:
    return {"select", 3};
  case Move:
    return {"move", 1};
  case PoisonIf:
    return {"poison_if", 2};
  case Inherit:
    return {"inherit", 2};
  case IsPoison:
    return {"is_poison", 1};
  case UnspecifiedIf:
    return {"unspecified_if", 2};
  case FaultIf:
    return {"fault_if", 1};
  case ExcludeIf:
    return {"exclude_if", 1};
  case OverflowIf:
    return {"overflow_if", 2};
  case AmbiguousIf:
    return {"ambiguous_if", 1};
  case Approximate:
    return {"approximate", 1};
  case Seed:
    return {"seed", 0};
  case Assert:
    return {"assert", 1};
  case Free:
    return {"free", 1};
  case IsMisaligned:
    return {"is_misaligned", 2};
  case IsOutside:
    return {"is_outside", 2};
  case Identify:
    return {"identify", 2};
  case Seal:
    return {"seal", 1};
  case Unshare:
    return {"unshare", 0};
  case EnterScope:
    return {"enter_scope", 0};
  case LeaveScope:
    return {"leave_scope", 0};
  case Refine:
    return {"refine", 1};
  case Barrier:
    return {"barrier", 0};
  case Fence:
    return {"fence", 0};
  case BeginAccess:
    return {"begin_access", op.detail};
  case EndAccess:
    return {"end_access", 0};
  case BeginAsync:
    return {"begin_async", 1};
  case EndAsync:
    return {"end_async", Completion(op.detail) == Completion::ByTag ? 3 : 0};
  case CommitGroup:
    return {"commit_group", 0};
  case WaitGroups:
    return {"wait_groups", 0};
  case WaitTag:
    return {"wait_tag", 3};
  case WaitToken:
    return {"wait_token", 1};
  case InitPhases:
    return {"init_phases", 2};
  case Arrive:
    return {"arrive", 3};
  case WaitPhase:
    return {"wait_phase", 2};
  case Share:
    return {"share", 1};
  case Peek:
    return {"peek", 1};
  case Collective:
    return {"collective", op.detail != 0 ? 2 : 0};
  default:
    return {"", 0};
  }
}

namespace {

class Fields {
public:
  explicit Fields(FieldVisitor &visitor) : v(visitor) {}

  void operator()(const ops::Simple &op) {
    const auto [name, arity] = formOf(op);
    v.name(name);
    const std::array operands{op.a, op.b, op.c};
    v.operands("", llvm::ArrayRef(operands).take_front(arity));
    if (op.code == Opcode::FaultIf)
      v.attribute(llvm::Twine('"') + describe(FaultKind(op.detail)) + "\"");
    else if (op.detail != 0 && op.code != Opcode::BeginAccess)
      v.attribute(llvm::Twine(op.detail));
    if (op.code == Opcode::Compute && op.operation.op == Op::Extract)
      v.attribute("from " + llvm::Twine(unsigned{op.operation.detail}));
    optionalResult(op.result);
  }
  void operator()(const ops::Load &op) {
    v.name("load");
    cell(op.cell);
    v.results(op.result);
  }
  void operator()(const ops::Store &op) {
    v.name("store");
    v.operands("", op.value);
    cell(op.cell);
  }
  void operator()(const ops::Copy &op) {
    v.name("copy");
    v.view("", op.from);
    v.view("to", op.to);
    role(op.role);
  }
  void operator()(const ops::Allocate &op) {
    v.name("allocate");
    allocation(op.allocation);
    v.results(op.allocation.object);
  }
  void operator()(const ops::Distinguish &op) {
    plain("distinguish", op.objects, op.results);
  }
  void operator()(const ops::Join &op) { plain("join", op.tokens, op.result); }
  void operator()(const ops::Call &op) {
    v.name("call @" + op.call.callee);
    for (const Operand &argument : op.call.arguments)
      if (argument.view)
        v.view("", *argument.view);
      else
        v.operands("", argument.scalars);
    for (const Operand &result : op.call.results)
      v.results(result.scalars);
  }
  void operator()(const ops::Atomic &op) {
    static constexpr std::array kNames{"combine", "exchange", "cas",
                                       "custom",  "load",     "store"};
    v.name(llvm::Twine("atomic_") + kNames[static_cast<size_t>(op.kind.kind)]);
    if (op.kind.kind == Atomic::Kind::Combine)
      v.attribute(nameOf({op.kind.op}));
    v.operands("", op.lane.operand);
    if (op.kind.kind == Atomic::Kind::CompareAndSwap)
      v.operands("expecting", op.lane.expected);
    cell(op.lane.cell);
    flag(op.kind.acquires, "acquire");
    flag(op.kind.releases, "release");
    flag(op.kind.scope == Atomic::Scope::Block, "block");
    flag(op.kind.scope == Atomic::Scope::System, "system");
    flag(op.kind.failsAsLoad, "fails_as_load");
    if (op.kind.kind == Atomic::Kind::Custom)
      v.region("", op.update, {});
    v.results(op.lane.result);
  }
  void operator()(const ops::Await &op) {
    plain("await", op.pending, op.result);
  }

  void operator()(const ops::If &op) {
    v.name("if");
    v.operands("", op.condition);
    v.region("", op.then, {});
    v.region("else", op.otherwise, {});
    v.results(op.results);
  }
  void operator()(const ops::For &op) {
    v.name("for");
    range("", op.range);
    v.operands("from", op.initial);
    v.region("", op.body, op.range.counter);
    v.results(op.results);
  }
  void operator()(const ops::While &op) {
    v.name("while");
    v.operands("from", op.initial);
    v.region("", op.test, {});
    v.region("do", op.body, {});
    v.results(op.results);
  }
  void operator()(const ops::Fork &op) {
    v.name(op.isLaunch ? "launch" : "fork");
    Regs locals;
    for (const auto &[label, ranges] :
         {std::pair("blocks", &op.blocks), std::pair("threads", &op.threads)})
      for (const Range &each : *ranges) {
        range(label, each);
        locals.push_back(each.counter);
      }
    for (const Allocation &each : op.workgroupMemory) {
      allocation(each);
      locals.push_back(each.object);
    }
    v.operands("from", op.initial);
    v.region("", op.body, locals);
    if (!op.results.empty())
      v.region(op.combinesInAnyOrder ? "combine" : "combine in an open order",
               op.combiner, {});
    v.results(op.results);
  }

  void operator()(const ops::Map &op) {
    v.name(op.tiles.empty() && !op.totals.empty() ? "reduce" : "map");
    v.operands("over", op.sizes);
    v.operands("from", op.initial);
    v.region("", op.body, {});
    v.results(op.totals);
    v.results(op.tiles);
  }
  void operator()(const ops::List &op) { plain("list", op.lanes, op.result); }
  void operator()(const ops::Constant &op) {
    constexpr size_t kMostShown = 16;
    v.name(op.cells.empty() ? "poison" : "constant");
    for (const uint64_t bits : llvm::ArrayRef(op.cells).take_front(kMostShown))
      v.attribute(llvm::Twine(bits));
    flag(op.cells.size() > kMostShown, "...");
    v.results(op.result);
  }
  void operator()(const ops::Extract &op) {
    v.name("extract");
    v.operands("", op.tile);
    v.operands("at", op.indices);
    v.operands("if", op.mask);
    flag(op.isInStep, "in step");
    v.results(op.result);
  }
  void operator()(const ops::Slice &op) {
    v.name("slice");
    v.operands("", op.tile);
    window(op.window);
    v.results(op.result);
  }
  void operator()(const ops::Reshape &op) {
    plain("reshape", op.tile, op.result);
  }
  void operator()(const ops::Read &op) {
    v.name("read");
    v.view("", op.from);
    role(op.role);
    flag(op.lease.has_value(), "as home");
    flag(op.lease && op.lease->isRestrict, "restrict");
    flag(op.lease && op.lease->isWritable, "writable");
    v.results(op.result);
  }
  void operator()(const ops::Adopt &op) {
    v.name("adopt");
    v.view("", op.from);
    flag(op.mayBeOverwritten, "writable");
    v.results(op.result);
  }
  void operator()(const ops::Write &op) {
    v.name(op.materialization ? "materialize" : "write");
    v.operands("", op.tile);
    v.view("to", op.to);
    if (op.window)
      window(*op.window);
    role(op.role);
  }
  void operator()(const ops::Update &op) {
    static constexpr std::array kExtents{"some of", "some or all of", "all of",
                                         "blindly all of"};
    v.name("update");
    for (const ops::Update::Target &target : op.targets)
      v.operands(kExtents[static_cast<size_t>(target.extent)], target.tile);
    v.region("", op.body, {});
    for (const ops::Update::Target &target : op.targets)
      v.results(target.result);
  }
  void operator()(const ops::Discard &op) { plain("discard", op.tile, {}); }
  void operator()(const ops::Overwrite &op) {
    v.name("overwrite");
    v.operands("", op.old);
    if (op.value)
      v.operands("with", *op.value);
    optionalResult(op.result);
  }
  void operator()(const ops::RequireUnchanged &op) {
    plain("require_unchanged", {op.tile, op.seen}, {});
  }

private:
  void plain(llvm::StringRef name, llvm::ArrayRef<Reg> operands,
             llvm::ArrayRef<Reg> results) {
    v.name(name);
    v.operands("", operands);
    v.results(results);
  }
  void optionalResult(Reg result) {
    if (result != Reg{})
      v.results(result);
  }
  void flag(bool holds, llvm::StringRef text) {
    if (holds)
      v.attribute(text);
  }
  void cell(const CellRef &cell) {
    v.view(cell.isMark ? "mark of" : "", cell.view);
    v.operands("at", cell.indices);
    v.operands("if", cell.mask);
    if (cell.alignment > cell.view.element.bytes())
      v.attribute("align " + llvm::Twine(cell.alignment));
  }
  void role(Copy::Role role) {
    static constexpr std::array kRoles{
        "",        "lending",         "claiming", "marking", "keeping marks",
        "cloning", "cloning strictly"};
    flag(role != Copy::Role::Plain, kRoles[static_cast<size_t>(role)]);
  }
  void allocation(const Allocation &allocation) {
    static constexpr std::array kKinds{"heap", "stack", "workgroup", "value"};
    v.operands(kKinds[static_cast<size_t>(allocation.kind)], allocation.bytes);
    v.attribute("align " + llvm::Twine(allocation.alignment));
  }
  void range(llvm::StringRef label, const Range &range) {
    v.operands(label, range.lower);
    v.operands(range.isUnsigned ? "unsigned to" : "to", range.upper);
    v.operands("step", range.step);
  }
  void window(const Window &window) {
    v.operands("at", window.offsets);
    v.operands("sizes", window.sizes);
    v.operands("steps", window.steps);
    if (!window.dims.empty())
      v.attribute(
          llvm::formatv("along {0}", llvm::iterator_range(window.dims)));
  }

  FieldVisitor &v;
};

} // namespace

void memproof::oracle::visitFields(const Statement &statement,
                                   FieldVisitor &visitor) {
  statement.visit(Fields(visitor));
}
