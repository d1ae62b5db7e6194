#include "replay/audit/trail.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "replay/audit/deeds.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

using Kind = TrailEntry::Kind;

constexpr std::array kKindNames{"opened", "entered",  "answered", "overruled", "corrected", "undid",
                                "forked", "supposed", "adopted",  "revealed",  "disputed"};
constexpr std::size_t kMostBookmarks = 4;

bool matches(const TrailEntry& deed, const TrailQuery& query) {
  const auto is_ruling = [](const FieldChange& one) {
    return one.field.starts_with(kRulingPrefix);
  };
  const auto is_unit = [&](const rules::UnitId& unit) {
    return rules::same_word(unit.text, *query.unit);
  };
  const bool overrules = deed.kind == Kind::corrected &&
                         std::any_of(deed.changes.begin(), deed.changes.end(), is_ruling);
  return (!query.person || rules::same_word(deed.author, *query.person)) &&
         (!query.unit || std::any_of(deed.units.begin(), deed.units.end(), is_unit)) &&
         (!query.kind || query.kind == deed.kind || (query.kind == Kind::overruled && overrules)) &&
         (!query.rerolls_only || !deed.rerolls.empty());
}

TrailPage read_page(Deeds& deeds, const TrailQuery& query) {
  TrailPage page;
  deeds.read([&](const TrailEntry& deed) {
    if (!matches(deed, query)) return true;
    if (page.deeds.size() >= std::max<std::size_t>(query.limit, 1)) {
      page.next = page.deeds.back().position;
      return false;
    }
    page.deeds.push_back(deed);
    return true;
  });
  return page;
}

// Everything on which a page depends, but for its length.
struct Place {
  BranchKey key;
  Position head = 0;
  bool sees_all = false;
  std::vector<rules::Audience> audiences;
  TrailQuery query;
  bool operator==(const Place&) const = default;
};

}  // namespace

std::string spell(TrailEntry::Kind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }

TrailEntry::Kind read_deed_kind(std::string_view name) {
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (rules::same_word(name, kKindNames.at(i))) return static_cast<Kind>(i);
  }
  throw rules::Error("kind", rules::unknown("kind", name, {kKindNames.begin(), kKindNames.end()}));
}

std::string spell_dice(const rules::Roll& roll) {
  std::string text = rules::join(rules::values(roll.faces), ", ");
  if (roll.count) text = fmt::format("count {}", *roll.count);
  if (roll.total) text = fmt::format("total {}", *roll.total);
  const rules::Source source = roll.faces.empty() ? roll.source : roll.faces.front().source;
  const bool alike = std::all_of(roll.faces.begin(), roll.faces.end(),
                                 [&](const rules::Face& face) { return face.source == source; });
  if (!alike) return text + " (mixed sources)";
  return source == rules::Source::table ? text : fmt::format("{} ({})", text, spell(source));
}

struct AuditTrails::Bookmark {
  Place place;
  Deeds deeds;
};

TrailPage AuditTrails::page(Club& club, const BranchKey& key, const Reader& reader,
                            const TrailQuery& query) {
  const Reader eyes = club.in_game(key.game, reader);
  const LinePtr line = club.line(key, eyes);
  Place place{key, line->head(), eyes.sees_all, eyes.audiences, query};
  place.query.limit = 0;

  std::shared_ptr<Bookmark> bookmark;
  {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(bookmarks_.begin(), bookmarks_.end(),
                                    [&](const auto& one) { return one->place == place; });
    if (found != bookmarks_.end()) {
      bookmark = std::move(*found);
      bookmarks_.erase(found);
    }
  }
  if (!bookmark) {
    bookmark = std::make_shared<Bookmark>(Bookmark{place, {club, key, eyes, line, query.after}});
  }
  TrailPage page = read_page(bookmark->deeds, query);
  if (!page.next) return page;

  bookmark->place.query.after = *page.next;
  const std::lock_guard lock(mutex_);
  if (bookmarks_.size() == kMostBookmarks) bookmarks_.erase(bookmarks_.begin());
  bookmarks_.push_back(std::move(bookmark));
  return page;
}

}  // namespace adjutant::replay
