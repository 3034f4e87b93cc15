#include "oracle/tiles/Buffers.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tiles;

int64_t tiles::Window::end() const {
  uint64_t last = 0;
  for (auto [size, stride] : llvm::zip(sizes, strides))
    last += (size - 1) * stride;
  return begin + static_cast<int64_t>((last + 1) * element.bytes());
}

/// The dimensions of `window` from the slowest, if its cells follow one
/// another.
static std::optional<llvm::SmallVector<size_t>>
denseOrderOf(const tiles::Window &window) {
  llvm::SmallVector<size_t> dims;
  for (auto [dim, size] : llvm::enumerate(window.sizes))
    if (size != 1)
      dims.push_back(dim);
  llvm::sort(dims, [&](size_t x, size_t y) {
    return window.strides[x] > window.strides[y];
  });
  uint64_t cells = 1;
  for (const size_t dim : llvm::reverse(dims))
    if (window.strides[dim] != std::exchange(cells, cells * window.sizes[dim]))
      return std::nullopt;
  return dims;
}

size_t Buffers::allocate(uint64_t bytes, Term guard) {
  buffers.push_back({static_cast<int64_t>(bytes), guard});
  return buffers.size() - 1;
}

void Buffers::release(size_t buffer) {
  note({buffer, 0, {static_cast<uint64_t>(buffers[buffer].bytes)}, {1}, {8}},
       /*writes=*/true, Term::truth(true));
  buffers[buffer].isLive = false;
}

void Buffers::note(const Window &window, bool writes, Term guard) {
  const Buffer &buffer = buffers[window.buffer];
  if (!buffer.isLive || window.begin < 0 || window.end() > buffer.bytes ||
      window.begin % window.element.bytes() != 0)
    throw Obstacle{"an access outside any live buffer"};
  auto conflicts = [&](const Access &other) {
    return (writes || other.writes) && other.fencedUnder != guard &&
           other.window.meets(window);
  };
  if (llvm::any_of(loose, conflicts))
    throw Obstacle{"an access that may lack a barrier"};
  for (const Transfer &transfer : transfers)
    if (llvm::any_of(transfer.accesses, conflicts))
      throw Obstacle{"an access that may lack a wait"};
  if (mode == Mode::Loose)
    loose.push_back({window, writes, {}, guard});
  else if (mode == Mode::Async)
    transfers.back().accesses.push_back({window, writes});
}

void Buffers::noteGlobalAccess(unsigned set, bool writes) {
  if (mode == Mode::Async && !writes)
    transfers.back().globalReads.push_back(set);
  else if (writes && (mode != Mode::InOrder ||
                      llvm::any_of(transfers, [&](const Transfer &each) {
                        return llvm::is_contained(each.globalReads, set);
                      })))
    throw Obstacle{"a store to memory that a copy in flight may be reading"};
}

/// `window` as a tile, if it is a box within `content`.
std::optional<Item> Buffers::partOf(const Content &content,
                                    const Window &window) {
  const Window &whole = content.window;
  const std::optional<llvm::SmallVector<size_t>> order = denseOrderOf(whole);
  if (!content.tile || !order || whole.element.width != window.element.width ||
      window.begin < whole.begin || window.end() > whole.end())
    return std::nullopt;
  Sizes first(whole.sizes.size());
  uint64_t rest = (window.begin - whole.begin) / whole.element.bytes();
  for (const size_t dim : *order) {
    first[dim] = rest / whole.strides[dim];
    rest %= whole.strides[dim];
  }
  // For each dimension of the whole: the one of the window that runs along it.
  llvm::SmallVector<std::optional<size_t>> along(first.size());
  for (auto [own, size, stride] :
       llvm::enumerate(window.sizes, window.strides)) {
    if (size == 1)
      continue;
    const auto *dim = llvm::find_if(
        *order, [&](size_t d) { return whole.strides[d] == stride; });
    if (dim == order->end() || along[*dim] ||
        first[*dim] + size > whole.sizes[*dim])
      return std::nullopt;
    along[*dim] = own;
  }
  return tiles.make(
      window.sizes, [this, first, along, tile = content.tile](Point point) {
        llvm::SmallVector<Term, 4> indices;
        for (auto [start, own] : llvm::zip(first, along))
          indices.push_back(s.compute(Operation::on(Op::Add, kIndexWidth),
                                      own ? point[*own] : s.t.index(0),
                                      s.t.constant(kIndexWidth, start)));
        return tile->at(indices);
      });
}

Item Buffers::read(const Window &window, Term guard) {
  note(window, /*writes=*/false, guard);
  for (const Content &content :
       llvm::reverse(buffers[window.buffer].contents)) {
    if (!content.window.meets(window))
      continue;
    if (const std::optional<Item> part = partOf(content, window))
      return *part;
    break;
  }
  // A pipeline reads ahead into slots that it has not filled, and drops that.
  return tiles.make(
      window.sizes,
      [this, width = window.element.width,
       name = s.fresh(kIndexWidth, uses::kOtherData)](Point point) {
        llvm::SmallVector<Term> operands(point);
        operands.push_back(name);
        const Term bits = s.symbol(Kind::Part, operands, width);
        return Item{bits, s.symbol(Kind::IsPoison, bits, 1)};
      });
}

void Buffers::write(const Window &window, Item tile, Term guard) {
  if (!denseOrderOf(window) && mode != Mode::InOrder)
    throw Obstacle{"a write to a buffer with gaps"};
  note(window, /*writes=*/true, guard);
  ++writeCount;
  Buffer &buffer = buffers[window.buffer];
  llvm::erase_if(buffer.contents, [&](const Content &old) {
    return window.begin <= old.window.begin && old.window.end() <= window.end();
  });
  buffer.contents.push_back(
      {window, guard == buffer.guard ? tile.tile : nullptr});
}

void Buffers::forget() {
  for (Buffer &buffer : buffers)
    buffer.contents.clear();
}

void Buffers::beginAsync() {
  mode = Mode::Async;
  transfers.push_back({commits});
}

void Buffers::endAsync(std::optional<Term> tag) {
  mode = Mode::InOrder;
  if (tag && llvm::is_contained(
                 llvm::map_range(transfers, std::mem_fn(&Transfer::tag)), tag))
    throw Obstacle{"two transfers with one tag"};
  transfers.back().tag = tag;
}

void Buffers::fence(Term guard) {
  llvm::erase_if(loose, [&](const Access &access) {
    return Terms::isTrue(guard) || access.guard == guard;
  });
  for (Access &access : loose)
    access.fencedUnder = guard;
}

void Buffers::endTrip(llvm::ArrayRef<Access> before) {
  const std::vector<Access> own = std::exchange(loose, before.vec());
  for (const Access &access : own)
    if (llvm::none_of(loose, [&](const Access &old) {
          return old.window == access.window && old.writes == access.writes &&
                 !old.fencedUnder && !old.guard;
        }))
      loose.push_back({access.window, access.writes});
}

void Buffers::waitForGroups(uint64_t left) {
  llvm::erase_if(transfers, [&](const Transfer &transfer) {
    return !transfer.tag && commits - transfer.group > left;
  });
}

void Buffers::waitForTag(Term tag) {
  if (std::erase_if(transfers,
                    [&](const Transfer &each) { return each.tag == tag; }) == 0)
    throw Obstacle{"a wait for nothing"};
}
