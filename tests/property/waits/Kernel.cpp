#include "tests/property/waits/Run.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::waits;
using fuzz::Choices;

static Bit anyBit(Choices &choices) {
  return {choices.oneIn(2), choices.oneIn(2), choices.oneIn(2)};
}

static Guard anyGuard(Choices &choices) {
  return Guard(choices.oneIn(3) ? choices.between(1, 4) : 0);
}

Kernel waits::mutate(Kernel kernel, Choices &choices) {
  std::vector<Statement> &part = kernel.parts[choices.below(3)];
  if (part.empty())
    return kernel;
  const auto at = part.begin() + choices.below(part.size());
  switch (choices.below(8)) {
  case 0:
  case 1:
    part.erase(at);
    break;
  case 2:
    at->guard = anyGuard(choices);
    break;
  case 3:
    at->place = anyBit(choices);
    break;
  case 4:
    if (at->kind == Kind::Wait)
      at->number = choices.below(3);
    else if (at->kind >= Kind::Arrive)
      kernel.counts[at->number] = choices.between(1, 3);
    break;
  default:
    std::iter_swap(at, at + 1 == part.end() ? part.begin() : at + 1);
  }
  return kernel;
}

/// Each access is followed by all that could be needed to order it.
static Kernel generateFenced(Choices &choices) {
  Kernel kernel;
  const bool hasObjects = choices.oneIn(2);
  unsigned column = 0;
  std::array<unsigned, 2> phases{};
  for (auto [index, part] : llvm::enumerate(kernel.parts)) {
    const std::array before = phases;
    for (unsigned count = choices.between(1, 2); count != 0; --count) {
      Statement access{choices.among({Kind::Load, Kind::Load, Kind::Store,
                                      Kind::Copy, Kind::Copy}),
                       anyGuard(choices),
                       anyBit(choices),
                       anyBit(choices),
                       choices.oneIn(4),
                       column++};
      access.place.addsThread |= access.kind != Kind::Load;
      part.push_back(access);
      if (access.kind == Kind::Copy)
        part.insert(part.end(), {{Kind::Commit}, {Kind::Wait}});
      if (!hasObjects || choices.oneIn(3)) {
        part.push_back({Kind::Barrier});
        continue;
      }
      const unsigned object = choices.below(2);
      const Bit parity{phases[object]++ % 2 != 0};
      for (const Kind kind : {Kind::Arrive, Kind::WaitPhase})
        part.push_back({kind, Guard::Always, parity, {}, false, object});
    }
    // The trips are odd in number, so the parity after them is that after one.
    for (Statement &s : part)
      if (index == 1 && s.kind == Kind::WaitPhase)
        s.place.addsTrip = (phases[s.number] - before[s.number]) % 2 != 0;
  }
  return kernel;
}

Kernel waits::generate(Choices &choices) {
  Kernel kernel = generateFenced(choices);
  for (unsigned tries = choices.below(40); tries != 0; --tries)
    if (Kernel looser = mutate(kernel, choices);
        run(looser, false) && run(looser, true))
      kernel = std::move(looser);
  return kernel;
}

static std::string print(const Statement &s, unsigned id, const char *trip) {
  std::string text;
  llvm::raw_string_ostream out(text);
  auto bit = [&](Bit sum, char name) {
    out << llvm::formatv(
        "%{0}{1} = affine.apply affine_map<()[t, k] -> (({2} + "
        "t * {3} + k * {4}) mod 2)>()[%t, {5}]\n",
        name, id, +sum.constant, +sum.addsThread, +sum.addsTrip, trip);
  };
  bit(s.place, 'p');
  bit(s.other, 'o');
  const std::array kOps{
      "%v{0} = memref.load {2}\n"
      "memref.store %v{0}, %out[%t, {3}, %c{1}] : memref<2x3x8xi32>",
      "%v{0} = arith.constant {1} : i32\nmemref.store %v{0}, {2}",
      "%v{0} = nvgpu.device_async_copy %global[%o{0}], %shared[%p{0}], 1 : "
      "memref<2xi32> to memref<2xi32, 3>",
      "%v{0} = nvgpu.device_async_create_group {{}",
      "nvgpu.device_async_wait %token {{numGroups = {1} : i32}",
      "gpu.barrier",
      "%v{0} = nvgpu.mbarrier.arrive %bars[%c{1}] : !bars -> "
      "!nvgpu.mbarrier.token",
      "%v{0} = arith.index_cast %p{0} : index to i1\n"
      "nvgpu.mbarrier.try_wait.parity %bars[%c{1}], %v{0}, %c1 : !bars"};
  const std::string cell =
      llvm::formatv(s.isGlobal ? "%global[%p{0}] : memref<2xi32>"
                               : "%shared[%p{0}] : memref<2xi32, 3>",
                    id);
  const std::string op = llvm::formatv(
      /*Validate=*/false, kOps[static_cast<size_t>(s.kind)], id, s.number, cell,
      trip);
  if (s.guard == Guard::Always)
    return text + op + "\n";
  return text + "scf.if " +
         std::array{"", "%first", "%second", "%flag",
                    "%noFlag"}[static_cast<size_t>(s.guard)] +
         " {\n" + op + "\n}\n";
}

std::string waits::toMlir(const Kernel &kernel) {
  std::string text = R"(
!bars = !nvgpu.mbarrier.group<memorySpace = 3, num_barriers = 2>
func.func @k(%global: memref<2xi32> {llvm.noalias}, %out: memref<2x3x8xi32> {llvm.noalias}, %flag: i1)
    attributes {gpu.known_block_size = array<i32: 2, 1, 1>, gpu.known_grid_size = array<i32: 1, 1, 1>} {
)";
  for (unsigned number = 0; number < kColumns; ++number)
    text += llvm::formatv("%c{0} = arith.constant {0} : index\n", number);
  text += R"(%t = gpu.thread_id x
%true = arith.constant true
%noFlag = arith.xori %flag, %true : i1
%first = arith.cmpi eq, %t, %c0 : index
%second = arith.cmpi eq, %t, %c1 : index
%token = nvgpu.device_async_create_group {}
%shared = memref.alloc() : memref<2xi32, 3>
%offset = affine.apply affine_map<()[t] -> (t + 100)>()[%t]
%initial = arith.index_cast %offset : index to i32
memref.store %initial, %shared[%t] : memref<2xi32, 3>
)";
  if (llvm::any_of(llvm::concat<const Statement>(
                       kernel.parts[0], kernel.parts[1], kernel.parts[2]),
                   [](const Statement &s) { return s.kind >= Kind::Arrive; })) {
    text += "%bars = nvgpu.mbarrier.create -> !bars\n";
    for (auto [object, count] : llvm::enumerate(kernel.counts))
      text += llvm::formatv("nvgpu.mbarrier.init %bars[%c{0}], %c{1} : !bars\n",
                            object, count);
  }
  text += "gpu.barrier\n";
  unsigned id = 0;
  for (auto [index, part] : llvm::enumerate(kernel.parts)) {
    text += index == 1 ? "scf.for %k = %c0 to %c3 step %c1 {\n" : "";
    for (const Statement &s : part)
      text += print(s, id++, index == 1 ? "%k" : "%c0");
    text += index == 1 ? "}\n" : "";
  }
  return text + "return\n}\n";
}
