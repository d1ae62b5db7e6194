#include "cli/battles.h"

#include <fmt/core.h>

#include <iostream>
#include <stdexcept>
#include <utility>

#include "api/encoding/encoding.h"
#include "cli/files.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "club/audit/line_in_play.h"
#include "club/audit/verify.h"
#include "club/event_spool.h"
#include "club/packs/pack_cache.h"
#include "journal/attachments.h"
#include "replay/history/bad_lines.h"
#include "replay/history/battle_file.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/sheets/sheets.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

std::string located(const std::string& path, const rules::Error& error) {
  if (error.line() == 0) return fmt::format("{}: {}", path, error.what());
  return fmt::format("{}:{}: {}", path, error.line(), error.what());
}

rules::Charts load_charts(const rules::System& system, const std::vector<std::string>& paths) {
  rules::Charts all;
  for (const std::string& path : paths) {
    try {
      rules::Charts later = rules::read_charts(system, read_text(path));
      later.merge(all);
      all = std::move(later);
    } catch (const rules::Error& error) {
      throw std::runtime_error(located(path, error));
    }
  }
  return all;
}

// A SystemResolver that prefers the packs of --rules.
class GivenPacks {
 public:
  explicit GivenPacks(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) packs_.push_back(load_pack(path));
  }

  [[nodiscard]] rules::SystemPtr named(std::string_view name) const {
    for (const rules::SystemPtr& pack : packs_) {
      if (rules::same_word(pack->name, rules::trim(name))) return pack;
    }
    return nullptr;
  }

  rules::SystemPtr operator()(const rules::Opening& opening) const {
    if (rules::SystemPtr given = named(opening.system)) return given;
    if (!opening.pack.empty()) return carried_->read(opening.pack);
    if (packs_.empty() || rules::find_named(rules::systems(), rules::lower(opening.system))) {
      return rules::built_in_system(opening);
    }
    std::vector<std::string> known = rules::names_of(rules::systems());
    for (const rules::SystemPtr& pack : packs_) known.push_back(pack->name);
    throw rules::Error("", rules::unknown("system", opening.system, known));
  }

  void warn_if_unused(const std::string& path, const std::string& system) const {
    if (packs_.empty() || named(system) != nullptr) return;
    std::cerr << printable(
        fmt::format("adjutant: {} is a game of {}, which is not among the packs given to --rules\n",
                    path, system));
  }

 private:
  std::vector<rules::SystemPtr> packs_;
  std::shared_ptr<club::PackCache> carried_ = std::make_shared<club::PackCache>();
};

enum class Events { dropped, kept };

// A battle is quicker to read if its actions stay decoded, but they take 3 KB each.
replay::Handover handover_for(std::size_t lines, const rules::SystemResolver& resolver) {
  constexpr std::size_t kMostKeptDecoded = 25'000;
  if (lines <= kMostKeptDecoded) return replay::drop_events;
  return club::EventSpool(replay::History(resolver)).handover();
}

LoggedBattle play(const std::string& text, const GivenPacks& packs, const Sources& sources,
                  Events events, const replay::Progress& progress) {
  replay::BattleFile file = replay::open_battle_file(text, packs);
  replay::PlayOptions options{load_charts(*packs(file.opening), sources.charts), progress, packs};
  if (events == Events::dropped) options.handover = handover_for(file.more.lines, packs);
  const replay::Draft draft = replay::play_through(std::move(file), options);
  LoggedBattle battle{draft.history().with_spare_cells(options.charts)};
  if (events == Events::dropped) return battle;
  for (const replay::Event& event : draft.events()) {
    battle.events.push_back({.position = battle.events.size() + 1, .event = event});
  }
  return battle;
}

LoggedBattle load_notation(const std::string& path, const std::string& text,
                           const GivenPacks& packs, const Sources& sources, Events events) {
  LoggedBattle battle;
  with_bad_lines(path, text, packs, [&] {
    battle = with_counted_progress("Reading the battle", [&](const replay::Progress& progress) {
      return play(text, packs, sources, events, progress);
    });
  });
  return battle;
}

LoggedBattle load_archive(const std::string& path, const club::ArchiveBytes& file, Events events) {
  try {
    const club::ArchivePtr archive = club::open_archive_file(file);
    club::Verification verified = with_counted_progress(
        "Reading the archive",
        [&](const replay::Progress& progress) { return club::verify(archive, {}, progress); });
    if (!verified.sound()) {
      throw std::runtime_error(fmt::format("{}: the archive does not verify: {}", path,
                                           to_string(verified.faults.front())));
    }
    LoggedBattle battle{.history = std::move(verified.history)};
    archive->visit_images(
        [&](std::string_view jpeg) { battle.images[journal::Attachments::hash_of(jpeg)] = jpeg; });
    if (events == Events::kept) battle.events = club::events_in_play(*archive);
    return battle;
  } catch (const replay::Error& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
}

LoggedBattle load(const std::string& path, const Sources& sources, Events events) {
  const GivenPacks packs(sources.rules);
  club::ArchiveBytes file = read_game_file(path);
  const bool archived = club::looks_like_an_archive(file.bytes);
  const std::string text = archived ? "" : api::decode_file(std::exchange(file, {}).bytes);
  LoggedBattle battle = archived ? load_archive(path, file, events)
                                 : load_notation(path, text, packs, sources, events);
  const rules::System& system = battle.history.system();
  packs.warn_if_unused(path, system.name);
  if (!archived) return battle;

  // An archive holds results, so other rules mean playing it again.
  if (const rules::SystemPtr given = packs.named(system.name);
      given && given->pack != system.pack) {
    LoggedBattle again =
        load_notation(path, replay::write_battle(battle.history), packs, sources, events);
    again.images = std::move(battle.images);
    return again;
  }
  battle.history = battle.history.with_spare_cells(load_charts(system, sources.charts));
  return battle;
}

}  // namespace

void refuse_lines(const std::string& path, const rules::Errors& errors) {
  std::vector<std::string> lines;
  for (const rules::Error& error : errors.all()) lines.push_back(located(path, error));
  if (!errors.complete()) lines.push_back(path + ": the lines after that were not checked");
  throw std::runtime_error(rules::join(lines, "\nadjutant: "));
}

rules::SystemPtr load_pack(const std::string& path) {
  try {
    return rules::built_in_system(rules::opening_for_pack(read_text(path)));
  } catch (const rules::Errors& errors) {
    refuse_lines(path, errors);
  } catch (const rules::Error& error) {
    throw std::runtime_error(located(path, error));
  }
}

rules::SystemPtr load_system(const std::string& name, const std::vector<std::string>& packs) {
  if (name.empty() && !packs.empty()) return load_pack(packs.front());
  return GivenPacks(packs)({.system = name});
}

replay::History load_battle(const std::string& path, const Sources& sources) {
  return load(path, sources, Events::dropped).history;
}

LoggedBattle load_with_images(const std::string& path, const Sources& sources) {
  return load(path, sources, Events::dropped);
}

void with_bad_lines(const std::string& path, const std::string& text,
                    const rules::SystemResolver& resolver, const std::function<void()>& read) {
  try {
    read();
  } catch (const rules::Error& first) {
    const club::EventSpool spool{replay::History(resolver)};
    refuse_lines(path, with_progress("Checking every line", [&] {
                   return replay::bad_lines_in(text, first, resolver, spool.handover());
                 }));
  } catch (const replay::Error& error) {
    throw std::runtime_error(fmt::format("{}: {}", path, error.what()));
  }
}

LoggedBattle load_events(const std::string& path, const Sources& sources) {
  return load(path, sources, Events::kept);
}

}  // namespace adjutant::cli
