// The database's keys and values, as docs/storage.md gives them. Decoding throws `damaged`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "journal/crypto.h"
#include "journal/journal.h"

namespace adjutant::journal {

// A key's first byte.
enum class Section : char {
  branches = 'b',
  events = 'e',
  games = 'g',
  replies = 'i',
  nodes = 'n',
  repairs = 'r',
  shelf = 's',
  erasures = 'x',
};

std::string section_prefix(Section section);
std::string game_key(std::string_view game);
// Of the game's keys among the branches, events, nodes or replies.
std::string game_prefix(Section section, std::string_view game);
std::string branch_key(const BranchKey& key);
std::string event_key(const BranchKey& key, Position position);
std::string nodes_key(const BranchKey& key, Position position);
std::string reply_key(std::string_view scope, std::string_view idempotency_key);
std::string shelf_key(std::string_view key);
// Of a game, or with `file` of one of its attachments.
std::string erasure_key(std::string_view game, std::string_view file = "");

// The branch that a key of the branches, events or nodes belongs to.
BranchKey branch_in(std::string_view key);
// The position in a key of the events or nodes.
Position position_in(std::string_view key);

// For messages: branch "main" of game "x".
std::string describe(const BranchKey& key);

struct Branch {
  BranchKey key;
  std::uint64_t ordinal = 0;  // how many branches its game had before it
  std::string parent;
  Position shared = 0;
  Position head = 0;
  Hash root{};
};

std::string encode_branch(const Branch& branch);
Branch decode_branch(std::string_view value);

struct Envelope {
  Record record;
  bool ends_batch = false;  // lets a repair keep whole batches only
  std::string_view leaf;
};

std::string encode_envelope(const Record& record, std::string_view leaf, bool ends_batch);
Envelope decode_envelope(std::string_view value);

struct Reply {
  Hash request{};
  BranchKey written_to;  // with `head`, lets a repair forget the replies to lost writes
  Position head = 0;
  std::string text;
};

std::string encode_reply(const Reply& reply);
Reply decode_reply(std::string_view value);

struct Shelved {
  std::uint64_t sequence = 0;  // lets a repair tell the later of two values
  std::string_view game;  // of the batch that held it, if any: a repair drops it with that game
  // None once it is erased. A repair reads tables one by one, and would not see a deletion.
  std::optional<std::string_view> value;
};

std::string encode_shelved(const Shelved& shelved);
Shelved decode_shelved(std::string_view value);

// Of two encoded values of one key, the later sorts last.
struct Erasure {
  std::uint64_t times = 0;
  bool undone = false;  // a game of that name has been stored since
};

std::string encode_erasure(const Erasure& erasure);
Erasure decode_erasure(std::string_view value);

}  // namespace adjutant::journal
