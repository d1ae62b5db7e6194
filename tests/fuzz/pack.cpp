// Fuzzes the reader of rule packs. One that it accepts must then play.
#include "rules/packs/pack.h"

#include <algorithm>
#include <random>

#include "fuzz/promises.h"
#include "fuzz/target.h"
#include "replay/history/battle_file.h"
#include "rules/generator.h"
#include "rules/packs/check.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

constexpr std::size_t kOneInSoManyIsExported = 4;

void play(const rules::SystemPtr& pack, bool exported) {
  std::string notation;
  // A pack may forbid whatever the generator tries.
  if (!accepted([&] { notation = rules::generate_battle(*pack, {.units = 4, .turns = 2}); }))
    return;
  const rules::SystemResolver resolver = [&](const rules::Opening&) { return pack; };
  const replay::History history =
      replay::play_through(replay::read_battle_file(notation, resolver), {.resolver = resolver})
          .history();
  check_timeline(history);
  if (exported) check_export(history);
}

}  // namespace

Seeds seeds() {
  Seeds all;
  for (const rules::System& system : rules::systems()) {
    if (!system.pack.empty()) all.push_back(system.pack);
  }
  return all;
}

void read(std::string_view bytes) {
  const rules::PackCheck check = rules::check_pack(bytes);
  require(check.mistakes.empty() == (check.system != nullptr), "a pack is read or refused");
  for (const rules::Error& mistake : check.mistakes) {
    require(mistake.line() > 0 && rules::is_utf8(mistake.what()), "a mistake is told by line",
            mistake.what());
  }
  if (check.system) play(check.system, sampled(bytes, kOneInSoManyIsExported));
}

// Random bytes seldom leave a file that is still TOML, so this moves a whole line or a whole text.
std::optional<std::string> improvise(std::string_view bytes, unsigned seed) {
  if (bytes.empty()) return std::nullopt;
  std::mt19937 random(seed);
  const char mark = random() % 2 == 0 ? '\n' : '"';
  const auto any_piece = [&] {
    const std::size_t start = bytes.rfind(mark, random() % bytes.size()) + 1;
    return bytes.substr(start, std::min(bytes.find(mark, start), bytes.size()) - start);
  };
  const std::string_view old = any_piece();
  const std::string other(any_piece());
  return std::string(bytes).replace(old.data() - bytes.data(), old.size(),
                                    random() % 2 == 0 ? other : mutated(other));
}

}  // namespace adjutant::fuzz
