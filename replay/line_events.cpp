// What each kind of event does to a Line.
#include <fmt/core.h>

#include <algorithm>

#include "replay/error.h"
#include "replay/line.h"
#include "rules/error.h"

namespace adjutant::replay {

// Gathers the plays that a run of events changes, so that the battle is folded again only once.
class Line::Folder {
 public:
  explicit Folder(Line& line) : line_(line), last_(line.last_) {}

  void take(Logged logged) {
    // Every action takes at least one event, so this bounds what a damaged log can make us build.
    if (logged.event.action.number >= logged.position ||
        (line_.system_ == nullptr) != std::holds_alternative<Opened>(logged.event.body)) {
      throw Error(Error::Kind::damaged, fmt::format("event {} is out of place", logged.position));
    }
    line_.head_ = logged.position;
    line_.has_secrets_ = line_.has_secrets_ || logged.event.audience.secret();
    std::visit([&](auto& body) { fold(logged, body); }, logged.event.body);
  }

  void finish() { line_.replace(std::move(plays_)); }

 private:
  Play& edit(ActionId id) {
    if (!id)
      throw Error(Error::Kind::damaged, fmt::format("event {} names no action", line_.head_));
    // A gap is the actions that this reader may not see.
    while (last_ < id) {
      last_ = last_.next();
      plays_.emplace_hint(plays_.end(), last_, Play{.id = last_});
    }
    const auto found = plays_.find(id);
    return found != plays_.end() ? found->second : plays_.emplace(id, line_[id]).first->second;
  }

  Play& edit(const Logged& logged) { return edit(logged.event.action); }

  static void strike(Play& play, Standing standing, std::string reason) {
    play.resolved.standing = standing;
    play.resolved.reason = std::move(reason);
    play.resolved.flagged_by = {};
    play.resolved.resolution.effects = {};
    play.resolved.resolution.prompt.reset();
    play.as_played.reset();
  }

  void show(const Logged& logged, rules::Action action) {
    Play& play = edit(logged);
    if (!play.seen) {
      play.author = logged.author;
      play.time = logged.time;
    }
    play.seen = true;
    std::erase_if(play.filled_in, [&](const auto& step) {
      const rules::Roll* now = rules::find(action.rolls, step.first);
      return now == nullptr || now->faces != play.action.rolls[step.first].faces;
    });
    play.action = std::move(action);
  }

  void fold(const Logged&, Opened& opened) {
    try {
      line_.system_ = &rules::system_named(opened.opening.system);
    } catch (const rules::Error&) {
      throw Error(Error::Kind::newer_format, fmt::format("this version has no rule system {}",
                                                         rules::in_quotes(opened.opening.system)));
    }
    line_.battle_ = line_.system_->empty_battle();
    line_.opened_ = std::move(opened);
  }

  void fold(const Logged& logged, Declared& declared) { show(logged, std::move(declared.action)); }
  void fold(const Logged& logged, Revealed& revealed) { show(logged, std::move(revealed.action)); }
  void fold(const Logged& logged, Amended& amended) { show(logged, std::move(amended.revised)); }
  void fold(const Logged& logged, Noted& noted) { edit(logged).action.dispute = noted.dispute; }

  void fold(const Logged& logged, Rolled& rolled) {
    Play& play = edit(logged);
    add_to(play.action.rolls[rolled.step], rolled.roll);
    const std::vector<rules::Face>& faces = rolled.roll.faces;
    if (play.id <= line_.inherited_ && !faces.empty() &&
        faces.front().source == rules::Source::simulated) {
      play.filled_in[rolled.step] += static_cast<int>(faces.size());
    } else {
      play.filled_in.erase(rolled.step);
    }
  }

  void fold(const Logged& logged, Chose& chose) {
    edit(logged).action.decisions[chose.step] = chose.value;
  }

  void fold(const Logged& logged, Ruled& ruled) {
    rules::Action& action = edit(logged).action;
    (ruled.outcome ? action.outcomes : action.rulings)[ruled.name] = ruled.value;
    if (!ruled.why.empty()) action.why = ruled.why;
  }

  void fold(const Logged& logged, Resolved& resolved) {
    Play& play = edit(logged);
    if (!resolved.flagged_by) {
      play.as_played.reset();
    } else if (!play.as_played) {
      play.as_played = std::make_shared<const rules::Resolution>(play.resolution());
    }
    play.resolved = std::move(resolved);
    const rules::Audience& audience = logged.event.audience;
    if (std::find(play.told.begin(), play.told.end(), audience) == play.told.end()) {
      play.told.push_back(audience);
    }
  }

  void fold(const Logged& logged, Retracted& retracted) {
    strike(edit(logged), Standing::retracted, std::move(retracted.why));
  }

  void fold(const Logged& logged, Forked& forked) {
    const ActionId at = logged.event.action;
    line_.seed_ = forked.seed;
    line_.inherited_ = forked.stop && at ? at : last_;
    for (ActionId id = line_.inherited_.next(); id <= last_; id = id.next()) {
      if (Play& play = edit(id); !play.struck()) strike(play, Standing::abandoned, "");
    }
  }

  Line& line_;
  ActionId last_;
  std::map<ActionId, Play> plays_;
};

void Line::extend(const std::function<void(const Take&)>& feed) {
  Folder folder(*this);
  feed([&](Logged logged) { folder.take(std::move(logged)); });
  folder.finish();
}

}  // namespace adjutant::replay
