#include "club/campaigns/campaigning.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "club/campaigns/army.h"
#include "club/games/permissions.h"
#include "club/members.h"
#include "club/people/names.h"
#include "club/people/people.h"
#include "club/server_dice.h"
#include "club/upkeep/upkeep.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/notation/date.h"
#include "rules/text.h"

namespace adjutant::club {
namespace {

[[noreturn]] void refuse_as_conflict(const std::string& reason) {
  throw replay::Error(replay::Error::Kind::conflict, reason);
}

std::string checked_words(const char* field, const std::string& typed, bool needed = true) {
  constexpr std::size_t kMostBytes = 120;
  const std::string text =
      rules::to_string(rules::read_value(rules::field::text("", ""), field, typed));
  std::string words(rules::trim(text));
  if ((needed && words.empty()) || words.size() > kMostBytes) {
    throw rules::Error(field, fmt::format("it must be from 1 to {} bytes long", kMostBytes));
  }
  return words;
}

std::string free_campaign_name(const std::vector<Campaign>& all, const std::string& typed,
                               const std::string& own_id) {
  std::string name = checked_words("name", typed);
  for (const Campaign& other : all) {
    if (other.id != own_id && same_name(other.name, name)) {
      refuse_as_conflict("the club already has a campaign called " + rules::in_quotes(name));
    }
  }
  return name;
}

RecoveryRule checked_rule(const RecoveryRule& rule) {
  if (rule.need > rule.die)
    throw rules::Error("need", fmt::format("a d{} cannot roll {}", rule.die, rule.need));
  return rule;
}

std::string rule_in_words(const RecoveryRule& rule) {
  return rule.need == 0 ? "no casualty returns" : "a casualty returns " + recovery_in_words(rule);
}

// `change` says what it did, or nothing if there is nothing to record.
template <class Change>
Campaign change_campaign(Club& club, const Membership& caller, const std::string& id,
                         Change change) {
  require_deputy(caller);
  const std::lock_guard lock(club.changing());
  Campaign campaign = campaign_named(club, id);
  const std::string did = change(campaign);
  if (!did.empty()) {
    save_campaign(club, caller.name, fmt::format(R"({}, in the campaign "{}")", did, campaign.name),
                  campaign);
  }
  return campaign;
}

void check_room_for_a_game(const Campaign& campaign) {
  if (campaign.games.size() < kMaxCampaignGames) return;
  throw replay::Error(replay::Error::Kind::over_limit,
                      fmt::format("over the limit of {} games a campaign", kMaxCampaignGames));
}

const Service* service_in(const Veteran& veteran, const std::string& game) {
  const auto found = std::find_if(veteran.service.begin(), veteran.service.end(),
                                  [&](const Service& service) { return service.game == game; });
  return found != veteran.service.end() ? &*found : nullptr;
}

const Veteran& veteran_of(const Army& army, const std::string& game, const std::string& unit) {
  std::vector<std::string> known;
  for (const Veteran& veteran : army.units) {
    if (service_in(veteran, game) == nullptr) continue;
    if (rules::same_word(veteran.ended.id.text, unit)) return veteran;
    known.push_back(veteran.ended.id.text);
  }
  throw rules::Error("unit", rules::unknown("unit", unit, known));
}

std::vector<int> fresh_faces(int dice, int sides) {
  const rules::Draw draw = server_dice(new_dice_seed(), "recovery")(replay::ActionId{});
  std::vector<int> faces;
  faces.reserve(dice);
  for (int die = 0; die < dice; ++die) faces.push_back(draw("recovery", die, sides) + 1);
  return faces;
}

void check_faces(const Veteran& veteran, const std::vector<int>& faces, int unrolled, int sides) {
  const std::string& name = veteran.ended.name;
  if (unrolled == 0) refuse_as_conflict(name + " have no casualties left to roll for");
  if (std::ssize(faces) != unrolled) {
    throw rules::Error("faces", fmt::format("{} need {}, not {}", name,
                                            rules::counted(unrolled, "die", "dice"), faces.size()));
  }
  for (const int face : faces) {
    if (face < 1 || face > sides)
      throw rules::Error("faces", fmt::format("a d{} has no {}", sides, face));
  }
}

std::string rolled_in_words(const Veteran& veteran, const RecoveryRoll& roll) {
  const auto back = std::count_if(roll.faces.begin(), roll.faces.end(),
                                  [&](int face) { return face >= roll.rule.need; });
  return fmt::format("{} {} of {}", veteran.ended.name, back, roll.faces.size());
}

void pick_same_members(Club& club, const Membership& caller, const std::string& from,
                       const std::string& to) {
  Members members(club);
  for (const Credential& member : members.members(from)) {
    Membership place = member.membership;
    if (member.revoked || place.person.empty()) continue;
    const Person person = person_named(club, place.person);
    if (person.removed) continue;
    place.game = to;
    place.name = person.name;
    members.pick(place, caller.name);
  }
}

}  // namespace

Campaign start_campaign(Club& club, const Membership& caller, const std::string& name,
                        const RecoveryRule& recovery, bool generated) {
  require_deputy(caller);
  const std::lock_guard lock(club.changing());
  const std::vector<Campaign> all = campaigns(club);
  if (all.size() >= kMaxCampaigns) {
    throw replay::Error(replay::Error::Kind::over_limit,
                        fmt::format("over the limit of {} campaigns a club", kMaxCampaigns));
  }
  Campaign campaign{new_id(), free_campaign_name(all, name, ""), checked_rule(recovery), generated};
  save_campaign(club, caller.name,
                fmt::format(R"(started the campaign "{}", in which {})", campaign.name,
                            rule_in_words(recovery)),
                campaign);
  return campaign;
}

Campaign update_campaign(Club& club, const Membership& caller, const std::string& id,
                         const CampaignUpdate& update) {
  return change_campaign(club, caller, id, [&](Campaign& campaign) {
    std::vector<std::string> parts;
    if (update.name && *update.name != campaign.name) {
      parts.push_back(fmt::format(R"(changed the name from "{}")", campaign.name));
      campaign.name = free_campaign_name(campaigns(club), *update.name, id);
    }
    if (update.recovery && *update.recovery != campaign.recovery) {
      campaign.recovery = checked_rule(*update.recovery);
      parts.push_back("ruled that " + rule_in_words(campaign.recovery));
    }
    if (update.published && *update.published != campaign.published) {
      campaign.published = *update.published;
      parts.emplace_back(campaign.published ? "published the page" : "withdrew the page");
    }
    return rules::join(parts, "; ");
  });
}

void delete_campaign(Club& club, const Membership& caller, const std::string& id) {
  require_deputy(caller);
  const std::lock_guard lock(club.changing());
  erase_campaign(club, caller.name, campaign_named(club, id));
}

Campaign link_game(Club& club, const Membership& caller, const std::string& id,
                   const std::string& game) {
  return change_campaign(club, caller, id, [&](Campaign& campaign) -> std::string {
    const GameSummary summary = club.summary(game);
    if (const auto other = campaign_of(club, game)) {
      if (other->id == id) return "";
      refuse_as_conflict(fmt::format("{} is in the campaign {}", game_in_words(summary),
                                     rules::in_quotes(other->name)));
    }
    if (summary.binned) refuse_as_conflict(game_in_words(summary) + " is in the bin");
    check_room_for_a_game(campaign);
    const Army army = army_of(club, campaign);
    if (!army.games.empty() && army.games.back().game.opening.system != summary.opening.system) {
      throw rules::Error("game",
                         fmt::format("that is a game of {}, and the campaign is of {}",
                                     summary.system_label, army.games.back().game.system_label));
    }
    campaign.games.push_back({game});
    return "linked " + game_in_words(summary);
  });
}

Campaign unlink_game(Club& club, const Membership& caller, const std::string& id,
                     const std::string& game) {
  return change_campaign(club, caller, id, [&](Campaign& campaign) {
    const bool rolled = !campaign.game(game).rolls.empty();
    const auto place = &campaign.game(game) - campaign.games.data();
    campaign.games.erase(campaign.games.begin() + place);
    return fmt::format("took out game {}{}", place + 1, rolled ? " and its recovery dice" : "");
  });
}

Campaign roll_recovery(Club& club, const Membership& caller, const std::string& id,
                       const std::string& game, const rules::Named<std::vector<int>>& faces) {
  return change_campaign(club, caller, id, [&](Campaign& campaign) -> std::string {
    std::vector<RecoveryRoll>& rolls = campaign.game(game).rolls;
    const GameSummary summary = club.summary(game);
    if (!summary.ended) refuse_as_conflict(game_in_words(summary) + " has not ended");
    const Army army = army_of(club, campaign);
    const RecoveryRule& rule = campaign.recovery;
    std::vector<std::string> results;
    const auto add = [&](const Veteran& veteran, std::vector<int> rolled) {
      rolls.push_back({veteran.ended.id.text, rule, std::move(rolled), caller.name, faces.empty()});
      results.push_back(rolled_in_words(veteran, rolls.back()));
    };
    for (const auto& [unit, given] : faces) {
      const Veteran& veteran = veteran_of(army, game, unit);
      check_faces(veteran, given, service_in(veteran, game)->unrolled, rule.die);
      add(veteran, given);
    }
    for (const Veteran& veteran : army.units) {
      const Service* service = faces.empty() ? service_in(veteran, game) : nullptr;
      if (service != nullptr && service->unrolled > 0)
        add(veteran, fresh_faces(service->unrolled, rule.die));
    }
    if (results.empty()) return "";
    return fmt::format("{} for the casualties of {}, who return {} ({})",
                       faces.empty() ? "had the server roll" : "rolled at the table",
                       game_in_words(summary), recovery_in_words(rule), rules::join(results, "; "));
  });
}

Campaign set_honours(Club& club, const Membership& caller, const std::string& id,
                     const std::string& game, std::vector<Honour> honours) {
  if (honours.size() > kMaxHonours)
    throw rules::Error("honours", fmt::format("over the limit of {} honours a game", kMaxHonours));
  return change_campaign(club, caller, id, [&](Campaign& campaign) {
    std::vector<Honour>& held = campaign.game(game).honours;
    const Army army = army_of(club, campaign);
    std::vector<std::string> parts;
    for (Honour& honour : honours) {
      if (std::find(held.begin(), held.end(), honour) != held.end()) continue;
      const rules::Unit& unit = veteran_of(army, game, honour.unit).ended;
      honour = {unit.id.text, checked_words("text", honour.text)};
      parts.push_back(fmt::format(R"(gave {} the honour "{}")", unit.name, honour.text));
    }
    for (const Honour& old : held) {
      if (std::find(honours.begin(), honours.end(), old) != honours.end()) continue;
      parts.push_back(fmt::format(R"(took back the honour "{}")", old.text));
    }
    held = honours;
    return rules::join(parts, "; ");
  });
}

Campaign accept_changes(Club& club, const Membership& caller, const std::string& id,
                        const std::string& game) {
  return change_campaign(club, caller, id, [&](Campaign& campaign) -> std::string {
    std::optional<Carried>& carried = campaign.game(game).carried;
    for (const Engagement& engagement : army_of(club, campaign).games) {
      if (engagement.game.id != game || engagement.notices.empty()) continue;
      carried = army_of(club, campaign, game).carried();
      return fmt::format("let {} stand ({})", game_in_words(engagement.game),
                         rules::join(engagement.notices, " "));
    }
    return "";
  });
}

Campaign start_next_game(Club& club, const Membership& caller, const std::string& id,
                         const std::string& title, const std::string& date) {
  require_deputy(caller);
  const std::string name = checked_words("title", title, /*needed=*/false);
  const std::string day = date.empty() ? "" : rules::read_date(date);
  Campaign campaign = campaign_named(club, id);
  check_room_for_a_game(campaign);
  const std::vector<Engagement> played = army_of(club, campaign).games;
  if (played.empty()) refuse_as_conflict("the campaign has no game to go on from; link its first");
  const GameSummary& last = played.back().game;
  if (!last.ended) refuse_as_conflict(game_in_words(last) + " has not ended");
  for (const Engagement& earlier : played) {
    if (earlier.game.ended) campaign = roll_recovery(club, caller, id, earlier.game.id, {});
  }

  const Army army = army_of(club, campaign);
  if (army.games.back().game.id != last.id)
    refuse_as_conflict("somebody has just started the next game");
  const rules::SystemPtr system = club.system({last.id, last.line});
  const rules::Opening opening{
      .system = last.opening.system,
      .title = name.empty() ? fmt::format("{}, game {}", campaign.name, played.size() + 1) : name,
      .generated = campaign.generated,
      .date = day,
      .pack = system->pack};
  // Opening the game and linking it are two writes. With this key, a second try finds the same
  // game.
  const Request once{.caller = caller,
                     .idempotency_key = fmt::format("campaign/{}/{}", id, campaign.revision)};
  const std::string game = club.open_game({opening, next_muster(*system, army)}, once).branch.game;
  pick_same_members(club, caller, last.id, game);
  return change_campaign(club, caller, id, [&](Campaign& now) -> std::string {
    if (campaign_of(club, game)) return "";
    now.games.push_back({.id = game, .carried = army.carried()});
    return fmt::format("started {} with the survivors", game_in_words(club.summary(game)));
  });
}

}  // namespace adjutant::club
