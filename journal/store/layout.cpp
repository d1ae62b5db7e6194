#include "journal/store/layout.h"

#include <fmt/core.h>

#include "journal/bytes.h"

namespace adjutant::journal {
namespace {

ByteWriter key_in(Section section) {
  ByteWriter writer;
  writer.byte(static_cast<char>(section));
  return writer;
}

BranchKey read_branch_key(ByteReader& reader) {
  BranchKey key;
  key.game = reader.text();
  key.branch = reader.text();
  return key;
}

}  // namespace

std::string section_prefix(Section section) { return key_in(section).take(); }

std::string game_key(std::string_view game) { return key_in(Section::games).text(game).take(); }

std::string game_prefix(Section section, std::string_view game) {
  return key_in(section).text(game).take();
}

std::string branch_key(const BranchKey& key) {
  return key_in(Section::branches).text(key.game).text(key.branch).take();
}

std::string event_key(const BranchKey& key, Position position) {
  return key_in(Section::events).text(key.game).text(key.branch).u64(position).take();
}

std::string nodes_key(const BranchKey& key, Position position) {
  return key_in(Section::nodes).text(key.game).text(key.branch).u64(position).take();
}

std::string reply_key(std::string_view scope, std::string_view idempotency_key) {
  return key_in(Section::replies).text(scope).raw(idempotency_key).take();
}

std::string shelf_key(std::string_view key) { return key_in(Section::shelf).raw(key).take(); }

std::string erasure_key(std::string_view game, std::string_view file) {
  return key_in(Section::erasures).text(game).raw(file).take();
}

BranchKey branch_in(std::string_view key) {
  ByteReader reader(key);
  reader.byte();  // the section
  return read_branch_key(reader);
}

Position position_in(std::string_view key) {
  return ByteReader(key.substr(key.size() - sizeof(Position))).u64();
}

std::string describe(const BranchKey& key) {
  if (key == kClubLog) return "the club's log";
  return fmt::format(R"(branch "{}" of game "{}")", key.branch, key.game);
}

std::string encode_branch(const Branch& branch) {
  return ByteWriter()
      .text(branch.key.game)
      .text(branch.key.branch)
      .u64(branch.ordinal)
      .text(branch.parent)
      .u64(branch.shared)
      .u64(branch.head)
      .raw(bytes_of(branch.root))
      .take();
}

Branch decode_branch(std::string_view value) {
  ByteReader reader(value);
  Branch branch;
  branch.key = read_branch_key(reader);
  branch.ordinal = reader.u64();
  branch.parent = reader.text();
  branch.shared = reader.u64();
  branch.head = reader.u64();
  branch.root = reader.array<Hash>();
  return branch;
}

std::string encode_envelope(const Record& record, std::string_view leaf, bool ends_batch) {
  return ByteWriter()
      .byte(ends_batch ? 1 : 0)
      .raw(leaf)
      .raw(bytes_of(record.salt))
      .raw(record.payload)
      .take();
}

Envelope decode_envelope(std::string_view value) {
  ByteReader reader(value);
  Envelope envelope;
  envelope.ends_batch = reader.byte() != 0;

  Record& record = envelope.record;
  const std::string_view from_leaf = reader.rest();
  reader.byte();  // the leaf's version
  record.position = reader.u64();
  record.time = Time(std::chrono::milliseconds(static_cast<std::int64_t>(reader.u64())));
  record.audience = reader.text();
  record.author = reader.text();
  reader.raw(kHashBytes);  // the commitment
  envelope.leaf = from_leaf.substr(0, from_leaf.size() - reader.rest().size());

  record.salt = reader.array<Salt>();
  record.payload = reader.rest();
  return envelope;
}

std::string encode_reply(const Reply& reply) {
  return ByteWriter()
      .raw(bytes_of(reply.request))
      .text(reply.written_to.game)
      .text(reply.written_to.branch)
      .u64(reply.head)
      .raw(reply.text)
      .take();
}

Reply decode_reply(std::string_view value) {
  ByteReader reader(value);
  Reply reply;
  reply.request = reader.array<Hash>();
  reply.written_to = read_branch_key(reader);
  reply.head = reader.u64();
  reply.text = reader.rest();
  return reply;
}

std::string encode_shelved(const Shelved& shelved) {
  return ByteWriter()
      .u64(shelved.sequence)
      .text(shelved.game)
      .byte(shelved.value ? 1 : 0)
      .raw(shelved.value.value_or(""))
      .take();
}

Shelved decode_shelved(std::string_view value) {
  ByteReader reader(value);
  Shelved shelved;
  shelved.sequence = reader.u64();
  shelved.game = reader.text();
  if (reader.byte() != 0) shelved.value = reader.rest();
  return shelved;
}

std::string encode_erasure(const Erasure& erasure) {
  return ByteWriter().u64(erasure.times).byte(erasure.undone ? 1 : 0).take();
}

Erasure decode_erasure(std::string_view value) {
  ByteReader reader(value);
  Erasure erasure;
  erasure.times = reader.u64();
  erasure.undone = reader.byte() != 0;
  return erasure;
}

}  // namespace adjutant::journal
