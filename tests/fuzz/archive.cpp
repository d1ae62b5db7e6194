// Fuzzes archives, and the events inside them. Hashes would stop nearly every changed event at the
// door, so the mutator also forges: it changes events, then hashes and signs them as a server
// would.

#include <algorithm>
#include <random>

#include "club/codec/codec.h"
#include "club/history_loader.h"
#include "club/server_dice.h"
#include "fuzz/promises.h"
#include "fuzz/target.h"
#include "journal/checkpoint.h"
#include "journal/merkle.h"
#include "replay/history/battle_file.h"
#include "replay/history/moment.h"
#include "support/whole_archive.h"

namespace adjutant::fuzz {
namespace {

using club::Archive;
using club::ArchivedBranch;
using club::ArchivedEvent;
using replay::ActionId;
using replay::Draft;
using Random = std::minstd_rand;

constexpr const char* kDiceSeed = "seed";

// Every fork is taken to be from the whole of the first branch.
std::string sealed(Archive archive) {
  static const journal::Signer kSigner = journal::Signer::generate();
  archive.verifier_key = kSigner.verifier_key();
  journal::merkle::Frontier trunk;
  for (ArchivedBranch& branch : archive.branches) {
    journal::merkle::Frontier tree = trunk;
    branch.shared = trunk.size();
    for (ArchivedEvent& event : branch.events) {
      event.leaf_hash = journal::leaf_hash(branch.leaf(tree.size() + 1));
      tree.add(event.leaf_hash);
    }
    branch.checkpoint =
        kSigner.sign({journal::origin_of({archive.game, branch.name}), tree.size(), tree.root()});
    if (trunk.size() == 0) trunk = tree;
  }
  return club::write_archive(archive);
}

void add_events(ArchivedBranch& branch, const Draft& draft) {
  for (const replay::Event& event : draft.events()) {
    branch.events.push_back({.entry = club::encode(event, "Ann")});
  }
}

// The start of a battle, with a dispute, a correction, an undo and a what-if.
std::string archive_of(const std::string& notation, std::size_t actions, bool adopted) {
  replay::BattleFile file = replay::read_battle_file(notation);
  file.actions.resize(std::min(file.actions.size(), actions));
  Draft played =
      replay::play_through(std::move(file), {.dice_commitment = club::commitment_to(kDiceSeed)});
  const ActionId last = played.history().newest();
  const ActionId earlier{last.number - 1};
  played.dispute(last, {.claim = "Out of range"});
  played.amend(last, {{"why", "Agreed"}}, "Misheard");
  played.retract(last, "Too soon");
  Draft what_if(played.history());
  what_if.fork({.at = earlier, .changes = {{"why", "Suppose"}}, .seed = 1});

  Archive archive{.game = "game", .dice_seed = kDiceSeed};
  archive.branches = {{.name = club::kMainBranch},
                      {.name = "what-if", .parent = club::kMainBranch}};
  add_events(archive.branches[0], played);
  add_events(archive.branches[1], what_if);
  if (adopted) {
    archive.line = archive.branches[1].name;
    const replay::Event adoption{.body = replay::Adopted{club::kMainBranch, archive.line}};
    archive.branches[1].events.push_back({.entry = club::encode(adoption, "Ann")});
  }
  return sealed(archive);
}

// `verify` reports any exception as a fault, so the decoder and the History are also tried without
// it.
void fold(const ArchivedBranch& branch) {
  replay::History line;
  line.extend([&](const replay::History::Take& take) {
    for (replay::Position position = 1; position <= branch.events.size(); ++position) {
      take(club::decode(branch.record(position)));
    }
  });
}

// The journal's reader trusts its events, so whatever verifies must be sound enough for it.
replay::History as_imported(const Archive& archive) {
  const ArchivedBranch& main = archive.branches.front();
  const auto log = [&main](replay::Position after, replay::Position upto, const auto& visit) {
    for (replay::Position position = after + 1; position <= upto; ++position) {
      if (!main.at(position).withheld && !visit(main.record(position))) return;
    }
  };
  replay::History line;
  club::read_on(line, std::make_shared<const club::Log>(log), main.head());
  return line;
}

// A game that verifies can be imported, so it must be fit to read and to play on.
void use(const Archive& archive, const replay::History& line) {
  const replay::History stored = as_imported(archive);
  if (archive.line == club::kMainBranch) {
    require(stored.battle() == line.battle(), "an import gives the battle that was verified");
  }
  check_timeline(line);
  replay::moment_at(line, {.turn = 0});
  if (line.opened().rules_version > line.system().version) return;  // an import refuses it
  replay::write_battle(line);
  accepted([&] { Draft(line).amend({1}, {{"why", "Runs everything again"}}, ""); });
}

// Changes one word of the message. Adding or dropping a byte would shift all that follows.
std::string forged_payload(std::string payload, Random& random) {
  constexpr std::size_t kWord = 8;
  if (payload.size() < kWord) return payload;
  char* word = &payload[random() % (payload.size() / kWord) * kWord];
  LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(word), kWord, kWord);
  return payload;
}

void forge(std::vector<ArchivedEvent>& events, Random& random) {
  if (events.empty()) return;
  const auto event = events.begin() + random() % events.size();
  const ArchivedEvent other = events[random() % events.size()];
  switch (random() % 12) {
    case 0: events.erase(event); break;
    case 1: events.insert(event, other); break;
    case 2: event->entry.audience = mutated("umpire"); break;
    case 3: event->entry.payload = mutated(event->entry.payload); break;
    default: event->entry.payload = forged_payload(event->entry.payload, random);
  }
}

}  // namespace

Seeds seeds() {
  Seeds all;
  for (const rules::System& system : rules::systems()) {
    for (const bool longer : {false, true}) {
      all.push_back(archive_of(skirmish(system, 1, 2), longer ? 16 : 5, !longer));
      const club::Verification verified = club::verify(club::read_archive(all.back()));
      require(verified.sound(), "a seed verifies",
              verified.sound() ? "" : to_string(verified.faults[0]));
    }
  }
  return all;
}

void read(std::string_view bytes) {
  Archive archive;
  if (!accepted([&] { archive = club::read_archive(bytes); })) return;
  club::Verification verified;
  if (!accepted([&] { verified = club::verify(archive); })) return;
  if (verified.sound()) return use(archive, verified.history);
  if (!archive.branches.empty() && archive.branches[0].shared == 0) {
    accepted([&] { fold(archive.branches[0]); });
  }
}

// Gives nothing if the bytes are not an archive.
std::optional<std::string> improvise(std::string_view bytes, unsigned seed) {
  std::optional<std::string> forgery;
  accepted([&] {
    Archive archive = club::read_archive(bytes);
    if (archive.branches.empty()) return;
    Random random(seed);
    const std::size_t branch = random() % 4 == 0 ? archive.branches.size() - 1 : 0;
    forge(archive.branches[branch].events, random);
    forgery = sealed(std::move(archive));
  });
  return forgery;
}

}  // namespace adjutant::fuzz
