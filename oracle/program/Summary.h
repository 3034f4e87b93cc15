// What is known of an entry point as a whole. A Kernel and the Program that it
// is lowered to have it in common.
#pragma once

#include "oracle/program/Signature.h"

#include <set>

namespace memproof::oracle {

/// An index into Summary::locations.
enum class LocationId : uint32_t {};

struct Summary {
  std::string name;
  LocationId entry{}, exit{};
  Signature signature;
  std::vector<Location> locations;
  /// The sizes, trip counts and constants in its text. Behaviour tends to
  /// change where a size passes one.
  std::set<uint64_t> landmarks;

  /// It views bytes as several types, one of them a float.
  bool punsAllocations = false;
  /// It has an op that could compute a NaN.
  bool computesFloats = false;
  /// It has an Opcode::OverflowIf.
  bool mayOverflow = false;
  /// It has views that only a check per access keeps inside their allocations.
  bool hasUnboundedViews = false;
  bool comparesAddresses = false, hasDynamicAllocations = false;
  bool mayFreeArguments = false;
  /// It has an op that can clear or drop some of the bits of an integer.
  bool masksBits = false;
  /// The lanes of a subgroup, if it has ops that they run together; or else 0.
  unsigned subgroupSize = 0;
  /// It has a to_buffer, or a to_tensor without `restrict`.
  bool hasFutureBuffers = false;
  /// It has tensors that bufferization is still to give buffers.
  bool hasTensors = false;
  /// Some of those may come to lie in its buffers; see kernel/Homes.h.
  bool hasHomes = false;
  /// For each writable `restrict` tensor: whether an op may write it.
  std::vector<bool> writtenTensors;
  /// It is, or comes from, code that loops over the sizes of its arguments.
  bool isStructured = false;
  /// It is one program of a grid, each op of which works on whole tiles; see
  /// tiles/Proof.h.
  bool isTileProgram = false;
  /// It is a function with the attribute `tile.kernel`.
  bool isTileKernel = false;
  /// Its grid, its allocations and its integers are those of one launch.
  bool isLaunch = false;

  /// What its contract says of dynamic sizes, and what it is undefined without,
  /// which includes that.
  std::vector<SizeEquation> declaredSizes, requiredSizes;
  /// How the importer has read something that is open to other readings, and
  /// the cases that it has left out. A claim that holds names both.
  std::vector<std::string> assumes, omissions;
  /// What keeps any claim about it from holding, if it is the source or the
  /// target. It may still be refuted.
  struct Obstacle {
    LocationId location{};
    std::string reason;
  };
  std::optional<Obstacle> obstacle;
  /// Why a difference from its counterpart may be none.
  std::optional<std::string> excuse;

  /// Which of the switches of a Reading would change it.
  bool hasRacyLinalg = false, hasContractions = false;
  bool hasDynamicWindows = false;

  const Location &operator[](LocationId id) const {
    return locations[static_cast<uint32_t>(id)];
  }
};

} // namespace memproof::oracle
