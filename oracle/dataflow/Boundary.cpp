#include "oracle/dataflow/Boundary.h"

#include "oracle/program/Promises.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;

static pw_aff parameterNamed(isl::ctx ctx, const std::string &name) {
  return everyPoint(ctx, 0).param_pw_aff_on_domain(isl::id(ctx, name));
}

static pw_aff sizeOf(const Frame &frame, SizeRef size) {
  if (const auto leader = frame.contract.leaders.find(size);
      leader != frame.contract.leaders.end())
    size = leader->second;
  if (const Extent known =
          frame.contract.parameters[size.parameter].type.sizes[size.dim])
    return constantOn(frame.ctx, 0, *known);
  return parameterNamed(frame.ctx, "size" + std::to_string(size.parameter) +
                                       "_" + std::to_string(size.dim));
}

static bool isInteger(const ValueType &type) {
  return type.kind == ValueType::Kind::Scalar && !type.element.isFloat();
}

static pw_aff integerOf(const Frame &frame, unsigned parameter) {
  const std::optional<ValueRange> &range =
      frame.contract.parameters[parameter].range;
  return range && range->low == range->high
             ? constantOn(frame.ctx, 0, range->low)
             : parameterNamed(frame.ctx, "arg" + std::to_string(parameter));
}

isl::set Frame::inputs() const {
  isl::set all = everyPoint(ctx, 0);
  auto limit = [&](const pw_aff &value, ValueRange range) {
    all = all.intersect(value.ge_set(constantOn(ctx, 0, range.low)))
              .intersect(value.le_set(constantOn(ctx, 0, range.high)));
  };
  for (auto [index, parameter] : llvm::enumerate(contract.parameters)) {
    const ValueType &type = parameter.type;
    if (isInteger(type))
      limit(integerOf(*this, index), parameter.range.value_or(ValueRange{
                                         llvm::minIntN(type.element.width),
                                         llvm::maxIntN(type.element.width)}));
    for (unsigned dim = 0; type.isMemRef() && dim < type.sizes.size(); ++dim)
      if (!type.sizes[dim])
        limit(sizeOf(*this, {static_cast<unsigned>(index), dim}),
              {0, type.mostDynamicCells()});
  }
  return all.params();
}

isl::set Frame::hugeInputs() const {
  isl::set huge = everyPoint(ctx, 0).complement();
  auto add = [&](const pw_aff &value) {
    huge = huge.unite(value.gt_set(constantOn(ctx, 0, kHuge)))
               .unite(value.lt_set(constantOn(ctx, 0, -kHuge)));
  };
  for (auto [index, parameter] : llvm::enumerate(contract.parameters)) {
    const ValueType &type = parameter.type;
    if (isInteger(type) && type.element.width == kIndexWidth)
      add(integerOf(*this, index));
    for (unsigned dim = 0; type.isMemRef() && dim < type.sizes.size(); ++dim)
      if (!type.sizes[dim])
        add(sizeOf(*this, {static_cast<unsigned>(index), dim}));
  }
  return huge.params();
}

std::vector<llvm::SmallVector<int64_t, 4>>
Frame::numbersOf(const isl::set &input) const {
  std::vector<llvm::SmallVector<int64_t, 4>> all;
  for (auto [index, parameter] : llvm::enumerate(contract.parameters)) {
    const ValueType &type = parameter.type;
    auto &numbers = all.emplace_back();
    auto add = [&](const pw_aff &number) {
      numbers.push_back(number.intersect_params(input).min_val().num_si());
    };
    if (isInteger(type))
      add(integerOf(*this, index));
    for (unsigned dim = 0; type.isMemRef() && dim < type.sizes.size(); ++dim)
      add(sizeOf(*this, {static_cast<unsigned>(index), dim}));
  }
  return all;
}

Value Boundary::scalar(unsigned parameter, size_t lane, size_t lanes) {
  const ValueType &type = frame.contract.parameters[parameter].type;
  if (!isInteger(type) || lanes != 1)
    return {.data = b.leaf("argument " + std::to_string(parameter),
                           b.constant(static_cast<int64_t>(lane)))};
  const pw_aff number = integerOf(frame, parameter);
  return type.element.width == 1 ? Value{.truth = number.ne_set(b.constant(0))}
                                 : Value{.number = number};
}

/// Whether the strides that are known keep the cells of `view` apart. Where
/// they do not, the contract leaves out inputs in a way that is not followed
/// here.
static bool keepsCellsApart(Builder &b, Layout view) {
  const llvm::SaveAndRestore instances(b.instances);
  const llvm::SaveAndRestore levels(b.levels);
  const std::vector<pw_aff> indices = enterCells(b, view);
  std::vector<pw_aff> place{b.constant(0)};
  for (auto [index, stride] : llvm::zip(indices, view.strides))
    if (const std::optional<int64_t> factor = stride.constant())
      place.front() = place.front().add(index.scale(*factor));
    else
      place.push_back(index);
  return mapTo(b.instances, place).is_injective();
}

Layout Boundary::argument(unsigned index, const Parameter &own) {
  const Parameter &parameter = frame.contract.parameters[index];
  const ValueType &type = parameter.type;
  const std::string name = "argument " + std::to_string(index);
  if (type.isUnbounded || type.isOpaque || parameter.selfOverlap)
    b.giveUp("an argument that is unranked, or may overlap itself");
  int64_t unknowns = 0;
  auto valueOf = [&](Extent extent) {
    return extent ? Value{b.constant(*extent)}
                  : Value{.data = b.leaf("layout of " + name,
                                         b.constant(unknowns++)),
                          .formula = std::make_shared<const Formula>(
                              Formula{Op::Variable})};
  };
  std::vector<Value> sizes;
  Volume volume{b.instances, {}, type.mostDynamicCells(), b.location, true};
  for (unsigned dim = 0; dim < type.sizes.size(); ++dim) {
    sizes.push_back({sizeOf(frame, {index, dim})});
    if (!type.sizes[dim])
      volume.factors.push_back(*sizes.back().number);
  }
  if (volume.limit != 0)
    b.graph.volumes.push_back(std::move(volume));
  Layout view = denseLayout(b, std::move(sizes), type.element);
  view.offset = valueOf(type.offset);
  for (auto [stride, given] : llvm::zip(view.strides, type.strides))
    if (!type.isDense)
      stride = valueOf(given);
  if (!type.isDense && !keepsCellsApart(b, view))
    b.giveUp("a layout that can overlap itself");

  const bool isShared = llvm::any_of(parameter.mayOverlap, [&](unsigned other) {
    return frame.isWritten[index] || frame.isWritten[other];
  });
  Buffer &buffer = buffers.emplace_back(
      Buffer{isShared ? shared : &b.graph.objects.emplace_back(Object{name}),
             view, parameter.alignment});
  buffer.isReadOnly = parameter.isReadOnly || own.isReadOnly ||
                      (!frame.isWritten[index] && !parameter.isScratch);
  buffer.wasTensor = parameter.isValue;
  arguments.push_back(&buffer);
  buffer.mayOverlap = !parameter.mayOverlap.empty();
  view.object = Value::naming(buffer, b.instances);
  if (isShared)
    buffer.sharedAs = name;
  else if (!parameter.isScratch && frame.isWritten[index])
    observed.emplace_back(index, view);
  return view;
}

void Boundary::holdToPromises(const Summary &own) {
  if (promisesMore(own.signature, frame.contract))
    b.giveUp("a promise that only the target makes");
  for (const SizeEquation &equation : own.declaredSizes)
    b.faultAt(sizeOf(frame, equation.size)
                  .ne_set(equation.other ? sizeOf(frame, *equation.other)
                                         : b.constant(equation.value)));
}

void Boundary::enter(const Program &program,
                     llvm::function_ref<void(Reg, Value)> bind) {
  b.location = program.entry;
  shared = &b.graph.objects.emplace_back(Object{"shared memory"});
  outside = &b.graph.objects.emplace_back(Object{"external state"});
  holdToPromises(program);
  for (auto [index, operand] : llvm::enumerate(program.parameters)) {
    for (auto [lane, reg] : llvm::enumerate(operand.scalars))
      bind(reg, scalar(index, lane, operand.scalars.size()));
    if (!operand.view)
      continue;
    const Layout view = argument(index, program.signature.parameters[index]);
    bind(operand.view->object, view.object);
    bind(operand.view->offset, view.offset);
    for (auto [reg, size] : llvm::zip_equal(operand.view->sizes, view.sizes))
      bind(reg, size);
    for (auto [reg, stride] :
         llvm::zip_equal(operand.view->strides, view.strides))
      bind(reg, stride);
  }
  for (const ConstantGlobal &global : program.constantGlobals) {
    auto known = llvm::find(frame.constants, global.cells);
    if (known == frame.constants.end())
      known = frame.constants.insert(known, global.cells);
    Object &object = b.graph.objects.emplace_back(
        Object{"constant " + std::to_string(known - frame.constants.begin())});
    // Both sides number its cells alike, whichever view comes first.
    Buffer &buffer = buffers.emplace_back(
        Buffer{&object,
               denseLayout(b, {{b.constant(std::ssize(global.cells))}},
                           global.element),
               global.alignment});
    buffer.isReadOnly = true;
    bind(global.object, Value::naming(buffer, b.instances));
  }
}

void Boundary::observe(const Layout &view, Focus focus) {
  const llvm::SaveAndRestore instances(b.instances);
  const llvm::SaveAndRestore levels(b.levels);
  const std::vector<pw_aff> indices = enterCells(b, view);
  // Both sides number the cells alike, whatever each knows of its sizes.
  const isl::map cell = mapTo(b.instances, indices);
  const Node *value = b.nodeOf(load(b, deepened(view, b.depth()), indices));
  Node &outcome = b.add(Node::Kind::Choice);
  outcome.instances = cell.range();
  outcome.edges = {
      {withOuterRange(cell.reverse(), depthOf(value->instances)), value}};
  b.graph.outcomes.push_back({&outcome, std::move(focus)});
}

const Node *Boundary::call(const ExternalCall &call,
                           std::vector<const Node *> arguments) {
  // A callee may ask which thread it runs in.
  if (b.launch ||
      llvm::any_of(frame.contract.parameters, [](const Parameter &parameter) {
        return parameter.isReadByCalls || parameter.isWrittenByCalls;
      }))
    b.giveUp("an external call in a launch, or one that may reach a global");
  std::string label = "call " + call.callee;
  for (const Operand &operand :
       llvm::concat<const Operand>(call.arguments, call.results))
    label += " " + operand.type.spelling;
  const isl::map only = mapTo(b.instances, {});
  arguments.push_back(b.read(*outside, only));
  const Node *state = b.function(std::move(label), std::move(arguments));
  b.write(*outside, only, state);
  return state;
}

void Boundary::leave() {
  for (const auto &[index, view] : observed)
    observe(view, {Focus::Kind::Argument, index});
  for (Object *object : {shared, outside})
    b.graph.outcomes.push_back({b.read(*object, mapTo(b.instances, {}))});
}

void Boundary::giveScalar(const Value &value, Focus focus) {
  b.graph.outcomes.push_back({b.nodeOf(value), std::move(focus)});
}

/// Makes it an outcome whether the memref `view` lies in an argument, and if so
/// where. Gives whether it does.
bool Boundary::giveHome(const Layout &view, const Focus &focus) {
  const auto home =
      view.object.names.size() == 1
          ? llvm::find(arguments, view.object.names.front().buffer)
          : arguments.end();
  const bool isArgument = home != arguments.end();
  giveScalar({b.constant(isArgument ? home - arguments.begin() : -1)}, focus);
  if (!isArgument)
    return false;
  for (const Value &field :
       llvm::concat<const Value>(llvm::ArrayRef(view.base),
                                 llvm::ArrayRef(view.offset), view.strides))
    giveScalar(field, focus);
  return true;
}

/// `isTensor` if that is what the source returns. It may then also lie in an
/// argument that was one. A memref has to be fresh on both sides, or the same
/// cells of one argument.
void Boundary::giveCells(const Operand &result, const Layout &view,
                         bool isTensor, unsigned index) {
  const bool isArgument =
      !isTensor && giveHome(view, {Focus::Kind::Result, index});
  forEachBuffer(b, view.object, [&](const Buffer &buffer) {
    if (isArgument)
      return;
    if (buffer.sharedAs)
      b.giveUp("a result that lies in an argument that may overlap");
    if (result.isTensor)
      return;
    const bool isFresh =
        buffer.allocation && buffer.allocation->kind == Allocation::Kind::Heap;
    if (buffer.isDeadAt(b.instances) || llvm::is_contained(returned, &buffer) ||
        (isTensor ? !isFresh && !buffer.wasTensor
                  : !isFresh || !result.type.isDense))
      b.giveUp("a result that is not a fresh buffer of its own");
    returned.push_back(&buffer);
  });
  for (const Value &size : view.sizes) {
    if (size.poison)
      b.giveUp("a result whose size may be poison");
    b.strayAt(b.numberOf(size, "a size").lt_set(b.constant(0)));
    giveScalar(size, {Focus::Kind::Result, index});
  }
  const size_t before = b.graph.accesses.size();
  observe(view, {Focus::Kind::Result, index});
  for (const Access &read : llvm::drop_begin(b.graph.accesses, before))
    if (!result.isTensor && !read.cell.is_injective())
      b.giveUp("a result that overlaps itself");
}
