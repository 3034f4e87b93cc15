#include "oracle/dataflow/Threads.h"

#include "oracle/dataflow/Evaluate.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;
using Item = memproof::oracle::dataflow::Value;

Object &Threads::newCounter(unsigned depth) {
  Object &object = b.graph.objects.emplace_back(Object{{}, depth});
  object.countsOps = true;
  return object;
}

const Access &Threads::count(Object &ops) {
  return b.write(ops, outerPart(b.instances, ops.depth),
                 &b.add(Node::Kind::Poison));
}

void Threads::enterLaunch(llvm::SmallVector<int64_t, 3> sizes, bool isKernel) {
  block = {b.instances, std::move(sizes), isKernel};
  const bool hasScopes =
      llvm::any_of(program.code, [](const Instruction &each) {
        return each.code == Opcode::Barrier && each.detail != 0;
      });
  Object *const all = &newCounter(b.depth());
  b.launch = &b.graph.launches.emplace_back(Launch{
      {all, hasScopes ? &newCounter(b.depth()) : all}, &newCounter(b.depth())});
}

void Threads::restart() {
  for (Level &level : b.levels)
    if (level.isThread)
      level.position = b.nextPosition();
}

const Threads::Block &Threads::blockFor(const char *what) const {
  if (!block)
    b.giveUp(std::string(what) + " outside the threads of a launch");
  return *block;
}

void Threads::barrier(Scope scope) {
  const isl::set threads = blockFor("a barrier").instances;
  isl::set reached = b.instances;
  for (const Level &level : b.levels)
    if (level.isThread)
      reached = isl::manage(
          isl_set_eliminate(reached.release(), isl_dim_set, level.dim, 1));
  {
    const isl::set here = b.instances;
    const llvm::SaveAndRestore all(
        b.instances, reached.intersect(deepen(threads, b.depth())));
    b.strayAt(b.instances.subtract(here));
  }
  const auto [all, workgroup] = b.launch->barriers;
  count(*workgroup);
  if (scope == Scope::AllMemory && all != workgroup)
    count(*all);
  restart();
}

void Threads::countGroups(const Instruction &instruction) {
  blockFor("a group of copies");
  Object *ops = b.launch->commits;
  if (instruction.code == Opcode::WaitGroups) {
    Object *&waits = b.launch->waits[instruction.detail];
    ops = waits = waits ? waits : &newCounter(ops->depth);
  }
  count(*ops);
}

Tagged Threads::countTag(const std::array<Item, 3> &operands) {
  const auto &[object, byte, elements] = operands;
  if (object.names.size() != 1 ||
      llvm::any_of(b.levels, std::mem_fn(&Level::isParallel)))
    b.giveUp("a DMA in a parallel region, or with a choice of tags");
  const Object &owner = *object.names.front().buffer->object;
  std::vector<pw_aff> cell;
  cell.reserve(owner.depth + 1);
  for (unsigned dim = 0; dim < owner.depth; ++dim)
    cell.push_back(coordinate(b.ctx(), b.depth(), dim));
  cell.push_back(b.numberOf(byte, "a tag"));
  Object *&ops = tags[&owner];
  if (!ops)
    ops = &newCounter(0);
  return {&b.write(*ops, mapTo(b.instances, cell), &b.add(Node::Kind::Poison)),
          mapTo(b.instances, b.numberOf(elements, "the size of a DMA"))};
}

void Threads::end(const Buffer &buffer) {
  if (llvm::any_of(buffer.object->accesses, std::mem_fn(&Access::isAsync)))
    b.graph.ends.emplace_back(buffer.object, &count(newCounter(b.depth())));
}

pw_aff Threads::firstOfGroup() const {
  const Block &own = blockFor("a subgroup op");
  const unsigned first = depthOf(own.instances) - own.sizes.size();
  pw_aff thread = b.constant(0);
  for (auto [dim, size] : llvm::enumerate(own.sizes))
    thread =
        thread.scale(size).add(coordinate(b.ctx(), b.depth(), first + dim));
  return thread.sub(thread.mod(groupSize)).gist(b.instances);
}

isl::map Threads::toThread(const pw_aff &thread, unsigned depth) const {
  const Block &own = blockFor("a subgroup op");
  std::vector<pw_aff> point;
  point.reserve(depth);
  for (unsigned dim = 0; dim < depth; ++dim)
    point.push_back(coordinate(b.ctx(), b.depth(), dim));
  unsigned dim = depthOf(own.instances);
  int64_t stride = 1;
  for (const int64_t size : llvm::reverse(own.sizes)) {
    point[--dim] = thread.scale_down(stride).floor().mod(size);
    stride *= size;
  }
  return mapTo(b.instances, point);
}

/// Only whole groups are followed, so every lane is there.
Item Threads::share(const Item &value, bool isInBlock) {
  const int64_t threads = llvm::product_of(blockFor("a subgroup op").sizes);
  groupSize =
      isInBlock ? threads : std::min<int64_t>(threads, program.subgroupSize);
  if (groupSize <= 0 || threads % groupSize != 0 ||
      llvm::any_of(b.levels, std::mem_fn(&Level::isSkewed)))
    b.giveUp("a subgroup op in part of a subgroup, or in a loop that each "
             "thread starts elsewhere");
  shared = value;
  sharedNode = value.names.empty() ? b.nodeOf(value) : nullptr;
  sharedDepth = b.depth();
  const isl::map leader = toThread(firstOfGroup(), sharedDepth);
  const isl::set here = b.instances;
  {
    const llvm::SaveAndRestore all(
        b.instances, deepen(blockFor("a subgroup op").instances, sharedDepth));
    const isl::set groups = toThread(firstOfGroup(), sharedDepth)
                                .intersect_range(leader.range())
                                .domain();
    b.strayAt(groups.subtract(here));
  }
  b.graph.hasShares = true;
  keepWhole(depthOf(blockFor("a subgroup op").instances) - 3);
  return Item::ofBits(b.ctx(), kIndexWidth,
                      maskOf(std::min<int64_t>(groupSize, kIndexWidth)))
      .deepened(sharedDepth);
}

Item Threads::peek(const Item &lane) {
  if (!lane.number || lane.poison)
    b.giveUp("a lane that is not affine, or depends on data");
  const isl::set isThere = within(*lane.number, b.constant(groupSize));
  const isl::map source =
      toThread(firstOfGroup().add(*lane.number), sharedDepth);
  // A buffer that is made within the threads is another one in each.
  for (const Name &name : shared.names)
    if (name.buffer->object->depth >=
        depthOf(blockFor("a subgroup op").instances))
      b.giveUp("a thread's own buffer that it passes on");
  if (!shared.data && b.instances.is_subset(isThere))
    return shared.seenThrough(source);
  if (!sharedNode)
    b.giveUp("a buffer that a lane which is not there passes on");
  Node &choice = b.add(Node::Kind::Choice);
  choice.edges = {{withOuterRange(source.intersect_domain(isThere),
                                  depthOf(sharedNode->instances)),
                   sharedNode},
                  b.edgeTo(&b.add(Node::Kind::Poison), isThere.complement())};
  return {.data = &choice};
}

Item Threads::read(const Instruction &instruction,
                   const std::array<Item, 3> &operands) {
  const uint32_t detail = instruction.detail;
  switch (instruction.code) {
  case Opcode::Barrier:
    barrier(Scope(detail));
    break;
  case Opcode::BeginAsync:
    if (Completion(detail) == Completion::ByToken)
      b.giveUp("asynchronous work on a stream");
    if (Completion(detail) == Completion::ByTag)
      b.dma = b.graph.dmas.size();
    else if (!blockFor("an asynchronous copy").isKernel)
      b.giveUp("an asynchronous copy in a parallel loop");
    b.isAsync = true;
    break;
  case Opcode::EndAsync:
    b.isAsync = false;
    if (std::exchange(b.dma, std::nullopt))
      b.graph.dmas.push_back(countTag(operands));
    break;
  case Opcode::WaitTag:
    b.graph.tagWaits.push_back(countTag(operands));
    break;
  case Opcode::CommitGroup:
  case Opcode::WaitGroups:
    countGroups(instruction);
    break;
  case Opcode::Share:
    return share(operands[0], detail != 0);
  case Opcode::Peek:
    return peek(operands[0]);
  case Opcode::Collective:
    b.collective = detail;
    break;
  default:
    b.giveUp("a token, an address, or a promise about aliases");
  }
  return {};
}
