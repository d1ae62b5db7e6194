// Fuzzes battle notation. A file that is accepted must be told, stored and exported faithfully.
#include <algorithm>
#include <optional>
#include <set>

#include "api/encoding/encoding.h"
#include "fuzz/improviser.h"
#include "fuzz/promises.h"
#include "fuzz/target.h"
#include "replay/history/battle_file.h"

namespace adjutant::fuzz {
namespace {

using Entries = std::vector<rules::Entry>;

// Short battles run many times faster, and the mutator lengthens those that are worth it.
constexpr std::size_t kMostSeedLines = 16;
// The checks cost several times as much as the reading.
constexpr std::size_t kOneInSoManyIsChecked = 4;

std::string to_string(const Entries& entries) {
  std::string text;
  for (const rules::Entry& entry : entries) text += rules::to_string(entry) + '\n';
  return text;
}

bool musters(const rules::Entry& entry) {
  return entry.verb == "game" || entry.verb == "side" || entry.verb == "unit" ||
         entry.verb == "leader" || entry.verb == "brigade";
}

// The forces, with the first action of each verb in turn.
void add_excerpts(Seeds& seeds, const std::string& battle) {
  Entries forces;
  std::set<std::string> verbs;
  for (const rules::Entry& entry : entries_of(battle)) {
    if (musters(entry)) {
      forces.push_back(entry);
    } else if (forces.size() < kMostSeedLines && verbs.insert(entry.verb).second) {
      seeds.push_back(to_string(forces) + "turn\n" + rules::to_string(entry) + '\n');
    }
  }
}

}  // namespace

Seeds seeds() {
  Seeds battles = examples(".battle");
  for (const rules::System& system : rules::systems()) battles.push_back(skirmish(system, 1, 3));
  Seeds all;
  for (const std::string& battle : battles) {
    if (entries_of(battle).size() <= kMostSeedLines) all.push_back(battle);
    add_excerpts(all, battle);
  }
  return all;
}

void read(std::string_view bytes) {
  std::optional<replay::Draft> draft;
  if (!accepted(
          [&] { draft = replay::play_through(replay::read_battle_file(api::decode_file(bytes))); }))
    return;
  if (!sampled(bytes, kOneInSoManyIsChecked)) return;
  check_timeline(draft->history());
  check_storage({}, draft->events(), draft->history());
  check_export(draft->history());
}

// Adds, changes or drops one action. Gives nothing if the file does not open a battle.
std::optional<std::string> improvise(std::string_view bytes, unsigned seed) {
  Entries entries = entries_of(bytes);
  rules::Opening opening;
  if (entries.empty() || !accepted([&] { opening = rules::read_opening(entries[0]); })) return {};
  Improviser improviser(rules::system_named(opening.system), entries, seed);
  const std::size_t at =
      improviser.one_in(2) ? entries.size() - 1 : improviser.below(entries.size());
  if (at == 0 || improviser.one_in(3)) {
    entries.insert(entries.begin() + at + 1, improviser.entry());
  } else if (improviser.one_in(6)) {
    entries.erase(entries.begin() + at);
  } else {
    improviser.vary(entries[at]);
  }
  return to_string(entries);
}

}  // namespace adjutant::fuzz
