#include "replay/line.h"

#include <algorithm>
#include <charconv>

#include "replay/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::replay {
namespace {

std::size_t chapter_of(ActionId id) { return (id.number - 1) / Line::kActionsPerSnapshot; }
std::size_t place_of(ActionId id) { return (id.number - 1) % Line::kActionsPerSnapshot; }
ActionId first_of(std::size_t chapter) {
  return {static_cast<std::uint32_t>(chapter * Line::kActionsPerSnapshot + 1)};
}

bool has_warnings(const Play& play) {
  const std::vector<rules::Remark>& remarks = play.working().remarks;
  return play.live() && std::any_of(remarks.begin(), remarks.end(), [](const auto& remark) {
           return remark.kind != rules::Remark::Kind::note;
         });
}

ActionId read_id(std::string_view name) {
  if (name.starts_with('a') || name.starts_with('A')) name.remove_prefix(1);
  ActionId id;
  std::from_chars(name.data(), name.data() + name.size(), id.number);
  return id;
}

}  // namespace

const rules::CellSet* cell_entered(const Play& play) {
  if (play.action.verb != "chart" || play.effects().empty()) return nullptr;
  return std::get_if<rules::CellSet>(&*(play.effects().end() - 1));
}

const rules::System& Line::system() const {
  if (system_ == nullptr) throw Error(Error::Kind::damaged, "the game has no opening event");
  return *system_;
}

const Play& Line::operator[](ActionId id) const {
  if (!id || id > last_) throw Error(Error::Kind::not_found, "there is no action " + spell(id));
  return *chapters_[chapter_of(id)]->plays[place_of(id)];
}

ActionId Line::labelled(std::string_view label) const {
  const ActionId* id = rules::find(labels_, rules::lower(rules::composed(label)));
  return id != nullptr ? *id : ActionId{};
}

const Play& Line::find(std::string_view name) const {
  const ActionId id = rules::looks_like_an_id(name) ? read_id(name) : labelled(name);
  // A secret that had no visible effect is not there, as far as this reader knows.
  if (id && id <= last_ && ((*this)[id].seen || !(*this)[id].told.empty())) return (*this)[id];
  if (rules::looks_like_an_id(name)) {
    throw Error(Error::Kind::not_found, "there is no action " + rules::in_quotes(name));
  }
  std::vector<std::string> known;
  known.reserve(labels_.size());
  for (const auto& entry : labels_) known.push_back(entry.first);
  throw Error(Error::Kind::not_found, rules::unknown("label", name, known));
}

rules::Battle Line::before(ActionId id) const {
  if (id > last_) return battle_;
  id = std::max(id, ActionId{1});
  const Chapter& chapter = *chapters_[chapter_of(id)];
  rules::Battle battle = *chapter.snapshot;
  for (std::size_t i = 0; i < place_of(id); ++i) rules::apply(battle, chapter.plays[i]->effects());
  return battle;
}

void Line::walk(ActionId first,
                const std::function<bool(const Play&, const rules::Battle&)>& visit) const {
  rules::Battle battle = before(first);
  for (ActionId id = std::max(first, ActionId{1}); id <= last_; id = id.next()) {
    const Play& play = (*this)[id];
    if (!visit(play, battle)) return;
    rules::apply(battle, play.effects());
  }
}

ActionId Line::shortly_before(rules::Turn turn) const {
  const auto later = std::partition_point(chapters_.begin(), chapters_.end(), [&](const auto& one) {
    return one->snapshot->turn < turn;
  });
  return first_of(std::max<std::ptrdiff_t>(later - chapters_.begin() - 1, 0));
}

std::vector<ActionId> Line::warned(ActionId upto, std::size_t most) const {
  std::vector<ActionId> ids;
  for (ActionId id = std::min(upto, last_); id && ids.size() < most; --id.number) {
    if (chapters_[chapter_of(id)]->warned == 0) {
      id = first_of(chapter_of(id));
    } else if (has_warnings((*this)[id])) {
      ids.push_back(id);
    }
  }
  std::reverse(ids.begin(), ids.end());
  return ids;
}

bool Line::ever_entered(const rules::Cell& cell) const { return entries_.contains(cell); }

ActionId Line::first_to_read(const rules::Cell& cell) const {
  const auto found = readers_.find(cell);
  return found == readers_.end() ? ActionId{} : found->second;
}

void Line::pass_over(Position position) { head_ = std::max(head_, position); }

// Puts changed and new plays in their places. Chapters are shared, so each is copied to change it.
void Line::replace(std::map<ActionId, Play> plays) {
  if (plays.empty()) return;
  const ActionId folded = last_;
  for (const auto& entry : plays) {
    if (entry.first <= folded) unindex((*this)[entry.first]);
  }
  for (auto next = plays.begin(); next != plays.end();) {
    const std::size_t number = chapter_of(next->first);
    Chapter chapter = number < chapters_.size() ? *chapters_[number] : Chapter{};
    for (; next != plays.end() && chapter_of(next->first) == number; ++next) {
      chapter.plays.resize(std::max(chapter.plays.size(), place_of(next->first) + 1));
      std::shared_ptr<const Play>& slot = chapter.plays[place_of(next->first)];
      if (slot && has_warnings(*slot)) --chapter.warned;
      slot = std::make_shared<const Play>(std::move(next->second));
      if (has_warnings(*slot)) ++chapter.warned;
      index(*slot);
    }
    chapters_.resize(std::max(chapters_.size(), number + 1));
    chapters_[number] = std::make_shared<const Chapter>(std::move(chapter));
  }
  last_ = std::max(last_, plays.rbegin()->first);
  refold(plays.begin()->first, folded);
}

// `battle_` stands after `folded`. Everything from `first` on is new or has changed.
void Line::refold(ActionId first, ActionId folded) {
  if (first <= folded) battle_ = before(first);
  for (ActionId id = first; id <= last_; id = id.next()) {
    if (place_of(id) == 0) {
      Chapter chapter = *chapters_[chapter_of(id)];
      chapter.snapshot = std::make_shared<const rules::Battle>(battle_);
      chapters_[chapter_of(id)] = std::make_shared<const Chapter>(std::move(chapter));
    }
    rules::apply(battle_, (*this)[id].effects());
  }
}

void Line::unindex(const Play& play) {
  if (labelled(play.action.label) == play.id) labels_.erase(rules::lower(play.action.label));
  waiting_.erase(play.id);
  flagged_.erase(play.id);
  disputed_.erase(play.id);
  index_cell(play, false);
}

void Line::index(const Play& play) {
  // A retracted action answers to its label until another takes it, so an undo can be repeated.
  if (!play.action.label.empty()) {
    ActionId& holder = labels_[rules::lower(play.action.label)];
    if (!holder || !play.struck()) holder = play.id;
  }
  if (play.struck()) return;
  if (play.waiting()) waiting_.insert(play.id);
  if (play.resolved.flagged_by) flagged_.insert(play.id);
  if (play.action.dispute) disputed_.insert(play.id);
  for (const rules::Cell& cell : play.working().cells) {
    ActionId& first = readers_.try_emplace(cell, play.id).first->second;
    first = std::min(first, play.id);
  }
  index_cell(play, true);
}

void Line::index_cell(const Play& play, bool entered) {
  const rules::CellSet* set = cell_entered(play);
  if (set == nullptr) return;
  std::map<ActionId, rules::CellValue>& entries = entries_[set->cell];
  if (entered) {
    entries[play.id] = set->value;
  } else {
    entries.erase(play.id);
  }
  first_cells_.erase(set->cell);
  if (!entries.empty()) first_cells_[set->cell] = entries.begin()->second;
}

}  // namespace adjutant::replay
