// A layout lists its fields in the order of the file. Each is a letter of
// FieldLayout::Kind, then `?` if a flag says whether it is there, `:name`, and
// `@N` if it came with version 13.N. The operands named `in` add up to one
// list.
#include "ir/cutile/Layouts.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace memproof::cutile;
using llvm::StringRef;

namespace {

struct Row {
  /// Such as "absf=0 atan2=110@2": names, opcodes and versions.
  const char *ops, *layout;
};

} // namespace

static constexpr Row kRows[] = {
    // Values.
    {"iota=58 make_token=68", "t"},
    {"constant=16", "t c:value"},
    {"absf=0 absi=1 bitcast=9 broadcast=11 ceil=13 cos=18 cosh=19 floor=39 "
     "int_to_ptr=51 log=63 log2=64 make_partition_view=66 negf=79 "
     "ptr_to_int=86 ptr_to_ptr=87 reshape=91 sin=98 sinh=99 tan=105 pack=111@3 "
     "unpack=112@3 make_gather_scatter_view=115@3 make_strided_view=116@3",
     "t v:in"},
    {"andi=4 mulhii=77 offset=81 ori=82 pow=84 remf=89 xori=108 atan2=110@2",
     "t v:in v:in"},
    {"select=95", "t v:in v:in v:in"},
    {"addi=3 muli=78 shli=96 subi=104", "t n:overflow v:in v:in"},
    {"negi=80", "t n:overflow@2 v:in"},
    {"trunci=107", "t n:overflow v:in"},
    {"exti=37", "t n:signed v:in"},
    {"maxi=70 mini=72 remi=90 shri=97", "t n:signed v:in v:in"},
    {"divi=21", "t n:signed n:rounding v:in v:in"},
    {"cmpi=15", "t n:predicate n:signed v:in v:in"},
    {"cmpf=14", "t n:predicate n:ordered v:in v:in"},
    {"addf=2 divf=20 mulf=76 subf=103", "t f u?:flushes n:rounding v:in v:in"},
    {"fma=40", "t f u?:flushes n:rounding v:in v:in v:in"},
    {"sqrt=100", "t f u?:flushes n:rounding v:in"},
    {"exp2=24 rsqrt=93", "t f u?:flushes v:in"},
    {"exp=23", "t n:rounding@3 v:in"},
    {"tanh=106", "t n:rounding@2 v:in"},
    {"maxf=69 minf=71", "t f u?:propagates_nan u?:flushes v:in v:in"},
    {"ftof=42", "t n:rounding v:in"},
    {"ftoi=43 itof=59", "t n:signed n:rounding v:in"},
    {"cat=12", "t n:axis v:in v:in"},
    {"extract=38 join_tokens=60", "T V:in"},
    {"permute=83", "t N:order v:in"},
    {"mmaf=73", "t f@3 u?:fast@3 v:in v:in v:in"},
    {"mmai=74", "t n:left_signed n:right_signed v:in v:in v:in"},
    {"mmaf_scaled=114@3", "t v:in v:in v:in v:in v:in"},
    {"reduce=88", "T n:axis A:identities V:in R"},
    {"scan=94", "T n:axis n:reverse A:identities V:in R"},
    {"assume=6", "t a:predicate v:in"},
    {"get_num_tile_blocks=46 get_tile_block_id=48", "t t t"},

    // Memory.
    {"get_global=44", "t s:name"},
    {"alloca=113@3", "t f u?:global n:count n:alignment"},
    {"make_tensor_view=67", "T v:in V:shape V:strides"},
    {"get_index_space_shape=45 get_tensor_shape=47", "T v:in"},
    {"load_ptr_tko=61",
     "t t f n:ordering n?:scope h? v:in v?:mask v?:padding v?:token"},
    {"store_ptr_tko=101",
     "t f n:ordering n?:scope h? v:in v:value v?:mask v?:token"},
    {"load_view_tko=62", "T f n:ordering n?:scope h? v:in V:indices v?:token"},
    {"store_view_tko=102",
     "T f n:ordering n?:scope h? v:value v:in V:indices v?:token"},
    {"atomic_cas_tko=7",
     "t t f n:ordering n:scope v:in v:expected v:value v?:mask v?:token"},
    {"atomic_rmw_tko=8",
     "t t f n:ordering n:scope n:mode v:in v:value v?:mask v?:token"},
    {"atomic_red_view_tko=117@3",
     "T f n:ordering n:scope n:mode v:in V:indices v:value v?:token"},

    // Control.
    {"assert=5", "s:message v:in"},
    {"print_tko=85", "T f@2 s:format V:in v?:token@2"},
    {"break=10 continue=17 return=92 yield=109", "T V:in"},
    {"if=50", "T v:in R"},
    {"for=41", "T f@2 u?:unsigned@2 V:in R"},
    {"loop=65", "T V:in R"},
};

/// Takes a trailing `@N` off `word`.
static unsigned takeVersion(StringRef &word) {
  const auto [rest, version] = word.split('@');
  word = rest;
  return version.empty() ? kOldestMinor : version.front() - '0';
}

static std::vector<FieldLayout> parseLayout(StringRef layout) {
  std::vector<FieldLayout> fields;
  for (StringRef word : llvm::split(layout, ' ')) {
    const unsigned since = takeVersion(word);
    const auto [kind, name] = word.split(':');
    fields.push_back(
        {FieldLayout::Kind(kind.front()), name, kind.ends_with("?"), since});
  }
  return fields;
}

llvm::ArrayRef<OpLayout> memproof::cutile::opLayouts() {
  static const std::vector<OpLayout> layouts = [] {
    std::vector<OpLayout> all;
    for (const Row &row : kRows)
      for (StringRef word : llvm::split(row.ops, ' ')) {
        const unsigned since = takeVersion(word);
        const auto [name, number] = word.split('=');
        unsigned opcode = 0;
        llvm::to_integer(number, opcode);
        all.push_back({name, opcode, since, parseLayout(row.layout)});
      }
    std::ranges::sort(all, {}, &OpLayout::opcode);
    return all;
  }();
  return layouts;
}

const OpLayout *memproof::cutile::findLayout(uint64_t opcode, unsigned minor) {
  const llvm::ArrayRef<OpLayout> all = opLayouts();
  const OpLayout *found = llvm::partition_point(
      all, [&](const OpLayout &layout) { return layout.opcode < opcode; });
  return found != all.end() && found->opcode == opcode && found->since <= minor
             ? found
             : nullptr;
}
