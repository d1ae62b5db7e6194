#include "replay/line/folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "replay/line/play_events.h"
#include "replay/line/read_back.h"
#include "rules/error.h"

namespace adjutant::replay {
namespace {

constexpr std::uint32_t kFarBack = 2 * Chronicle::kActionsPerSnapshot;

}  // namespace

void Folder::take(Logged logged) {
  const ActionId id = logged.event.action;
  Event::Body& body = logged.event.body;
  // Every action takes at least one event, so this bounds what a damaged log can make us build.
  if (id.number >= logged.position ||
      (line_.system == nullptr) != std::holds_alternative<Opened>(body)) {
    throw Error(Error::Kind::damaged, fmt::format("event {} is out of place", logged.position));
  }
  line_.head = logged.position;
  line_.has_secrets = line_.has_secrets || logged.event.audience.secret();
  if (auto* opened = std::get_if<Opened>(&body)) return open(std::move(*opened));
  if (const auto* forked = std::get_if<Forked>(&body)) return fork(id, *forked);
  if (std::holds_alternative<Adopted>(body)) return;
  // Only a flagged resolution looks back at the one before, which is the bulk of a Play.
  const auto* resolved = std::get_if<Resolved>(&body);
  Play& play =
      edit(id, resolved != nullptr && !resolved->flagged_by ? Copy::unresolved : Copy::whole);
  fold(play, std::move(logged), id <= line_.inherited);
}

void Folder::append(std::shared_ptr<const KeptPlay> play) {
  // The chronicle takes new actions only in order.
  if (line_.chronicle.last() < last_) shelve_changed();
  last_ = last_.next();
  line_.chronicle.put(last_, std::move(play));
}

void Folder::finish() {
  if (up_to_date()) return;
  shelve_changed();
  refold();
  first_changed_ = {};
}

bool Folder::far_behind() const {
  return first_changed_ && first_changed_.number + kFarBack < folded_.number;
}

Play& Folder::edit(ActionId id, Copy copy) {
  if (!id) throw Error(Error::Kind::damaged, fmt::format("event {} names no action", line_.head));
  if (up_to_date()) {
    folded_ = last_;
    first_changed_ = last_.next();
  }
  first_changed_ = std::min(first_changed_, id);
  // A gap is the actions that this reader may not see.
  while (last_ < id) {
    last_ = last_.next();
    changed_.emplace_hint(changed_.end(), last_, Play{.id = last_});
  }
  const auto [place, is_new] = changed_.try_emplace(id);
  if (is_new) place->second = copy == Copy::whole ? line_.play(id) : line_.play(id).unresolved();
  return place->second;
}

void Folder::open(Opened opened) {
  try {
    line_.system = &rules::system_named(opened.opening.system);
  } catch (const rules::Error&) {
    throw Error(Error::Kind::newer_format, fmt::format("this version has no rule system {}",
                                                       rules::in_quotes(opened.opening.system)));
  }
  line_.battle = line_.system->empty_battle();
  line_.opened.edit() = std::move(opened);
}

void Folder::fork(ActionId at, const Forked& forked) {
  line_.seed = forked.seed;
  line_.inherited = forked.stop && at ? at : last_;
  for (ActionId id = line_.inherited.next(); id <= last_; id = id.next()) {
    if (Play& play = edit(id); !play.struck()) strike(play, Standing::abandoned, "");
  }
}

// Puts changed and new plays in their places.
void Folder::shelve_changed() {
  for (const auto& [id, play] : changed_) {
    if (id <= line_.chronicle.last()) line_.index.remove(line_.play(id));
  }
  for (auto& [id, play] : changed_) {
    line_.index.add(play);
    line_.chronicle.put(id, std::make_shared<const KeptPlay>(std::move(play)));
  }
  changed_.clear();
}

void Folder::refold() {
  if (line_.bookmark && first_changed_ < line_.bookmark->next) line_.bookmark.reset();
  if (first_changed_ <= folded_) line_.battle = line_.before(first_changed_);
  // These would keep alive all the snapshots that are about to be replaced.
  if (far_behind()) {
    std::erase_if(line_.milestones.edit(), [&](const auto& milestone) {
      return milestone->chronicle.last() > first_changed_;
    });
  }
  fold_effects(line_.chronicle, first_changed_, last_, line_.battle, [&](ActionId id) {
    if (id == Chronicle::snapshot_before(id)) line_.chronicle.set_snapshot(id, line_.battle);
    return true;
  });
}

void Line::extend(const std::function<void(const Take&)>& feed) {
  if (state_->system != nullptr) {
    state_->bookmark =
        std::make_shared<const State::Bookmark>(State::Bookmark{last().next(), battle()});
  }
  Folder folder(*state_);
  feed([&](Logged logged) { folder.take(std::move(logged)); });
  folder.finish();
}

}  // namespace adjutant::replay
