// A file is a header and then sections, in any order. The functions are in one,
// and refer to the tables in the others.
#include "ir/cutile/Bytecode.h"

#include "ir/cutile/Layouts.h"
#include "ir/cutile/Tables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace memproof;
using namespace memproof::cutile;
using llvm::StringRef;
using llvm::Twine;

static constexpr StringRef kMagic{"\x7FTileIR\0", 8};

bool Op::has(StringRef field) const {
  return llvm::any_of(fields,
                      [&](const Field &own) { return own.name == field; });
}

const Op::Field &Op::operator[](StringRef field) const {
  static const Field kNone;
  const auto found = std::ranges::find(fields, field, &Field::name);
  return found == fields.end() ? kNone : *found;
}

int64_t Op::number(StringRef field, int64_t otherwise) const {
  const Numbers &numbers = (*this)[field].numbers;
  return numbers.empty() ? otherwise : numbers.front();
}

namespace {

class FunctionReader {
public:
  FunctionReader(const Tables &tables, size_t &opCount)
      : tables(tables), opCount(opCount) {}

  Function read(Cursor &in) && {
    constexpr uint64_t kIsEntry = 2, kHasHints = 4;
    function.name = tables.string(in);
    const TypeId type = tables.type(in);
    const uint64_t flags = in.fixed(1);
    function.isEntry = (flags & kIsEntry) != 0;
    // Functions count from 1 here, and 0 is for one without lines.
    if (const size_t number =
            in.index(tables.firstLines.size() + 1, "list of locations")
                .value_or(0))
      nextLine = tables.firstLines[number - 1];
    function.source = takeLine();
    if (function.isEntry && (flags & kHasHints) != 0)
      readAttribute(in, 0);
    Cursor body = in.take(in.varint(), "a function");
    if (!in.hasFailed() && typeAt(type).kind != TypeKind::Function)
      body.fail("the type of a function is no function type");
    if (!in.hasFailed())
      function.body.arguments = define(typeAt(type).parameters, body);
    while (!body.atEnd())
      function.body.ops.push_back(readOp(body, 0));
    return std::move(function);
  }

private:
  const Type &typeAt(TypeId id) const {
    return tables.types[static_cast<size_t>(id)];
  }

  SourceLine takeLine() {
    return nextLine < tables.lines.size() ? tables.lines[nextLine++]
                                          : SourceLine();
  }

  void spend(size_t count, Cursor &in) {
    opCount += count;
    if (opCount > kMostOps)
      in.fail("there are more than " + Twine(kMostOps) + " ops and arguments");
  }

  llvm::SmallVector<ValueId, 2> define(llvm::ArrayRef<TypeId> types,
                                       Cursor &in) {
    llvm::SmallVector<ValueId, 2> defined;
    spend(types.size() - size_t{!types.empty()}, in);
    for (const TypeId type : types.take_front(in.hasFailed() ? 0 : kMostOps)) {
      defined.push_back(ValueId(function.values.size()));
      function.values.push_back(type);
    }
    llvm::append_range(visible, defined);
    return defined;
  }

  void readTypes(Cursor &in, uint64_t count,
                 llvm::SmallVectorImpl<TypeId> &types) const {
    for (; count > 0; --count)
      types.push_back(tables.type(in));
  }

  void skipDictionary(Cursor &in, unsigned depth) {
    for (uint64_t count = in.count(); count > 0; --count) {
      tables.string(in);
      readAttribute(in, depth + 1);
    }
  }

  /// A byte of flags, and each of the two numbers that it announces.
  static void readPair(Cursor &in, Attribute &attribute) {
    const uint64_t flags = in.fixed(1);
    if ((flags & 1) != 0)
      attribute.first = in.signedVarint();
    if ((flags & 2) != 0)
      attribute.second = in.signedVarint();
  }

  Attribute readAttribute(Cursor &in, unsigned depth) {
    enum Tag : uint8_t {
      Integer = 1,
      Float,
      Bool,
      TypeName,
      String,
      Array,
      DivBy = 8,
      SameElements,
      Dictionary,
      Hints,
      Bounded,
    };
    if (depth > kDeepestNesting)
      in.fail("attributes are nested too deeply");
    Attribute attribute;
    switch (const uint64_t tag = in.varint()) {
    case Integer:
    case Float: {
      attribute.kind = Attribute::Kind::Number;
      attribute.type = tables.type(in);
      if (in.hasFailed())
        break;
      const TypeKind kind = typeAt(attribute.type).kind;
      attribute.bits = tag == Integer         ? in.varint()
                       : kind > TypeKind::F64 ? in.fixed(1)
                                              : in.floatBits();
      break;
    }
    case Bool:
      attribute.kind = Attribute::Kind::Number;
      attribute.bits = in.fixed(1);
      break;
    case TypeName:
      tables.type(in);
      break;
    case String:
      tables.string(in);
      break;
    case Array:
      for (uint64_t count = in.count(); count > 0; --count)
        readAttribute(in, depth + 1);
      break;
    case DivBy:
      attribute.kind = Attribute::Kind::DivBy;
      attribute.bits = in.varint();
      readPair(in, attribute);
      break;
    case SameElements:
      attribute.kind = Attribute::Kind::SameElements;
      attribute.groups = in.numbers(8);
      break;
    case Dictionary:
    case Hints:
      skipDictionary(in, depth);
      break;
    case Bounded:
      attribute.kind = Attribute::Kind::Bounded;
      readPair(in, attribute);
      break;
    default:
      in.fail("there is no kind of attribute " + Twine(tag));
    }
    return attribute;
  }

  Block readRegion(Cursor &in, unsigned depth) {
    Block block;
    const uint64_t blocks = in.varint();
    if (blocks > 1)
      in.fail("a region has more than one block");
    if (depth >= kDeepestNesting)
      in.fail("regions are nested more than " + Twine(kDeepestNesting) +
              " deep");
    if (blocks == 0 || in.hasFailed())
      return block;
    const size_t outer = visible.size();
    llvm::SmallVector<TypeId> types;
    readTypes(in, in.count(), types);
    block.arguments = define(types, in);
    for (uint64_t count = in.count(); count > 0 && !in.hasFailed(); --count)
      block.ops.push_back(readOp(in, depth + 1));
    visible.resize(outer);
    return block;
  }

  void readField(Cursor &in, FieldLayout::Kind kind, Op::Field &field) {
    using enum FieldLayout::Kind;
    const bool isList = kind == Operands || kind == Attributes;
    const uint64_t count = isList ? in.count() : 1;
    spend(count / 16, in);
    for (uint64_t read = 0; read < count && !in.hasFailed(); ++read)
      if (kind == Number)
        field.numbers.push_back(static_cast<int64_t>(in.varint()));
      else if (kind == Numbers)
        field.numbers = in.numbers(4);
      else if (kind == String)
        field.bytes = tables.string(in);
      else if (kind == Constant)
        field.bytes = tables.constant(in);
      else if (kind == Attribute || kind == Attributes)
        field.attributes.push_back(readAttribute(in, 0));
      else if (kind != Unit)
        if (const auto index = in.index(visible.size(), "value"))
          field.values.push_back(visible[*index]);
  }

  Op readOp(Cursor &in, unsigned depth) {
    using enum FieldLayout::Kind;
    Op op;
    op.byte = in.position();
    op.source = takeLine();
    spend(1, in);
    Cursor start = in;
    const uint64_t opcode = in.varint();
    const OpLayout *layout = findLayout(opcode, tables.minor);
    if (!layout)
      start.fail(llvm::formatv("version {0}.{1} has no op with the code {2}",
                               kMajor, tables.minor, opcode));
    if (!layout || in.hasFailed())
      return op;
    op.name = layout->name;
    llvm::SmallVector<TypeId> types;
    uint64_t flags = 0;
    for (const FieldLayout &field : layout->fields) {
      if (field.since > tables.minor ||
          (field.isOptional && std::exchange(flags, flags / 2) % 2 == 0))
        continue;
      if (field.kind == ResultType || field.kind == ResultTypes) {
        readTypes(in, field.kind == ResultType ? 1 : in.count(), types);
      } else if (field.kind == Flags) {
        flags = in.varint();
      } else if (field.kind == Hints) {
        skipDictionary(in, 0);
      } else if (field.kind == Regions) {
        const size_t count = op.name == "if" ? 2 : 1;
        if (in.varint() != count)
          in.fail("'" + op.name + "' has the wrong number of regions");
        while (op.regions.size() < count)
          op.regions.push_back(readRegion(in, depth));
      } else {
        if (op.fields.empty() || op.fields.back().name != field.name)
          op.fields.emplace_back().name = field.name;
        readField(in, field.kind, op.fields.back());
      }
    }
    if (flags != 0)
      start.fail("'" + op.name + "' has flags that this version lacks");
    op.results = define(types, in);
    return op;
  }

  const Tables &tables;
  /// Of the whole file.
  size_t &opCount;
  Function function;
  /// By the numbers that operands use, which each region hands back.
  std::vector<ValueId> visible;
  size_t nextLine = SIZE_MAX;
};

enum Section : uint8_t {
  End,
  Strings,
  Functions,
  Debug,
  Constants,
  Types,
  Globals,
  Producer,
  SectionCount,
};
using Sections = std::array<std::optional<Cursor>, SectionCount>;

} // namespace

/// Gives the minor version.
static unsigned readHeader(Cursor &in) {
  if (in.bytes(kMagic.size()) != kMagic)
    in.fail("it does not start as CUDA Tile IR bytecode does");
  Cursor start = in;
  const uint64_t major = in.fixed(1), minor = in.fixed(1), tag = in.fixed(2);
  if (major != kMajor || minor < kOldestMinor || minor > kNewestMinor ||
      tag != 0)
    start.fail(llvm::formatv(
        "it has version {0}.{1}{2}, and memproof reads {3}.{4} to {3}.{5}",
        major, minor, tag == 0 ? "" : "." + std::to_string(tag), kMajor,
        kOldestMinor, kNewestMinor));
  return minor;
}

static Sections readSections(Cursor &in) {
  static constexpr std::array kNames{"",
                                     "the section of strings",
                                     "the section of functions",
                                     "the debug section",
                                     "the section of constants",
                                     "the section of types",
                                     "the section of globals",
                                     "the producer's section"};
  constexpr uint64_t kIsAligned = 0x80;
  Sections sections;
  while (const uint64_t head = in.fixed(1)) {
    const uint64_t id = head & ~kIsAligned;
    if (id == End || id >= SectionCount || sections[id]) {
      in.fail("section " + Twine(id) + " is unknown, or comes twice");
      break;
    }
    const uint64_t length = in.varint();
    if ((head & kIsAligned) != 0)
      in.align(in.varint());
    sections[id] = in.take(length, kNames[id]);
  }
  in.finish();
  return sections;
}

static Global readGlobal(const Tables &tables, Cursor &in) {
  Global global;
  global.name = tables.string(in);
  global.type = tables.type(in);
  global.bytes = tables.constant(in);
  global.alignment = in.varint();
  if (tables.minor >= 3) {
    global.isPrivate = in.varint() != 0;
    global.isConstant = in.varint() != 0;
  }
  return global;
}

bool cutile::isBytecode(StringRef bytes) {
  return bytes.size() >= 2 && kMagic.starts_with(bytes.take_front(7));
}

bool cutile::isBytecodeFile(const std::string &path) {
  if (!llvm::sys::fs::is_regular_file(path))
    return false;
  const auto file =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                  /*RequiresNullTerminator=*/false);
  return StringRef(path).ends_with(".tileirbc") ||
         (file && isBytecode((*file)->getBuffer()));
}

llvm::Expected<Module> cutile::readBytecode(StringRef bytes) {
  if (bytes.size() > kMostBytes)
    return llvm::createStringError("it has more than " +
                                   Twine(kMostBytes >> 20) + " MiB");
  Cursor::File file{bytes, std::nullopt};
  Cursor in(file, bytes, "the file");
  Tables tables;
  tables.minor = readHeader(in);
  Sections sections = readSections(in);
  for (const auto &[id, read] : {std::pair(Strings, &Tables::readStrings),
                                 std::pair(Constants, &Tables::readConstants),
                                 std::pair(Types, &Tables::readTypes),
                                 std::pair(Debug, &Tables::readLines)})
    if (const std::optional<Cursor> &section = sections[id])
      (tables.*read)(*section);

  Module module;
  auto readEach = [&](Section id, auto read) {
    std::optional<Cursor> &section = sections[id];
    if (!section)
      return;
    const uint64_t count = section->count();
    if (count > kMostOps)
      section->fail("there are more than " + Twine(kMostOps) + " symbols");
    for (uint64_t done = 0; done < count && !in.hasFailed(); ++done)
      read(*section);
    // NVIDIA's own writer pads the functions, and cutile-python does not.
    if (id == Functions && !section->atEnd())
      section->align(8);
    section->finish();
  };
  readEach(Globals, [&](Cursor &section) {
    module.globals.push_back(readGlobal(tables, section));
  });
  size_t opCount = 0;
  readEach(Functions, [&](Cursor &section) {
    module.functions.push_back(FunctionReader(tables, opCount).read(section));
  });
  if (std::optional<Cursor> &section = sections[Producer])
    module.producer = tables.string(*section);
  if (file.failure)
    return llvm::createStringError(*file.failure);
  module.types = std::move(tables.types);
  return module;
}
