#include "club/audit/trail.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "club/audit/trail_builder.h"
#include "club/log/club_trail.h"
#include "club/people/names.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

using Kind = TrailEntry::Kind;

constexpr std::array kKindNames{
    "opened",   "entered", "answered", "overruled", "corrected", "inserted", "moved",  "undid",
    "restored", "forked",  "supposed", "adopted",   "revealed",  "disputed", "joined", "removed"};
constexpr std::size_t kMaxCursors = 4;

bool matches(const TrailEntry& entry, const TrailQuery& query) {
  const auto is_ruling = [](const FieldChange& one) {
    return one.field.starts_with(kRulingPrefix);
  };
  const auto is_unit = [&](const rules::UnitId& unit) {
    return rules::same_word(unit.text, *query.unit);
  };
  const bool inserts = query.kind == Kind::entered && entry.kind == Kind::inserted;
  const bool overrules = entry.kind == Kind::corrected &&
                         std::any_of(entry.changes.begin(), entry.changes.end(), is_ruling);
  return (!query.person || same_name(entry.author, *query.person)) &&
         (!query.unit || std::any_of(entry.units.begin(), entry.units.end(), is_unit)) &&
         (!query.kind || query.kind == entry.kind || inserts ||
          (query.kind == Kind::corrected && entry.amended) ||
          (query.kind == Kind::overruled && overrules)) &&
         (!query.rerolls_only || !entry.rerolls.empty());
}

TrailPage read_page(TrailBuilder& builder, const TrailQuery& query) {
  TrailPage page;
  builder.read([&](const TrailEntry& entry) {
    if (!matches(entry, query)) return true;
    if (page.entries.size() >= std::max<std::size_t>(query.limit, 1)) {
      page.next = page.entries.back().position;
      return false;
    }
    page.entries.push_back(entry);
    return true;
  });
  return page;
}

std::size_t people_up_to(Club& club, const BranchKey& key, const std::vector<ClubEvent>& people,
                         Position position) {
  if (position == 0) return 0;
  std::optional<journal::Time> time;
  club.events(key, replay::Reader::umpire(), position - 1, [&](const replay::Logged& logged) {
    time = logged.time;
    return false;
  });
  return std::count_if(people.begin(), people.end(),
                       [&](const ClubEvent& event) { return !time || event.time < *time; });
}

// Puts the joins and removals from `passed` on among a page of the game's own log, by their times.
TrailPage with_people(const TrailPage& logged, const std::vector<ClubEvent>& people,
                      std::size_t passed, const TrailQuery& query) {
  TrailPage page;
  Position reached = query.after;
  auto own = logged.entries.begin();
  while (own != logged.entries.end() || (!logged.next && passed < people.size())) {
    const bool person_next =
        passed < people.size() && (own == logged.entries.end() || people[passed].time < own->time);
    TrailEntry entry;
    if (person_next) {
      const ClubEvent& event = people[passed];
      entry = {std::max<Position>(reached, 1), event.time, event.author,
               read_trail_kind(event.change.kind)};
      entry.text = event.author + " " + event.change.text;
    } else {
      entry = *own;
    }
    const bool wanted = !person_next || matches(entry, query);
    if (wanted && page.entries.size() >= std::max<std::size_t>(query.limit, 1)) {
      page.next = reached;
      break;
    }
    if (person_next) {
      ++passed;
    } else {
      reached = (own++)->position;
    }
    if (wanted) page.entries.push_back(std::move(entry));
  }
  if (!page.next) page.next = logged.next;
  page.people_passed = passed;
  return page;
}

// Everything on which a page depends, but for its length.
struct CursorKey {
  BranchKey key;
  Position head = 0;
  bool sees_all = false;
  std::vector<rules::Audience> audiences;
  TrailQuery query;
  bool operator==(const CursorKey&) const = default;
};

}  // namespace

std::string to_string(TrailEntry::Kind kind) {
  return kKindNames.at(static_cast<std::size_t>(kind));
}

TrailEntry::Kind read_trail_kind(std::string_view name) {
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (rules::same_word(name, kKindNames.at(i))) return static_cast<Kind>(i);
  }
  throw rules::Error("kind", rules::unknown("kind", name, {kKindNames.begin(), kKindNames.end()}));
}

std::string format_dice(const rules::Roll& roll) {
  std::string text = rules::join(rules::shown(roll.faces), ", ");
  if (roll.count) text = fmt::format("count {}", *roll.count);
  if (roll.total) text = fmt::format("total {}", *roll.total);
  if (!roll.parts.empty()) text += (text.empty() ? "" : ", ") + format_parts(roll);
  const rules::Source source = roll.faces.empty() ? roll.source : roll.faces.front().source;
  const bool alike = std::all_of(roll.faces.begin(), roll.faces.end(),
                                 [&](const rules::Face& face) { return face.source == source; });
  if (!alike) return text + " (mixed sources)";
  return source == rules::Source::table ? text : fmt::format("{} ({})", text, to_string(source));
}

struct AuditTrails::Cursor {
  CursorKey key;
  TrailBuilder builder;
};

TrailPage AuditTrails::page(Club& club, const BranchKey& key, const replay::Reader& reader,
                            const TrailQuery& query) {
  TrailPage logged = page_of_log(club, key, reader, query);
  const std::vector<ClubEvent> people = comings_and_goings(club, key.game);
  if (people.empty()) return logged;
  const std::size_t passed =
      query.people_passed ? *query.people_passed : people_up_to(club, key, people, query.after);
  return with_people(logged, people, passed, query);
}

TrailPage AuditTrails::page_of_log(Club& club, const BranchKey& key, const replay::Reader& reader,
                                   const TrailQuery& query) {
  const replay::Reader viewer = club.in_game(key.game, reader);
  const HistoryPtr history = club.history(key, viewer);
  CursorKey wanted{key, history->head(), viewer.sees_all, viewer.audiences, query};
  wanted.query.limit = 0;
  wanted.query.people_passed.reset();

  std::shared_ptr<Cursor> cursor;
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(cursors_.begin(), cursors_.end(),
                                    [&](const auto& one) { return one->key == wanted; });
    if (found != cursors_.end()) {
      cursor = std::move(*found);
      cursors_.erase(found);
    }
  }
  if (!cursor) {
    cursor = std::make_shared<Cursor>(Cursor{wanted, {club, key, viewer, history, query.after}});
  }
  TrailPage page = read_page(cursor->builder, query);
  if (!page.next) return page;

  cursor->key.query.after = *page.next;
  const std::lock_guard lock(mutex_);
  if (cursors_.size() == kMaxCursors) cursors_.erase(cursors_.begin());
  cursors_.push_back(std::move(cursor));
  return page;
}

}  // namespace adjutant::club
