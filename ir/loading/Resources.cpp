#include "ir/loading/Resources.h"

#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace memproof;

void memproof::forEachResource(
    Operation *root, function_ref<void(DenseResourceElementsAttr)> visit) {
  if (ResourceNames::isUsed(*root->getContext()))
    root->walk([&](Operation *op) { op->getAttrDictionary().walk(visit); });
}

void memproof::replaceConstants(Operation *root,
                                function_ref<Attribute(ElementsAttr)> replace) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](ElementsAttr data) { return replace(data); });
  // Unlike the replacer's own walk, this reaches properties too.
  root->walk([&](Operation *op) {
    const DictionaryAttr before = op->getAttrDictionary();
    if (const Attribute after = replacer.replace(before); after != before)
      op->setAttrs(cast<DictionaryAttr>(after));
  });
}

static void replaceHandles(
    Operation *root,
    function_ref<DenseResourceElementsHandle(DenseResourceElementsHandle)>
        replace) {
  replaceConstants(root, [&](ElementsAttr data) -> Attribute {
    auto resource = dyn_cast<DenseResourceElementsAttr>(data);
    if (!resource)
      return data;
    return DenseResourceElementsAttr::get(resource.getType(),
                                          replace(resource.getRawHandle()));
  });
}

void memproof::unshareResources(Operation *root) {
  MLIRContext *context = root->getContext();
  if (!ResourceNames::isUsed(*context))
    return;
  ResourceNames::renew(*context);
  auto &manager = DenseResourceElementsHandle::getManagerInterface(context);
  DenseMap<const void *, DenseResourceElementsHandle> copies;
  replaceHandles(root, [&](DenseResourceElementsHandle shared) {
    const auto [copy, isNew] = copies.try_emplace(shared.getResource(), shared);
    if (!isNew)
      return copy->second;
    std::optional<AsmResourceBlob> data;
    if (const AsmResourceBlob *blob = shared.getBlob())
      data = HeapAsmResourceBlob::allocateAndCopyWithAlign(
          blob->getData(), std::max<size_t>(blob->getDataAlignment(), 1));
    return copy->second = manager.insert(shared.getKey(), std::move(data));
  });
}

ResourceData memproof::resourcesOf(Operation *root) {
  ResourceData known;
  forEachResource(root, [&](DenseResourceElementsAttr data) {
    if (const DenseResourceElementsHandle handle = data.getRawHandle();
        handle.getBlob())
      known.try_emplace(handle.getKey(), handle);
  });
  return known;
}

void memproof::lendResources(const ResourceData &known, Operation *borrower) {
  if (known.empty())
    return;
  replaceHandles(borrower, [&](DenseResourceElementsHandle own) {
    const auto lent = known.find(own.getKey());
    return own.getBlob() || lent == known.end() ? own : lent->second;
  });
}
