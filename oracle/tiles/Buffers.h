// The memory that a kernel allocates, which it reads and writes only as whole
// tiles at known places. Whatever may race on it is an Obstacle.
#pragma once

#include "oracle/tiles/Run.h"
#include "oracle/tiles/Tile.h"

namespace memproof::oracle::tiles {

/// A View whose numbers are all known.
struct Window {
  size_t buffer = 0;
  /// Of its first cell, in bytes.
  int64_t begin = 0;
  Sizes sizes, strides;
  ScalarType element;

  bool operator==(const Window &) const = default;
  int64_t end() const;
  bool meets(const Window &other) const {
    return buffer == other.buffer && begin < other.end() && other.begin < end();
  }
};

/// Each method takes the condition under which control has come to it.
class Buffers {
public:
  Buffers(Symbols &symbols, Tiles &tiles) : s(symbols), tiles(tiles) {}

  size_t allocate(uint64_t bytes, Term guard);
  void release(size_t buffer);
  Item read(const Window &window, Term guard);
  void write(const Window &window, Item tile, Term guard);
  /// Nothing is known any more of what they hold.
  void forget();
  uint64_t countWrites() const { return writeCount; }

  /// Brackets an access that only a fence waits for, or work in flight.
  void beginLoose() { mode = Mode::Loose; }
  void beginAsync();
  void endLoose() { mode = Mode::InOrder; }
  /// Without a tag, the work joins the next group.
  void endAsync(std::optional<Term> tag);
  void fence(Term guard);
  void commit() { ++commits; }
  void waitForGroups(uint64_t left);
  void waitForTag(Term tag);
  bool isAnyInFlight() const { return !transfers.empty(); }

  /// Work in flight may read a set of parameters, which nothing may then write.
  void noteGlobalAccess(unsigned set, bool writes);

  struct Access {
    Window window;
    bool writes;
    /// Under this condition a fence has followed.
    Term fencedUnder = {};
    Term guard = {};
  };
  /// Those that no fence has followed on every path.
  const std::vector<Access> &unfenced() const { return loose; }
  /// After a trip of a loop: its conditions say nothing of the next, and it may
  /// not have run at all, which leaves what was unfenced `before` the loop.
  void endTrip(llvm::ArrayRef<Access> before);

private:
  enum class Mode : uint8_t { InOrder, Loose, Async };

  struct Content {
    Window window;
    /// Null if nothing is known.
    const Tile *tile;
  };
  struct Buffer {
    int64_t bytes;
    Term guard;
    bool isLive = true;
    std::vector<Content> contents = {};
  };
  struct Transfer {
    uint64_t group;
    std::optional<Term> tag = {};
    llvm::SmallVector<Access, 2> accesses = {};
    llvm::SmallVector<unsigned, 2> globalReads = {};
  };

  void note(const Window &window, bool writes, Term guard);
  std::optional<Item> partOf(const Content &content, const Window &window);

  Symbols &s;
  Tiles &tiles;
  std::vector<Buffer> buffers;
  Mode mode = Mode::InOrder;
  std::vector<Access> loose;
  std::vector<Transfer> transfers;
  uint64_t commits = 0, writeCount = 0;
};

} // namespace memproof::oracle::tiles
