// Objects, and what it takes for an access to one to be defined.
#pragma once

#include "oracle/machine/AccessLog.h"
#include "oracle/machine/Layout.h"

namespace memproof::oracle {

/// An allocation: what a view's `object` register names.
template <typename Word>
struct Object {
  enum class Kind : uint8_t { Null, Parameter, Heap, Scoped, Tensor, Constant };

  Kind kind = Kind::Null;
  unsigned space = 0;
  /// Of its base pointer, within the space.
  Word address{};
  Span<Word> span;
  Word isLive{};
  /// What its unknown real address is aligned to. That of an argument is known.
  unsigned alignment = 1;
  unsigned parameter = 0;
  /// Nothing writes its bytes, so reading them cannot race.
  bool isNeverWritten = false;
  bool isReadOnly = false, isSealed = false, isUnbounded = false;
  bool isWorkgroupMemory = false;
  /// It is a parameter whose elements leave part of their byte unused.
  bool isNarrow = false;
  /// The argument, if Argument::isDelinearized.
  const Argument<Word> *delinearized = nullptr;
  LocationId location{};
  std::optional<LocationId> freedAt;
  /// See Allocation::name.
  llvm::StringRef name;
  ThreadId owner{};

  /// Set on the results of distinct_objects, which are other names for
  /// `aliased`: the promise made, and which party to it this is.
  struct Alias {
    ObjectId aliased;
    uint32_t promise, party;
  };
  std::optional<Alias> alias;
};

/// A cell, as an object and a distance in bytes from its base pointer.
template <typename Word>
struct Pointer {
  Value<Word> object;
  Word offset{};
  /// The offset was too large to compute.
  Word isWild{};
};

/// One of the objects that a pointer may name, after all checks.
template <typename Word>
struct Target {
  ObjectId object{};
  unsigned space = 0;
  Word address{};
  /// The access happens, and goes to this object.
  Word when{};
  /// This is the object, given that the access happens.
  Word isChosen{};
};

template <typename D>
class Memory {
  using Word = typename D::Word;
  using Kind = typename Object<Word>::Kind;

public:
  struct Space {
    typename D::Storage contents;
    unsigned granule = 1;
    AccessLog<D> log;
    /// In symbolic runs: the contents before any running thread wrote.
    std::optional<typename D::Storage> beforeThreads;
    /// See Unset.h; `contents` is then poison only where that is incurable.
    std::optional<typename D::Storage> unsetBits = {};
    /// Poison but where a cell is marked; see CellRef::isMark.
    std::optional<typename D::Storage> marks = {};
  };

  Memory(Run<D> &run, const Inputs<D> &inputs)
      : run(run), d(run.d), sharedSpaces(inputs.spaces.size()) {
    // Both are large to move, and most runs are short.
    const size_t expected = run.program.allocations.size() + 1;
    spaces.reserve(sharedSpaces + expected);
    objects.reserve(inputs.arguments.size() + expected);
    for (const auto &space : inputs.spaces)
      spaces.push_back({space.contents, space.granule, {}, {}});
    objects.emplace_back().isLive = d.truth(false);
  }

  Object<Word> &operator[](ObjectId id) {
    return objects[static_cast<uint32_t>(id)];
  }
  Space &space(unsigned index) { return spaces[index]; }
  bool isShared(unsigned space) const { return space < sharedSpaces; }
  size_t countSharedSpaces() const { return sharedSpaces; }
  size_t countSpaces() const { return spaces.size(); }
  size_t countObjects() const { return objects.size(); }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Scope scopeOf(ObjectId id, const View &view) {
    return view.isShared || (*this)[id].isWorkgroupMemory
               ? Scope::WorkgroupMemory
               : Scope::AllMemory;
  }

  Value<Word> nameOf(ObjectId id) {
    return {d.index(static_cast<uint32_t>(id)), d.truth(false)};
  }

  ObjectId addParameter(unsigned index, const Argument<Word> &argument,
                        const Parameter &parameter) {
    const ValueType &type = parameter.type;
    Object<Word> object;
    object.kind = Kind::Parameter;
    object.alignment = parameter.isGlobal ? parameter.alignment : UINT_MAX;
    object.isReadOnly = parameter.isReadOnly;
    object.isNarrow = type.element.width < 8;
    object.space = argument.space;
    object.address = argument.address;
    object.span = spanOf(d, argument, type);
    object.parameter = index;
    object.isUnbounded = type.isUnbounded;
    object.delinearized = argument.isDelinearized ? &argument : nullptr;
    return add(object);
  }

  ObjectId allocate(Kind kind, Word bytes, unsigned granule, unsigned alignment,
                    LocationId location, ThreadId owner) {
    Object<Word> object;
    object.kind = kind;
    object.space = spaces.size();
    object.address = d.index(0);
    object.span = {d.index(0), bytes};
    object.alignment = std::max(alignment, granule);
    object.location = location;
    object.owner = owner;
    object.isReadOnly = kind == Kind::Constant;
    spaces.push_back({D::Storage::fresh(d, granule), granule, {}, {}});
    if (run.options.tracksUnsetBits &&
        (kind == Kind::Heap || kind == Kind::Scoped))
      spaces.back().unsetBits = spaces.back().contents;
    return add(object);
  }

  /// Ends the life of an object where `when` holds.
  void release(ObjectId id, Word when) {
    Object<Word> &object = (*this)[id];
    object.isLive = d.butNot(object.isLive, when);
    if (d.isFalse(object.isLive) && !isShared(object.space)) {
      Space &freed = spaces[object.space];
      freed = {D::Storage::fresh(d, freed.granule), freed.granule, {}, {}};
    }
  }

  /// Other names for `names`, whose accesses must never conflict.
  llvm::SmallVector<Value<Word>> distinguish(llvm::ArrayRef<Value<Word>> names,
                                             LocationId location,
                                             FaultKind kind) {
    promises.push_back({location, kind, std::vector<Party>(names.size())});
    llvm::SmallVector<Value<Word>> aliases(names);
    for (auto [party, alias] : llvm::enumerate(aliases)) {
      std::optional<Word> renamed;
      d.forEachCase(alias.bits, [&](uint64_t id, Word when) {
        Object<Word> object;
        object.alias = {ObjectId(id), uint32_t(promises.size() - 1),
                        uint32_t(party)};
        const Word name = nameOf(add(object)).bits;
        renamed = renamed ? d.choose(when, name, *renamed) : name;
      });
      alias.bits = renamed.value_or(alias.bits);
    }
    return aliases;
  }

  /// Reports the promises of distinguish() that the run has broken.
  void checkPromises() {
    for (Promise &promise : promises)
      for (Party &writer : promise.parties)
        for (Party &other : promise.parties)
          if (&writer != &other)
            run.faultIf(d.truth(true), writer.written.meets(run, other.touched),
                        promise.kind, promise.location);
  }

  /// Calls `visit(id, condition)` for each real object that `name` may be.
  template <typename Visit>
  void forEachObject(Word name, Visit visit) {
    d.forEachCase(name, [&](uint64_t id, Word when) {
      visit(resolve(ObjectId(id)), when);
    });
  }

  /// A number that two objects share only if they share their base pointer.
  Word identify(ObjectId id) {
    constexpr int64_t kSpaceBytes = int64_t{1} << 54;
    const Object<Word> &object = (*this)[id];
    // Views shift the number, so allocations leave room between them.
    constexpr unsigned kRoomBits = 40;
    if (object.kind != Kind::Parameter)
      return d.index(INT64_MIN + (static_cast<int64_t>(id) << kRoomBits));
    return d.add(object.address, d.index(kSpaceBytes * object.space));
  }

  Word mayBeMisaligned(ObjectId id, Word offset, unsigned alignment) {
    const Object<Word> &object = (*this)[id];
    if (object.alignment < alignment)
      return d.truth(true);
    return d.differ(d.binary(Op::And, d.add(object.address, offset),
                             d.index(alignment - 1)),
                    d.index(0));
  }

  /// Checks an access, and calls `visit` with each Target that it may have.
  template <typename Visit>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void
  access(const Pointer<Word> &pointer, const View &view, unsigned alignment,
         bool writes, Word guard, LocationId at, Visit visit) {
    if (run.faultIf(guard, pointer.object.poison, FaultKind::PoisonAddress, at))
      return;
    const unsigned bytes = view.element.bytes();
    d.forEachCase(d.assume(guard, pointer.object.bits), [&](uint64_t name,
                                                            Word chosen) {
      const Word when = d.both(guard, chosen);
      const ObjectId id = resolve(ObjectId(name));
      const Object<Word> &object = (*this)[id];
      const Word offset = d.assume(when, pointer.offset);
      if (d.isFalse(when) || isDead(object, when, FaultKind::DeadMemory, at) ||
          run.faultIf(when, d.truth(writes && object.isReadOnly),
                      object.kind == Kind::Constant
                          ? FaultKind::StoreToConstant
                          : FaultKind::StoreToReadOnlyTensor,
                      at))
        return;
      if (!view.isInside &&
          leavesObject(object, offset, pointer.isWild, bytes, when, at))
        return;
      if ((!view.isInside || alignment > bytes) &&
          run.faultIf(when, mayBeMisaligned(id, offset, alignment),
                      FaultKind::Misaligned, at))
        return;
      const Target<Word> target{id, object.space,
                                addressIn(object, offset, bytes, when), when,
                                chosen};
      if (LLVM_UNLIKELY(id != ObjectId(name)))
        notePromises(ObjectId(name), target, bytes, writes);
      visit(target);
    });
  }

  /// Faults where `object` has been freed, and gives whether it surely has.
  bool isDead(const Object<Word> &object, Word when, FaultKind kind,
              LocationId at) {
    return run.faultIf(when, d.negate(object.isLive), kind, at,
                       [&](auto &fault) {
                         fault.cause = object.freedAt.value_or(object.location);
                       });
  }

  Place placeOf(ObjectId id, uint64_t address, unsigned bytes) {
    const Object<Word> &object = (*this)[id];
    Place place{std::nullopt, object.location, address, bytes,
                object.name.str()};
    if (object.kind == Kind::Parameter)
      place.parameter = object.parameter;
    return place;
  }

  /// To be called when only the root is left.
  void forgetThreads() {
    for (unsigned space = 0; space < sharedSpaces; ++space)
      spaces[space].beforeThreads.reset();
  }

  std::vector<typename D::Storage> takeSharedSpaces() {
    std::vector<typename D::Storage> contents;
    contents.reserve(sharedSpaces);
    for (unsigned space = 0; space < sharedSpaces; ++space)
      contents.push_back(std::move(spaces[space].contents));
    return contents;
  }

private:
  struct Party {
    Footprint<D> touched, written;
  };
  struct Promise {
    LocationId location;
    FaultKind kind;
    std::vector<Party> parties;
  };

  ObjectId add(Object<Word> object) {
    object.isLive = d.truth(true);
    objects.push_back(object);
    return ObjectId(objects.size() - 1);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE ObjectId resolve(ObjectId id) {
    while (const auto &alias = (*this)[id].alias)
      id = alias->aliased;
    return id;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Word addressIn(const Object<Word> &object,
                                              Word offset, unsigned bytes,
                                              [[maybe_unused]] Word when) {
    if constexpr (D::kSymbolic) {
      const Word base = run.options.interference != Interference::None
                            ? d.assume(when, object.address)
                            : object.address;
      return object.delinearized
                 ? d.add(d.sub(base, object.delinearized->address),
                         d.mul(rowMajorIndex(*object.delinearized, offset,
                                             bytes, when),
                               d.index(bytes)))
                 : d.add(base, offset);
    }
    return d.add(object.address, offset);
  }

  /// The row-major position of the cell at byte `offset`. The layout does not
  /// overlap itself, so only one list of in-bounds indices gives that offset.
  Word rowMajorIndex(const Argument<Word> &argument, Word offset,
                     unsigned bytes, Word when) {
    const auto indices =
        d.factorize(offset, bytes, argument.offset, argument.strides);
    Word rank = d.index(0), isInside = d.truth(!indices.empty());
    for (auto [index, size] : llvm::zip(indices, argument.sizes)) {
      rank = d.add(d.mul(rank, size), index);
      isInside = d.both(isInside, d.below(index, size));
    }
    run.stray(d.butNot(when, d.assume(when, isInside)));
    return rank;
  }

  Word isOutside(const Object<Word> &object, Word offset, Word isWild,
                 unsigned bytes) {
    // rowMajorIndex() reports the accesses that miss the cells.
    if (object.delinearized)
      return isWild;
    return d.either(
        isWild,
        d.either(d.less(offset, object.span.begin),
                 d.less(d.sub(object.span.end, d.index(bytes)), offset)));
  }

  bool leavesObject(const Object<Word> &object, Word offset, Word isWild,
                    unsigned bytes, Word when, LocationId at) {
    if (object.isUnbounded) {
      const Word isFar = isOutside(object, offset, isWild, bytes);
      run.exclude(d.both(when, isFar));
      return d.isTrue(isFar);
    }
    return run.faultIf(
        when, isOutside(object, offset, isWild, bytes),
        FaultKind::OutsideAllocation, at, [&](auto &fault) {
          auto text = [&](Word word) {
            return std::to_string(int64_t(d.known(word).value_or(0)));
          };
          if (d.isFalse(isWild))
            fault.detail = std::to_string(bytes) + " bytes at byte " +
                           text(offset) + " of an allocation that spans [" +
                           text(object.span.begin) + ", " +
                           text(object.span.end) + ")";
        });
  }

  void notePromises(ObjectId name, const Target<Word> &target, unsigned bytes,
                    bool writes) {
    const Address<Word> at = d.split(target.address);
    while (const auto &alias = (*this)[name].alias) {
      Party &party = promises[alias->promise].parties[alias->party];
      party.touched.add(target.space, at, bytes, target.when);
      if (writes)
        party.written.add(target.space, at, bytes, target.when);
      name = alias->aliased;
    }
  }

  Run<D> &run;
  D &d;
  size_t sharedSpaces;
  std::vector<Space> spaces;
  std::vector<Object<Word>> objects;
  std::vector<Promise> promises;
};

} // namespace memproof::oracle
