#include "journal/leaf.h"

#include "journal/bytes.h"
#include "journal/merkle.h"

namespace adjutant::journal {
namespace {

constexpr char kLeafVersion = 1;

}  // namespace

Hash commitment(const Salt& salt, std::string_view payload) {
  return sha256(bytes_of(salt), payload);
}

Leaf leaf_of(const Record& record) {
  return {.position = record.position,
          .time = record.time,
          .audience = record.audience,
          .author = record.author,
          .commitment = commitment(record.salt, record.payload)};
}

std::string leaf_bytes(const Leaf& leaf) {
  return ByteWriter()
      .byte(kLeafVersion)
      .u64(leaf.position)
      .u64(static_cast<std::uint64_t>(leaf.time.time_since_epoch().count()))
      .text(leaf.audience)
      .text(leaf.author)
      .raw(bytes_of(leaf.commitment))
      .take();
}

Hash leaf_hash(const Leaf& leaf) { return merkle::leaf_hash(leaf_bytes(leaf)); }

}  // namespace adjutant::journal
