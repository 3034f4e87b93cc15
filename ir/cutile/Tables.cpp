#include "ir/cutile/Tables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace memproof::cutile;
using llvm::StringRef;
using llvm::Twine;

void Tables::readStrings(Cursor in) {
  for (Cursor &entry : in.table(4, "a string"))
    strings.push_back(entry.all());
}

void Tables::readConstants(Cursor in) {
  for (Cursor &entry : in.table(8, "a constant"))
    constants.push_back(entry.bytes(entry.varint()));
}

StringRef Tables::string(Cursor &in) const {
  const std::optional<size_t> index = in.index(strings.size(), "string");
  return index ? strings[*index] : "";
}

StringRef Tables::constant(Cursor &in) const {
  const std::optional<size_t> index = in.index(constants.size(), "constant");
  return index ? constants[*index] : "";
}

TypeId Tables::type(Cursor &in) const {
  return TypeId(in.index(types.size(), "type").value_or(0));
}

bool Type::isNumber() const {
  using enum TypeKind;
  return kind <= F8E5M2 || kind == F8E8M0FNU || kind == F4E2M1FN || kind == I4;
}

static void readTileView(const Tables &tables, Cursor &in, Type &view) {
  const bool hasFlags = tables.minor >= 3;
  bool isPadded = hasFlags && in.varint() != 0;
  view.shape = in.numbers(4);
  view.strides =
      view.kind == TypeKind::StridedView ? in.numbers(4) : view.shape;
  view.inner = tables.type(in);
  if (view.kind == TypeKind::GatherScatterView) {
    view.sparseDimension = in.index(view.shape.size(), "dimension").value_or(0);
    view.dimensions =
        Numbers(llvm::to_vector(llvm::seq(std::ssize(view.shape))));
  } else {
    view.dimensions = in.numbers(4);
  }
  isPadded = hasFlags ? isPadded : in.varint() != 0;
  constexpr size_t kPaddings = 5;
  if (isPadded)
    view.padding = Padding(in.index(kPaddings, "padding value").value_or(0));
}

static Type readType(const Tables &tables, Cursor &in) {
  using enum TypeKind;
  const TypeKind last = tables.minor >= 3   ? I4
                        : tables.minor == 2 ? F8E8M0FNU
                                            : Token;
  Type type;
  type.kind = TypeKind(
      in.index(static_cast<size_t>(last) + 1, "kind of type").value_or(0));
  if (type.kind == Pointer || type.kind == Tile || type.kind == TensorView)
    type.inner = tables.type(in);
  if (type.kind == Tile || type.kind == TensorView)
    type.shape = in.numbers(8);
  if (type.kind == TensorView)
    type.strides = in.numbers(8);
  if (type.isTileView())
    readTileView(tables, in, type);
  if (type.kind == TypeKind::Function)
    for (auto *list : {&type.parameters, &type.results}) {
      list->resize(in.count());
      std::ranges::generate(*list, [&] { return tables.type(in); });
    }
  return type;
}

/// Each kind is made only of simpler ones, so no type contains itself.
static bool isWellFormed(const Type &type, const Type &inner) {
  auto arePositive = [&](const Numbers &numbers) {
    return llvm::all_of(numbers, [&](int64_t number) {
      return number > 0 || (type.kind == TypeKind::TensorView &&
                            (number == 0 || number == Type::kDynamic));
    });
  };
  if (!arePositive(type.shape) || !arePositive(type.strides))
    return false;
  const size_t rank = type.shape.size();
  if (type.isTileView())
    return inner.kind == TypeKind::TensorView && inner.shape.size() == rank &&
           type.strides.size() == rank &&
           std::ranges::is_permutation(
               type.dimensions, llvm::to_vector(llvm::seq<int64_t>(rank)));
  if (type.kind == TypeKind::Tile)
    return inner.isNumber() || inner.kind == TypeKind::Pointer;
  return (type.kind != TypeKind::Pointer &&
          type.kind != TypeKind::TensorView) ||
         (inner.isNumber() && type.strides.size() == rank);
}

void Tables::readTypes(Cursor in) {
  std::vector<Cursor> entries = in.table(4, "a type");
  types.resize(entries.size());
  for (auto [type, entry] : llvm::zip(types, entries)) {
    type = readType(*this, entry);
    entry.finish();
  }
  for (auto [type, entry] : llvm::zip(types, entries))
    if (!isWellFormed(type, types[static_cast<size_t>(type.inner)]))
      entry.fail("the type before this byte is malformed");
}

namespace {

/// The debug attributes that say where an op comes from.
struct Place {
  SourceLine line;
  /// Of a call site: attributes, which count from 1.
  uint64_t callee = 0, caller = 0;
};

} // namespace

static Place readPlace(const Tables &tables, Cursor &in) {
  constexpr uint64_t kLocation = 4, kCallSite = 6;
  Place place;
  const uint64_t tag = in.varint();
  if (tag == kLocation) {
    in.varint(); // Its scope.
    place.line.file = tables.string(in);
    place.line.line = in.varint();
    place.line.column = in.varint();
  } else if (tag == kCallSite) {
    place.callee = in.varint();
    place.caller = in.varint();
  }
  return place;
}

/// The innermost line that is the user's, and not one of cuTile's own library.
static SourceLine resolve(llvm::ArrayRef<Place> places, uint64_t id,
                          unsigned &steps) {
  if (id - 1 >= places.size() || steps == 0)
    return {};
  --steps;
  const Place &place = places[id - 1];
  if (place.callee == 0)
    return place.line;
  const SourceLine callee = resolve(places, place.callee, steps);
  return callee.line == 0 || callee.file.contains("cuda/tile/") ||
                 callee.file == "_stub.py" || callee.file.contains("/cuTile/")
             ? resolve(places, place.caller, steps)
             : callee;
}

void Tables::readLines(Cursor in) {
  firstLines.resize(in.count(4));
  in.align(4);
  std::ranges::generate(firstLines, [&] { return in.fixed(4); });
  std::vector<uint64_t> ids(in.count(8));
  in.align(8);
  std::ranges::generate(ids, [&] { return in.fixed(8); });
  std::vector<Place> places;
  for (Cursor &entry : in.table(4, "a debug attribute"))
    places.push_back(readPlace(*this, entry));
  for (const uint64_t id : ids) {
    if (id > places.size())
      return in.fail("there is no debug attribute " + Twine(id));
    // Call sites may form a cycle.
    unsigned steps = 64;
    lines.push_back(resolve(places, id, steps));
  }
}
