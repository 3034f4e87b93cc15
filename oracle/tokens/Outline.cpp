#include "oracle/tokens/Outline.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tokens;

namespace {

class Scanner {
public:
  Scanner(Outline &outline, const Program &program)
      : outline(outline), program(program), kernel(outline.kernel) {}

  void scan() && {
    for (auto [position, parameter] : llvm::enumerate(kernel.parameters))
      if (parameter.view)
        outline.objects[parameter.view->object] = position;
    for (const ConstantGlobal &global : kernel.constantGlobals)
      addObject(global.object);
    scan(kernel.body);
    // Outside a tile kernel, program order keeps more atomics in order than
    // tokens have to, which other threads can tell.
    if (hasForks && !program.isTileKernel &&
        llvm::any_of(outline.accesses, std::mem_fn(&Access::atomic)))
      stop("atomics in a kernel that starts threads");
  }

private:
  void stop(const char *reason) {
    if (!outline.obstacle)
      outline.obstacle = {at ? at->site.location : program.entry, reason};
  }

  void addObject(Reg object) {
    outline.objects[object] = kernel.parameters.size() + outline.objects.size();
  }

  void define(llvm::ArrayRef<Reg> values, bool areArguments = false) {
    for (auto [position, value] : llvm::enumerate(values))
      if (value != Reg{})
        outline.definitions[static_cast<uint32_t>(value)] = {
            at, static_cast<unsigned>(position), areArguments, nest, map};
  }

  void learn(Fact fact) {
    fact.earlier = facts;
    if (!map)
      facts = &outline.facts.emplace_back(fact);
  }

  /// `given` holds all through it.
  void scan(const Region &region, std::optional<Fact> given = std::nullopt) {
    const llvm::SaveAndRestore outerFacts(facts);
    const llvm::SaveAndRestore outerStatement(at);
    if (given)
      learn(*given);
    define(region.arguments, /*areArguments=*/true);
    for (const Statement &statement : region.statements) {
      at = &statement;
      statement.visit([&](const auto &op) { visit(op); });
    }
  }

  void touch(const CellRef &cell, bool writes, const Atomic *atomic = nullptr,
             const Regs &sizes = {}) {
    if (!open || open->cell || nest != open->nest)
      return stop("an access that takes no token");
    open->cell = &cell;
    open->writes = writes;
    open->atomic = atomic;
    open->sizes = map ? map->sizes : sizes;
    open->map = map;
  }

  void visit(const ops::Simple &op) {
    define(op.result);
    switch (op.code) {
    case Opcode::FaultIf:
      return learn({nullptr, op.a, false});
    case Opcode::BeginAccess:
      if (op.detail == 0 || map)
        return stop("an access that takes no token");
      open = {at->site.location, nullptr, {},   nullptr,
              nullptr,           false,   nest, facts};
      return;
    case Opcode::EndAccess:
      if (!open || !open->cell)
        return stop("an access without lanes");
      outline.accessAt[at] = outline.accesses.size();
      outline.accesses.push_back(*std::exchange(open, std::nullopt));
      return;
    case Opcode::Barrier:
      if (Scope(op.detail) != Scope::AllMemory)
        stop("a barrier for some of the memory");
      return;
    case Opcode::Free:
    case Opcode::IsMisaligned:
    case Opcode::IsOutside:
    case Opcode::Identify:
    case Opcode::EnterScope:
    case Opcode::LeaveScope:
    case Opcode::Refine:
    case Opcode::Fence:
      return;
    default:
      if (op.code > Opcode::Assert)
        stop("an op that orders memory in its own way");
    }
  }

  void visit(const ops::Load &op) {
    define(op.result);
    touch(op.cell, /*writes=*/false);
  }
  void visit(const ops::Store &op) { touch(op.cell, /*writes=*/true); }
  void visit(const ops::Atomic &op) {
    const Reg result = op.lane.result;
    define(result);
    touch(op.lane.cell, op.kind.kind != Atomic::Kind::Load, &op.kind,
          kernel.isTile(result) ? kernel.typeOf(result).sizes : Regs());
  }
  void visit(const ops::Allocate &op) { addObject(op.allocation.object); }
  void visit(const ops::Distinguish &op) { define(op.results); }

  void visit(const ops::If &op) {
    scan(op.then, Fact{nullptr, op.condition, true});
    scan(op.otherwise, Fact{nullptr, op.condition, false});
    define(op.results);
  }

  void scanLoop(const Range *range, llvm::function_ref<void()> body) {
    const auto first = static_cast<unsigned>(outline.accesses.size());
    Nest &own = outline.nests.emplace_back(nest, nest ? nest->depth + 1 : 1,
                                           range, first);
    outline.nestAt[at] = &own;
    const llvm::SaveAndRestore<const Nest *> inside(nest, &own);
    body();
    own.end = outline.accesses.size();
    if (own.end != first)
      outline.deepest = std::max(outline.deepest, own.depth);
  }

  void defineCounter(const Range &range) {
    outline.definitions[static_cast<uint32_t>(range.counter)] = {
        nullptr, 0, false, nest, map};
  }

  void visit(const ops::For &op) {
    scanLoop(&op.range, [&] {
      defineCounter(op.range);
      scan(op.body, Fact{nullptr, {}, true, &op.range});
    });
    define(op.results);
  }

  void visit(const ops::While &op) {
    scanLoop(nullptr, [&] {
      scan(op.test);
      scan(op.body, Fact{nullptr, op.test.yields.front(), true});
    });
    define(op.results);
  }

  void visit(const ops::Fork &op) {
    hasForks = true;
    const llvm::SaveAndRestore outer(facts);
    for (const Range &range :
         llvm::concat<const Range>(op.blocks, op.threads)) {
      defineCounter(range);
      learn({nullptr, {}, true, &range});
    }
    for (const Allocation &allocation : op.workgroupMemory)
      addObject(allocation.object);
    if (!op.results.empty())
      stop("a parallel reduction");
    scan(op.body);
  }

  void visit(const ops::Map &op) {
    if (open && map)
      stop("an access with a sweep inside another");
    {
      const llvm::SaveAndRestore inside(map, &op);
      scan(op.body);
    }
    define(llvm::to_vector(llvm::concat<const Reg>(op.totals, op.tiles)));
  }

  template <typename OpT>
  void visit(const OpT &op) {
    if constexpr (llvm::is_one_of<OpT, ops::Join, ops::Await, ops::List,
                                  ops::Constant, ops::Extract, ops::Slice,
                                  ops::Reshape>::value)
      define(op.result);
    else
      stop("an op on memory that takes no token");
  }

  Outline &outline;
  const Program &program;
  const Kernel &kernel;
  const Statement *at = nullptr;
  const Nest *nest = nullptr;
  const ops::Map *map = nullptr;
  const Fact *facts = nullptr;
  std::optional<Access> open;
  bool hasForks = false;
};

} // namespace

Outline::Outline(const Program &program)
    : kernel(*program.kernel), entry(program.entry),
      definitions(kernel.values.size()) {
  Scanner(*this, program).scan();
}
