#include "club/campaigns/campaign.h"

#include <fmt/core.h>

#include <algorithm>

#include "club/codec/packed.h"
#include "club/log/club_log.h"
#include "rules/error.h"
#include "rules/text.h"
#include "schemas/campaigns.capnp.h"

namespace adjutant::club {
namespace {

using Stored = schemas::Campaign;

std::string campaign_key(const std::string& id) { return "campaign/" + id; }
std::string link_key(const std::string& game) { return "campaign-of/" + game; }

template <class List, class Items, class Put>
void put_each(List list, const Items& items, Put put) {
  for (unsigned i = 0; i < list.size(); ++i) put(list[i], items[i]);
}

template <class List, class Get>
auto get_each(List list, Get get) {
  std::vector<decltype(get(list[0]))> items;
  for (const auto item : list) items.push_back(get(item));
  return items;
}

void put_member(Stored::Member::Builder out, const Carried::Member& member) {
  out.setId(member.id);
  out.setName(member.name);
  out.setFigures(member.figures);
}

void put_honour(Stored::Honour::Builder out, const Honour& honour) {
  out.setUnit(honour.unit);
  out.setText(honour.text);
}

void put_roll(Stored::Roll::Builder out, const RecoveryRoll& roll) {
  out.setUnit(roll.unit);
  out.setDie(roll.rule.die);
  out.setNeed(roll.rule.need);
  auto faces = out.initFaces(roll.faces.size());
  for (unsigned i = 0; i < faces.size(); ++i) faces.set(i, roll.faces[i]);
  out.setAuthor(roll.author);
  out.setByServer(roll.by_server);
}

void put_game(Stored::Game::Builder out, const CampaignGame& game) {
  out.setId(game.id);
  put_each(out.initHonours(game.honours.size()), game.honours, put_honour);
  put_each(out.initRolls(game.rolls.size()), game.rolls, put_roll);
  if (!game.carried) return;
  auto carried = out.initCarried();
  put_each(carried.initUnits(game.carried->units.size()), game.carried->units, put_member);
  put_each(carried.initLeaders(game.carried->leaders.size()), game.carried->leaders, put_member);
}

std::string campaign_bytes(const Campaign& campaign) {
  return pack<Stored>([&](Stored::Builder out) {
    out.setId(campaign.id);
    out.setName(campaign.name);
    out.setDie(campaign.recovery.die);
    out.setNeed(campaign.recovery.need);
    out.setGenerated(campaign.generated);
    out.setPublished(campaign.published);
    out.setRevision(campaign.revision);
    put_each(out.initGames(campaign.games.size()), campaign.games, put_game);
  });
}

Carried::Member get_member(Stored::Member::Reader in) {
  return {text_of(in.getId()), text_of(in.getName()), in.getFigures()};
}

Honour get_honour(Stored::Honour::Reader in) {
  return {text_of(in.getUnit()), text_of(in.getText())};
}

RecoveryRoll get_roll(Stored::Roll::Reader in) {
  return {text_of(in.getUnit()),
          {in.getDie(), in.getNeed()},
          get_each(in.getFaces(), [](int face) { return face; }),
          text_of(in.getAuthor()),
          in.getByServer()};
}

CampaignGame get_game(Stored::Game::Reader in) {
  CampaignGame game{text_of(in.getId()), get_each(in.getHonours(), get_honour),
                    get_each(in.getRolls(), get_roll)};
  if (in.hasCarried()) {
    game.carried = {get_each(in.getCarried().getUnits(), get_member),
                    get_each(in.getCarried().getLeaders(), get_member)};
  }
  return game;
}

Campaign read_campaign(std::string_view bytes) {
  return unpack<Stored>(bytes, "a campaign", [](Stored::Reader in) {
    return Campaign{text_of(in.getId()),
                    text_of(in.getName()),
                    {in.getDie(), in.getNeed()},
                    in.getGenerated(),
                    in.getPublished(),
                    in.getRevision(),
                    get_each(in.getGames(), get_game)};
  });
}

std::optional<Campaign> find_campaign(const Club& club, const std::string& id) {
  const std::optional<std::string> bytes = kept(club, campaign_key(id));
  return bytes ? std::optional(read_campaign(*bytes)) : std::nullopt;
}

// Gives each of `some`'s games that `others` lacks this link.
void link_games(std::vector<journal::ShelfItem>& items, const Campaign& some,
                const Campaign& others, const std::optional<std::string>& link) {
  for (const CampaignGame& game : some.games) {
    const auto is_it = [&](const CampaignGame& other) { return other.id == game.id; };
    if (std::none_of(others.games.begin(), others.games.end(), is_it))
      items.push_back({link_key(game.id), link});
  }
}

}  // namespace

CampaignGame& Campaign::game(const std::string& game_id) {
  for (CampaignGame& one : games) {
    if (one.id == game_id) return one;
  }
  throw replay::Error(replay::Error::Kind::not_found,
                      fmt::format("the campaign has no game {}", rules::in_quotes(game_id)));
}

std::vector<Campaign> campaigns(const Club& club) {
  std::vector<Campaign> all;
  for (const Kept& item : kept_under(club, campaign_key("")))
    all.push_back(read_campaign(item.value));
  std::stable_sort(all.begin(), all.end(), [](const Campaign& a, const Campaign& b) {
    return rules::caseless(a.name) < rules::caseless(b.name);
  });
  return all;
}

Campaign campaign_named(const Club& club, const std::string& id) {
  if (auto found = find_campaign(club, id)) return *std::move(found);
  throw replay::Error(replay::Error::Kind::not_found,
                      fmt::format("the club has no campaign {}", rules::in_quotes(id)));
}

std::optional<Campaign> campaign_of(const Club& club, const std::string& game) {
  const std::optional<std::string> id = kept(club, link_key(game));
  return id ? find_campaign(club, *id) : std::nullopt;
}

void save_campaign(Club& club, const std::string& author, const std::string& did,
                   Campaign& campaign) {
  ++campaign.revision;
  ClubChange change{.kind = "campaign",
                    .text = did,
                    .items = {{campaign_key(campaign.id), campaign_bytes(campaign)}}};
  const Campaign was = find_campaign(club, campaign.id).value_or(Campaign{});
  link_games(change.items, campaign, was, campaign.id);
  link_games(change.items, was, campaign, std::nullopt);
  record(club, author, change);
}

void erase_campaign(Club& club, const std::string& author, const Campaign& campaign) {
  ClubChange change{.kind = "campaign",
                    .text = fmt::format(R"(deleted the campaign "{}")", campaign.name),
                    .items = {{campaign_key(campaign.id), std::nullopt}}};
  link_games(change.items, campaign, {}, std::nullopt);
  record(club, author, change);
}

}  // namespace adjutant::club
