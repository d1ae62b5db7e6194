#include "fuzz/promises.h"

#include <fmt/core.h>

#include <cstdlib>

#include "club/codec/codec.h"
#include "club/history_loader.h"
#include "replay/history/battle_file.h"
#include "replay/history/error.h"
#include "replay/history/narration.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::fuzz {
namespace {

void check_text(const std::string& text) {
  require(rules::is_utf8(text), "what is shown is UTF-8", text);
}

void check_working(const rules::Working& working) {
  for (const rules::Calculation& sum : working.calculations) check_text(replay::to_string(sum));
  for (const rules::Remark& remark : working.remarks) check_text(replay::to_string(remark));
}

// A draft knows neither author nor time.
bool same_play(const replay::ActionRecord& a, const replay::ActionRecord& b) {
  if (&a == &b) return true;
  const bool same_past =
      a.as_played && b.as_played ? *a.as_played == *b.as_played : a.as_played == b.as_played;
  return a.id == b.id && a.seen == b.seen && a.action == b.action && a.resolved == b.resolved &&
         same_past && a.told == b.told && a.filled_in == b.filled_in;
}

void check_same_line(const replay::History& stored, const replay::History& drafted) {
  const auto same = [](bool holds, std::string_view what) {
    require(holds, "the stored events make the line that was drafted", what);
  };
  const replay::ActionId last = drafted.newest();
  same(stored.head() == drafted.head() && stored.newest() == last, "its length");
  same(stored.battle() == drafted.battle(), "the battle");
  same(stored.before(last) == drafted.before(last), "the battle before the last action");
  same(stored.waiting() == drafted.waiting(), "the waiting actions");
  same(stored.flagged() == drafted.flagged(), "the flagged actions");
  same(stored.disputed() == drafted.disputed(), "the disputed actions");
  same(stored.warned({last.number}, last.number) == drafted.warned({last.number}, last.number),
       "the warnings");
  same(stored.first_cells() == drafted.first_cells(), "the first cells");
  same(stored.has_secrets() == drafted.has_secrets(), "whether it has secrets");
  same(stored.inherited() == drafted.inherited() && stored.seed() == drafted.seed(), "its what-if");
  for (replay::ActionId id{1}; id <= last; id = id.next()) {
    const replay::ActionRecord& play = drafted.load(id);
    if (!same_play(stored.load(id), play)) same(false, replay::to_string(id));
    const std::string& label = play.action.label;
    if (!label.empty()) same(stored.labelled(label) == drafted.labelled(label), label);
  }
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view evidence) {
  if (holds) return;
  fmt::print(stderr, "Broken promise: {}\n{}\n", promise, evidence);
  std::abort();
}

bool accepted(const std::function<void()>& read) {
  const auto refused = [](const std::exception& error) {
    require(*error.what() != '\0', "an error says what is wrong");
    return false;
  };
  try {
    read();
    return true;
  } catch (const rules::Error& error) {
    return refused(error);
  } catch (const replay::Error& error) {
    return refused(error);
  } catch (const journal::Error& error) {
    return refused(error);
  }
}

void check_timeline(const replay::History& line, replay::ActionId first) {
  replay::walk_timeline(line, line.place_of(first),
                        [](const replay::ActionRecord& play, const replay::Narration& told) {
                          check_text(told.text);
                          for (const std::string& result : told.results) check_text(result);
                          check_working(play.working());
                          return true;
                        });
}

replay::History check_storage(replay::History stored, const std::vector<replay::Event>& events,
                              const replay::History& drafted) {
  const replay::Position start = stored.head();
  std::vector<journal::Entry> entries;
  for (const replay::Event& event : events) {
    const journal::Entry& entry = entries.emplace_back(club::encode(event, ""));
    if (club::decode({.audience = entry.audience, .payload = entry.payload}).event != event) {
      require(false, "an event is read back as it was stored",
              replay::kind_of(event) + " " + replay::to_string(event.action));
    }
  }
  // The line that is returned reads its actions back from this, so it owns the entries.
  auto log = [start, entries = std::move(entries)](replay::Position after, replay::Position upto,
                                                   const auto& visit) {
    for (replay::Position position = after + 1; position <= upto; ++position) {
      const journal::Entry& entry = entries.at(position - start - 1);
      if (!visit({.position = position, .audience = entry.audience, .payload = entry.payload})) {
        return;
      }
    }
  };
  club::read_on(stored, std::make_shared<const club::Log>(std::move(log)), start + events.size());
  check_same_line(stored, drafted);
  return stored;
}

void check_export(const replay::History& line) {
  const std::string text = replay::write_battle(line);
  try {
    const replay::History again = replay::read_battle(text);
    require(again.opened().opening == line.opened().opening && again.battle() == line.battle(),
            "export then import gives the same battle", text);
  } catch (const rules::Error& error) {
    require(false, "an export can be imported", fmt::format("{}\n{}", error.what(), text));
  }
}

}  // namespace adjutant::fuzz
