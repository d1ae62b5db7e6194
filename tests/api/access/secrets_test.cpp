// Plants a marker in each kind of secret, and looks for it in the replies of every route.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <thread>

#include "api/access/guests.h"
#include "club/photos/jpeg.h"
#include "club/site/site.h"
#include "journal/attachments.h"
#include "journal/checkpoint.h"
#include "journal/crypto.h"
#include "journal/merkle.h"
#include "rules/text.h"
#include "support/jpeg.h"
#include "support/whole_archive.h"

namespace adjutant::test_support {
namespace {

using testing::HasSubstr;
using testing::Not;
using Texts = std::vector<std::string>;

// All that differs between two games. The marker is also the hidden unit's id.
struct Secrets {
  std::string marker;
  int figures = 0;
  std::string cards;
  int roll = 0;
};
const Secrets kSome{"quzzaxle", 12, "1,3,wild", 7};
const Secrets kOthers{"vexxoqib", 31, "2,2,4", 8};

// As the server stores them.
std::string picture_of(const Secrets& secrets) {
  return club::bare_jpeg(jpeg_file(secrets.figures));
}
const std::string kPublicPicture = club::bare_jpeg(jpeg_file(1));

// The secrets are a7, a8 and a11 to a18.
std::string battle_with(const Secrets& secrets) {
  return fmt::format(R"(
    game system=washingtons-wars
    option sequence=cards
    side id=british
    side id=american
    unit id=voi side=british type=line figures=20 weapon=musket
    unit id=sc side=american type=line figures=16 weapon=musket
    leader id=kalb side=american rating=1
    unit id={0} name={0}-unit side=american type=line figures={1} x={1} y=1 secret=american
    unit id={0}2 name={0}-surprise side=british type=line figures={1} secret=umpire
    turn
    fire unit=sc target=voi range=5 outcome.losses=3 as=volley
    note text={0}-referee secret=umpire
    note text={0}-plan secret=american
    draw leader=kalb outcome.cards={2} why={0}-hand secret=person:bob
    fire unit={0} target=voi range={3} outcome.losses=2 why={0}-ambush
    morale unit={0} check.total={3}
    morale unit=sc check.total={3} why={0}-roll secret=umpire
    morale unit={0}2
    note text={0}-slip secret=american
    fire unit=voi target=sc range=5 outcome.losses=1
    )",
                     secrets.marker, secrets.figures, secrets.cards, secrets.roll);
}
const Texts kKinds{"-unit",     "-surprise", "-referee", "-plan",        "-hand",  "-roll",
                   "-ambush",   "-slip",     "-amended", "-claim",       "-moved", "-restored",
                   "-inserted", "-photo",    "-wall",    "-introduction"};

// A request to a route, beyond those that its path and its parameters' choices give.
struct Case {
  std::string query;
  std::string body;  // in which $game and the like stand for what SecretGame has made
};

const std::string kPicketPack = R"(format = 1
name = "picket"
label = "Picket"
[actions.shoot]
target = "enemy"
steps = [{ roll = "hit", dice = 1, need = 5 }, { lose = "hit", who = "target" }]
)";

// By operation. One that needs a body or a query, and has none here, fails the test.
// "quzzaxly" is a near miss, which invites a "did you mean", and "quzzaxle" a lucky guess.
const std::multimap<std::string, Case> kCases{
    {"get /games/{game}/branches/{branch}/state", {"at=a14"}},
    {"get /games/{game}/branches/{branch}/state", {"as_of=24"}},
    {"get /games/{game}/branches/{branch}/state", {"turn=0"}},
    {"get /games/{game}/branches/{branch}/timeline", {"unit=voi"}},
    {"get /games/{game}/branches/{branch}/timeline", {"unit=quzzaxly"}},
    {"get /games/{game}/branches/{branch}/timeline", {"unit=quzzaxle"}},
    {"get /games/{game}/branches/{branch}/export", {"format=csv"}},
    {"get /games/{game}/branches/{branch}/export", {"format=archive"}},
    {"get /games/{game}/branches/{branch}/audit", {"unit=quzzaxly"}},
    {"get /games/{game}/branches/{branch}/audit", {"unit=quzzaxle"}},
    {"get /games/{game}/branches/{branch}/audit", {"person=Bob"}},
    {"get /games/{game}/branches/{branch}/proofs/inclusion", {"position=15"}},
    {"get /games/{game}/branches/{branch}/proofs/consistency", {"from=15"}},
    {"get /games/{game}/compare", {"b=bobs"}},
    {"get /games/{game}/compare", {"a=bobs&b=umpires"}},
    {"post /games/{game}/branches/{branch}/actions", {"", R"({"do":"move","unit":"quzzaxly"})"}},
    {"post /games/{game}/branches/{branch}/actions", {"", R"({"do":"move","unit":"quzzaxle"})"}},
    {"post /games/{game}/branches/{branch}/actions", {"", R"({"do":"reveal","unit":"quzzaxle"})"}},
    {"post /games/{game}/branches/{branch}/actions",
     {"", R"({"do":"fire","unit":"voi","target":"quzzaxle","range":5})"}},
    {"post /games/{game}/branches/{branch}/actions", {"", R"({"do":"hand","leader":"kalb"})"}},
    {"post /games/{game}/branches/{branch}/actions", {"preview", R"({"do":"turn"})"}},
    {"post /games/{game}/branches/{branch}/actions", {"", R"({"do":"turn"})"}},
    {"post /games/{game}/branches/{branch}/batch", {"", R"({"notation":"move unit=voi"})"}},
    {"post /games/{game}/branches/{branch}/actions/{action}/answers", {"", R"({"check.total":7})"}},
    {"post /games/{game}/branches/{branch}/actions/{action}/amend",
     {"", R"({"set":{"outcome.losses":4}})"}},
    {"post /games/{game}/branches/{branch}/actions/{action}/retract", {"preview"}},
    {"post /games/{game}/branches/{branch}/actions",
     {"before=a14", R"({"do":"morale","unit":"voi"})"}},
    {"post /games/{game}/branches/{branch}/actions",
     {"preview&suppose&before=a14", R"({"do":"adjust","unit":"sc","losses":9})"}},
    {"post /games/{game}/branches/{branch}/actions",
     {"preview&suppose&after=a7", R"({"do":"move","unit":"quzzaxle"})"}},
    {"post /games/{game}/branches/{branch}/actions/{action}/move", {"", R"({"after":"a16"})"}},
    {"post /games/{game}/branches/{branch}/actions/{action}/move",
     {"preview", R"({"before":"a12"})"}},
    {"patch /games/{game}/branches/{branch}", {"preview", R"({"adopt":true})"}},
    {"post /games/{game}/branches/{branch}/actions/{action}/dispute", {"", R"({"claim":"No"})"}},
    {"post /games/{game}/branches", {"", R"({"at":"volley","set":{"outcome.losses":20}})"}},
    {"post /games/{game}/branches", {"", R"({"at":"volley","set":{"unit":"quzzaxly"}})"}},
    {"post /games/{game}/branches", {"", R"({"at":"volley","stop":true,"from":"bobs"})"}},
    {"post /games/{game}/branches", {"", R"({"at":"a14","set":{"range":9}})"}},
    {"patch /games/{game}/branches/{branch}", {"", R"({"title":"Retitled"})"}},
    {"post /games/{game}/branches/{branch}/whatif",
     {"", R"({"at":"volley","set":{"outcome.losses":20}})"}},
    {"post /games/{game}/branches/{branch}/whatif", {"", R"({"at":"a14","set":{"range":9}})"}},
    {"post /games/{game}/branches/{branch}/odds", {"", R"({"do":"morale","unit":"voi"})"}},
    {"post /games/{game}/branches/{branch}/odds", {"", R"({"do":"morale","unit":"quzzaxly"})"}},
    {"post /games/{game}/branches/{branch}/odds", {"", R"({"do":"morale","unit":"quzzaxle"})"}},
    {"post /games/{game}/branches/{branch}/odds", {"", R"({"do":"reveal","unit":"quzzaxle"})"}},
    {"post /games/{game}/branches/{branch}/odds", {"", R"({"do":"turn"})"}},
    {"post /games/{game}/branches/{branch}/photos", {"after=a14", jpeg_file(2)}},
    {"post /games/{game}/branches/{branch}/backdrop", {"", jpeg_file(3)}},
    {"post /games/{game}/branches/{branch}/simulations", {"", R"({"runs":3})"}},
    {"post /games/{game}/branches/{branch}/army-list",
     {"side=american",
      "<roster><forces><force><selections><selection type='model' name='Picket'/>"
      "</selections></force></forces></roster>"}},
    {"post /packs", {"", kPicketPack}},
    {"put /packs/{name}", {"", kPicketPack}},
    {"post /pack-check", {"", kPicketPack}},
    {"post /pack-trial", {"", Json{{"pack", kPicketPack}, {"battle", "side id=red"}}.dump()}},
    {"get /games", {"q=quzzaxle"}},
    {"get /games", {"player=Bob&archived=any"}},
    {"patch /games/{game}", {"", R"({"title":"Retitled"})"}},
    {"post /games", {"", R"({"system":"washingtons-wars"})"}},
    {"post /games/{game}/invitations", {"", R"({"role":"spectator"})"}},
    {"put /games/{game}/members/{member}", {"", R"({"role":"umpire"})"}},
    {"post /addresses/proof", {"", R"({"id":"any","url":"http://club.test"})"}},
    {"post /join/preview", {"", R"({"invite":"$to_game"})"}},
    {"post /join", {"", R"({"invite":"$to_game","name":"Newcomer"})"}},
    {"post /join/member", {"", R"({"invite":"$to_game"})"}},
    {"post /people/join", {"", R"({"invite":"$to_club","name":"Newcomer"})"}},
    {"post /people", {"", R"({"name":"Pen and paper"})"}},
    {"patch /people/{person}", {"", R"({"name":"Patricia"})"}},
    {"post /campaigns", {"", R"({"name":"Another"})"}},
    {"put /campaigns/{campaign}/games/{linked}/honours",
     {"", R"({"honours":[{"unit":"voi","text":"Stood"}]})"}},
    {"put /campaigns/{campaign}/games/{linked}/honours",
     {"", R"({"honours":[{"unit":"quzzaxly","text":"Hid"}]})"}},
    {"post /systems/{system}/charts", {"", R"({"cells":[]})"}},
    {"put /systems/{system}/forces/{name}", {"", R"({"game":"$game"})"}},
};

struct Exchange {
  std::string operation;
  std::string asked;
  int status = 0;
  std::string reply;
  bool binary = false;
};

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

// Rewrites each run of letters, digits and `marks`.
template <class Rewrite>
std::string with_runs(const std::string& text, std::string_view marks, Rewrite rewrite) {
  std::string all;
  std::string run;
  for (const char letter : text + '\n') {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || marks.find(letter) != marks.npos) {
      run += letter;
    } else {
      all += rewrite(std::exchange(run, "")) + letter;
    }
  }
  return all;
}

// With whatever is in base64 or hex spelled out as well.
std::string decoded(const std::string& reply) {
  return rules::lower(with_runs(reply, "+/=", [](const std::string& run) {
    return run + journal::from_base64(run).value_or("") + journal::from_hex(run).value_or("");
  }));
}

// A game with every kind of secret, changed in every way that a secret can be.
class SecretGame {
 public:
  explicit SecretGame(const Secrets& secrets)
      : game(served.open_game(battle_with(secrets))),
        secret_image_(journal::Attachments::hash_of(picture_of(secrets))) {
    const auto says = [&](const char* shape) { return replaced(shape, "@", secrets.marker); };
    must(main + "/actions/a11/amend", says(R"({"set":{"text":"@-amended"},"why":"@"})"), uma);
    must(main + "/actions/a12/dispute", says(R"({"claim":"@-claim"})"), bob);
    must(main + "/actions/a18/retract", says(R"({"why":"@"})"), uma);
    must(main + "/actions/a11/move", says(R"({"after":"a12","why":"@-moved"})"), uma);
    must(main + "/actions/a17/retract", "", uma);
    must(main + "/actions/a17/restore", says(R"({"why":"@-restored"})"), uma);
    must(main + "/actions/volley/amend", R"({"set":{"outcome.losses":2}})", uma);
    must(main + "/actions", R"({"do":"morale","unit":"voi"})", ann);
    must(main + "/actions?before=volley",
         says(R"({"do":"note","text":"@-inserted","secret":"umpire"})"), uma);
    must(main + "/photos", kPublicPicture, ann);
    must(main + says("/photos?secret=american&caption=@-photo"), picture_of(secrets), bob);
    must(main + "/actions",
         says(R"({"do":"terrain","kind":"wall","name":"@-wall","x":1,"y":1,"to-x":99,"to-y":9,
                  "secret":"umpire"})"),
         uma);
    must(main + "/actions",
         says(R"({"do":"introduction","text":"@-introduction","secret":"umpire"})"), uma);
    must(game + "/branches", says(R"({"name":"bobs","at":"a14","set":{"why":"@"}})"), bob);
    must(game + "/branches", says(R"({"name":"umpires","at":"a7","set":{"name":"@"}})"), uma);
    must(game + "/branches", R"({"name":"anns"})", ann);
    bobs_simulation_ =
        simulated(served.post(main + "/simulations", R"({"runs":3})", bob.token), bob)
            .json.value("id", "none");
    add_club(secrets);
  }

  void must(const std::string& target, const std::string& body, const Guest& guest) const {
    const ApiReply reply = served.post(target, body, guest.token);
    EXPECT_LT(reply.status, 300) << target << ": " << reply.body;
  }

  // Tries every operation of the served document, reading before writing.
  std::vector<Exchange> walk(const Guest& guest) {
    const Json document = served.get("/openapi.json").json;
    backup_ = served.post("/storage/backups").json.at("name");
    std::vector<Exchange> all;
    for (const char* method : {"get", "post", "put", "patch", "delete"}) {
      for (const auto& path : document.at("paths").items()) {
        if (!path.value().contains(method)) continue;
        const std::string operation = method + (" " + path.key());
        for (const Case& one : cases_for(operation, path.value().at(method))) {
          for (const std::string& target : targets_for(path.key(), operation)) {
            all.push_back(exchange(guest, operation, target, one));
          }
        }
      }
    }
    return all;
  }

  // The reply without its hashes, ids and times.
  [[nodiscard]] std::string scrubbed(std::string reply) const {
    reply = with_runs(reply, "", [&](const std::string& run) {
      constexpr std::size_t kIdLength = 12;
      const bool of_person = run.size() == kIdLength && journal::from_hex(run);
      const bool of_game = run.size() == id_of(game).size() && run[0] == id_of(game)[0];
      return of_person || of_game ? "ID" : run;
    });
    reply = with_runs(reply, "+/=", [](const std::string& run) {
      constexpr std::size_t kShortestHash = 24;  // a salt, in base64
      return run.size() >= kShortestHash ? "HASH" : run;
    });
    // These come last, since they are short enough to occur inside an id or a hash.
    for (const std::string& id : ids_) reply = replaced(reply, id, "ID");
    return with_runs(reply, "-:.", [](const std::string& run) -> std::string {
      constexpr std::size_t kDigitsOfMilliseconds = 13;  // as the engine's log gives a time
      if (run.size() == 1 + kDigitsOfMilliseconds && run.starts_with(":1")) return "TIME";
      const bool clock = run.size() >= 5 && (run[2] == ':' || run[4] == '-');
      return clock && std::isdigit(run[0]) != 0 && std::isdigit(run[1]) != 0 ? "TIME" : run;
    });
  }

  ServedClub served{"http://club.test"};
  std::string game;
  std::string main = game + "/branches/main";
  Guest ann = admit_guest(served, game, "Ann", "player", "british");
  Guest bob = admit_guest(served, game, "Bob", "player", "american");
  Guest cal = admit_guest(served, game, "Cal", "player", "american");
  Guest uma = admit_guest(served, game, "Uma", "umpire");
  Guest sam = admit_guest(served, game, "Sam", "spectator");
  // Of the club: a deputy who plays beside Ann, one who was not picked, and one to act upon.
  Guest dee = admit_member(served, "Dee");
  Guest mel = admit_member(served, "Mel");
  Guest pat = admit_member(served, "Pat");

 private:
  static std::string id_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

  void as_owner(const char* method, const std::string& target, const std::string& body = "") const {
    EXPECT_LT(served.request(method, target, body).status, 300) << target;
  }

  void add_club(const Secrets& secrets) {
    as_owner("PATCH", "/people/" + dee.id, R"({"deputy":true})");
    as_owner("PUT", game + "/members/" + dee.id, R"({"side":"british"})");
    as_owner("PUT", game + "/members/" + pat.id, R"({"side":"american"})");
    as_owner("PUT", "/systems/washingtons-wars/forces/picket",
             "side id=british\nunit id=voi side=british type=line figures=20 weapon=musket");
    as_owner("POST", "/packs", kPicketPack);
    binned_ = served.open_game(battle_with(secrets));
    as_owner("DELETE", binned_);
    to_game_ = served.post(game + "/invitations", R"({"role":"spectator"})").json;
    to_club_ = served.post("/people/invitations").json;
    add_campaigns();
  }

  // One has the game with secrets. The other has a game that has ended, from which to go on.
  void add_campaigns() {
    ended_ = served.open_game(
        "game system=washingtons-wars\nside id=british\nunit id=voi side=british type=line "
        "figures=20\nend");
    for (const std::string& linked : {game, ended_}) {
      const Json name{{"name", "Campaign " + std::to_string(campaigns_.size())}};
      const std::string& id =
          campaigns_.emplace_back(served.post("/campaigns", name.dump()).json.at("id"));
      as_owner("PUT", "/campaigns/" + id + "/games/" + id_of(linked));
    }
    spare_campaign_ = served.post("/campaigns", R"({"name":"Spare"})").json.at("id");
  }

  // So that the routes that come after these still have something to work on.
  void put_back(const std::string& operation) const {
    if (operation == "delete /games/{game}") as_owner("POST", "/bin/" + id_of(game) + "/restore");
    if (operation == "post /bin/{binned}/restore") as_owner("DELETE", binned_);
  }

  [[nodiscard]] std::string filled_in(const std::string& body) const {
    return replaced(
        replaced(replaced(body, "$game", id_of(game)), "$to_game", to_game_.at("invite")),
        "$to_club", to_club_.at("invite"));
  }

  static std::vector<Case> cases_for(const std::string& operation, const Json& described) {
    std::vector<Case> cases;
    const auto [first, last] = kCases.equal_range(operation);
    for (auto one = first; one != last; ++one) cases.push_back(one->second);
    if (cases.empty() || operation.starts_with("get")) cases.emplace_back();
    for (const Json& parameter : described.value("parameters", Json::array())) {
      if (parameter.value("name", "") != "format") continue;
      for (const Json& choice : parameter.at("schema").value("enum", Json::array())) {
        cases.push_back({"format=" + choice.get<std::string>()});
      }
    }
    return cases;
  }

  [[nodiscard]] Texts targets_for(const std::string& path, const std::string& operation) const {
    const bool on_action = path.find("{action}") != std::string::npos;
    const std::map<std::string, Texts> values{
        {"/games/{game}", {game}},
        {"{branch}", on_action ? Texts{"main", "anns"} : Texts{"main", "anns", "bobs", "umpires"}},
        {"{action}", {"volley", "a7", "a11", "a13", "a14", "a16", "a17", "a20"}},
        {"{simulation}", {bobs_simulation_, own_simulation_}},
        {"{image}", {secret_image_, journal::Attachments::hash_of(kPublicPicture)}},
        {"{system}", {"washingtons-wars"}},
        {"{name}", {"picket"}},
        {"{invitation}", {(path.starts_with("/people") ? to_club_ : to_game_).value("id", "")}},
        {"{binned}", {id_of(binned_)}},
        {"{backup}", {backup_}},
        {"{campaign}",
         operation == "delete /campaigns/{campaign}" ? Texts{spare_campaign_} : campaigns_},
        {"{linked}", {id_of(game), id_of(ended_)}},
        {"{person}", {pat.id}},
        {"{member}", {pat.id}}};
    Texts targets{path};
    for (const auto& [name, choices] : values) {
      if (path.find(name) == std::string::npos) continue;
      for (const std::string& target : std::exchange(targets, {})) {
        for (const std::string& choice : choices) targets.push_back(replaced(target, name, choice));
      }
    }
    return targets;
  }

  // The simulation that the reply started, once it has finished.
  ApiReply simulated(ApiReply reply, const Guest& guest) {
    if (reply.status != 202) return reply;
    own_simulation_ = ids_.emplace_back(reply.json.at("id"));
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      reply = served.get(game + "/simulations/" + own_simulation_, guest.token);
    } while (reply.json.value("status", Json()) == "running");
    return reply;
  }

  // Up to the last event that the guest may list.
  [[nodiscard]] HttpReply streamed(const Guest& guest, const std::string& target) const {
    const Json events =
        served.get(replaced(target, "/stream", "/events?limit=1000"), guest.token).json.at("items");
    HttpStream stream = served.stream(target, guest.token);
    for (std::string at; at != events.back().at("position").dump();) {
      const ReceivedEvent event = stream.next().value();
      stream.reply.body += event.data;
      at = event.id;
    }
    return stream.reply;
  }

  Exchange exchange(const Guest& guest, const std::string& operation, const std::string& path,
                    const Case& one) {
    std::string method = operation.substr(0, operation.find(' '));
    for (char& letter : method) letter = static_cast<char>(std::toupper(letter));
    const std::string target = one.query.empty() ? path : path + "?" + one.query;
    const HttpReply reply =
        path.ends_with("/stream")
            ? streamed(guest, target)
            : simulated(served.request(method, target, filled_in(one.body), guest.token), guest);
    if (reply.status < 300) put_back(operation);
    const bool binary = reply.header("Content-Type") == club::kArchiveMediaType;
    // All of a replay but its game is the web app, which is large and the same for everyone.
    const std::size_t replay = reply.body.find(R"(id="replay-data")");
    const std::string body =
        replay == std::string::npos
            ? reply.body
            : reply.body.substr(replay, reply.body.find("</head>", replay) - replay);
    return {operation, method + " " + target + " " + one.body, reply.status, body, binary};
  }

  std::string secret_image_;
  Texts ids_;
  Texts campaigns_;
  std::string spare_campaign_;
  std::string ended_;
  std::string binned_;
  std::string backup_;
  Json to_game_;
  Json to_club_;
  std::string bobs_simulation_;
  std::string own_simulation_ = "none";
};

bool has_picture(const std::string& reply, const Secrets& secrets) {
  const std::string all = decoded(reply) + rules::lower(reply);
  const std::string picture = picture_of(secrets);
  return all.find(rules::lower(picture)) != std::string::npos ||
         all.find(journal::Attachments::hash_of(picture)) != std::string::npos;
}

void expect_no_marker(const Exchange& exchange, const Secrets& secrets) {
  const std::string& marker = secrets.marker;
  EXPECT_FALSE(has_picture(exchange.reply, secrets)) << exchange.asked;
  if (exchange.asked.find(marker) != std::string::npos) return;  // an error may quote the request
  EXPECT_EQ(decoded(exchange.reply).find(marker), std::string::npos) << exchange.asked;
}

// The two replies from a little before where they first differ.
std::string difference(const std::string& a, const std::string& b) {
  constexpr std::size_t kContext = 150;
  const auto same = static_cast<std::size_t>(
      std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  const std::size_t from = same - std::min(same, kContext);
  return a == b ? "" : a.substr(from, 2 * kContext) + "\n" + b.substr(from, 2 * kContext);
}

void expect_nothing_learnt(Guest SecretGame::*guest) {
  SecretGame one(kSome);
  SecretGame other(kOthers);
  const std::vector<Exchange> here = one.walk(one.*guest);
  const std::vector<Exchange> there = other.walk(other.*guest);
  ASSERT_EQ(here.size(), there.size());
  for (std::size_t i = 0; i < here.size(); ++i) {
    expect_no_marker(here[i], kSome);
    expect_no_marker(there[i], kOthers);
    EXPECT_LT(here[i].status, 500) << here[i].asked << here[i].reply;
    EXPECT_EQ(here[i].status, there[i].status) << here[i].asked;
    if (here[i].binary) continue;
    EXPECT_EQ(difference(one.scrubbed(here[i].reply), other.scrubbed(there[i].reply)), "")
        << here[i].asked;
  }
}

TEST(SecretsOverHttp, TheOtherSideLearnsNothingOnAnyRoute) {
  expect_nothing_learnt(&SecretGame::ann);
}

TEST(SecretsOverHttp, ASpectatorLearnsNothingOnAnyRoute) {
  expect_nothing_learnt(&SecretGame::sam);
}

TEST(SecretsOverHttp, ADeputyWhoPlaysLearnsNothingOnAnyRoute) {
  expect_nothing_learnt(&SecretGame::dee);
}

TEST(SecretsOverHttp, AMemberWhoWasNotPickedLearnsNothingOnAnyRoute) {
  expect_nothing_learnt(&SecretGame::mel);
}

// Without this, the tests above could pass on requests that are all refused.
TEST(SecretsOverHttp, EveryRouteHasACaseThatWorksAndShowsTheUmpireTheMarkers) {
  SecretGame game(kSome);
  std::map<std::string, bool> worked;
  std::string shown;
  // The owner is no member, and so cannot come to a game as one.
  const Json code =
      game.served.post(game.game + "/invitations", R"({"role":"spectator"})").json.at("invite");
  worked["post /join/member"] =
      game.served.post("/join/member", Json{{"invite", code}}.dump(), game.mel.token).status < 300;
  for (const Exchange& exchange : game.walk({"", {}})) {
    worked[exchange.operation] |= exchange.status < 300;
    shown += exchange.reply;
  }
  for (const auto& [operation, works] : worked) {
    // Only its starter sees a simulation, and only a flagged action can be kept.
    const bool tried_elsewhere =
        operation.ends_with("{simulation}") || operation.ends_with("/keep");
    if (tried_elsewhere) continue;
    EXPECT_TRUE(works) << operation << " needs a case in kCases";
  }
  for (const std::string& kind : kKinds)
    EXPECT_NE(shown.find(kSome.marker + kind), shown.npos) << kind;
}

TEST(SecretsOverHttp, TheSiteHasNoneUntilTheGameEnds) {
  const SecretGame game(kSome);
  game.served.request("PUT", game.game + "/published");
  const auto site = [&] {
    std::string all;
    club::write_site(game.served.club(), {},
                     [&](const auto&, const std::string& page) { all += page; });
    return all;
  };
  const std::string during = site();
  EXPECT_THAT(during, HasSubstr(journal::to_base64(kPublicPicture)));
  expect_no_marker({.asked = "the site", .reply = during}, kSome);

  game.must(game.main + "/actions", R"({"do":"end"})", game.uma);
  const std::string afterwards = site();
  EXPECT_TRUE(has_picture(afterwards, kSome));
  for (const char* kind : {"-unit", "-photo", "-wall", "-introduction"}) {
    EXPECT_THAT(afterwards, HasSubstr(kSome.marker + kind));
  }
}

std::set<std::string> kinds_seen(const SecretGame& game, const Guest& guest) {
  const std::string events = game.served.get(game.main + "/events?limit=1000", guest.token).body;
  std::set<std::string> seen;
  for (const std::string& kind : kKinds) {
    if (events.find(kSome.marker + kind) != std::string::npos) seen.insert(kind);
  }
  return seen;
}

TEST(SecretsOverHttp, ASideSeesItsOwnSecretsButNotTheRefereesNorATeamMatesHand) {
  const SecretGame game(kSome);
  std::set<std::string> sides{"-unit", "-plan", "-ambush", "-slip", "-claim", "-photo"};
  EXPECT_EQ(kinds_seen(game, game.cal), sides);
  sides.insert("-hand");
  EXPECT_EQ(kinds_seen(game, game.bob), sides);
}

TEST(SecretsOverHttp, EachComesOutWhenRevealedAndAllWhenTheGameEnds) {
  const SecretGame game(kSome);
  game.must(game.main + "/actions", R"({"do":"reveal","unit":"quzzaxle"})", game.bob);
  game.must(game.main + "/actions/a13/reveal", "", game.bob);
  EXPECT_EQ(kinds_seen(game, game.ann), (std::set<std::string>{"-unit", "-hand"}));
  EXPECT_THAT(game.served.get(game.main + "/state", game.ann.token).body,
              HasSubstr("quzzaxle-unit"));
  EXPECT_THAT(game.served.get(game.main + "/timeline", game.ann.token).body, HasSubstr("1,3,wild"));

  // An ending that is only supposed tells nothing.
  game.must(game.game + "/branches/umpires/actions", R"({"do":"end"})", game.uma);
  EXPECT_THAT(game.served.get(game.game + "/branches/umpires/timeline", game.sam.token).body,
              Not(HasSubstr(kSome.marker)));
  game.must(game.main + "/actions", R"({"do":"end"})", game.uma);
  EXPECT_EQ(kinds_seen(game, game.sam), std::set(kKinds.begin(), kKinds.end()));
}

journal::Hash hash_in(const Json& text) {
  return journal::hash_from_bytes(journal::from_base64(text.get<std::string>()).value()).value();
}

TEST(SecretsOverHttp, TheOtherSidesProofsAndArchiveStillVerify) {
  const SecretGame game(kSome);
  const auto get = [&](const std::string& target) {
    return game.served.get(game.main + target, game.ann.token);
  };
  const std::string key = game.served.get("/verifier-key").json.at("key");
  const std::string note = get("/checkpoint").json.at("note");
  const journal::Checkpoint signed_head = journal::verify_checkpoint(note, key).value();
  std::size_t withheld = 0;
  for (journal::Position position = 1; position <= signed_head.size; ++position) {
    const Json reply = get("/proofs/inclusion?position=" + std::to_string(position)).json;
    const Json& leaf = reply.at("leaf");
    const bool secret = leaf.at("audience") != "everyone";
    EXPECT_EQ(leaf.at("payload").is_null() && leaf.at("salt").is_null(), secret) << position;
    withheld += secret ? 1 : 0;
    journal::merkle::Proof proof;
    for (const Json& hash : reply.at("proof")) proof.push_back(hash_in(hash));
    const std::string bytes = journal::from_base64(leaf.at("bytes").get<std::string>()).value();
    EXPECT_TRUE(journal::merkle::verify_inclusion(journal::merkle::leaf_hash(bytes), position - 1,
                                                  signed_head.size, proof, signed_head.root));
  }
  EXPECT_GT(withheld, kKinds.size());

  const club::Verification verified =
      club::verify(club::read_archive(get("/export?format=archive").body), {key, {note}});
  EXPECT_TRUE(verified.sound());
  EXPECT_GE(verified.withheld, withheld);
  // The search for the marker can see into both encodings.
  for (const char* target : {"/export?format=archive", "/proofs/leaves"}) {
    EXPECT_NE(decoded(game.served.get(game.main + target).body).find(kSome.marker),
              std::string::npos);
  }
}

TEST(SecretsOverHttp, ASimulationIsItsStartersAlone) {
  const SecretGame game(kSome);
  const std::string id =
      game.served.post(game.main + "/simulations", R"({"runs":1})", game.bob.token).json.at("id");
  const std::string job = game.game + "/simulations/" + id;
  EXPECT_EQ(game.served.get(job, game.ann.token).status, 404);
  EXPECT_EQ(game.served.request("DELETE", job, "", game.ann.token).status, 404);
  EXPECT_EQ(game.served.get(job, game.bob.token).status, 200);
}

TEST(SecretsOverHttp, AUnitHiddenDuringTheSetUpLeavesTheEnemysTrailAndEvents) {
  const ServedClub served;
  const std::string game = served.open_game(R"(
    game system=fife-and-drum
    side id=british
    side id=american
    unit id=quzzaxle side=american type=militia figures=12
    place unit=quzzaxle x=1 y=2
    unit id=foot side=british type=regulars figures=20)");
  const std::string main = game + "/branches/main";
  const Guest ann = admit_guest(served, game, "Ann", "player", "british");
  ASSERT_EQ(served.post(main + "/actions/a3/amend", R"({"set":{"secret":"american"}})").status,
            200);

  for (const char* route : {"/state", "/timeline", "/timeline?after=a3", "/events", "/audit",
                            "/report", "/export?format=battle", "/export?format=csv"}) {
    const ApiReply reply = served.get(main + route, ann.token);
    EXPECT_EQ(reply.status, 200) << route;
    EXPECT_THAT(reply.body, Not(HasSubstr("quzzaxle"))) << route;
  }
  EXPECT_THAT(served.get(main + "/audit").body, HasSubstr("secret is side:american"));
  for (const HttpHeaders& reader : {HttpHeaders{}, ann.token}) {
    const std::string archive = served.get(main + "/export?format=archive", reader).body;
    EXPECT_THAT(club::verify(club::read_archive(archive), {}).faults, testing::IsEmpty());
  }
}

TEST(SecretsOverHttp, APlayerGivesAMissingCellAlongWithAHiddenUnitsActionAlone) {
  const SecretGame game(kSome);
  Json fire{{"do", "fire"}, {"unit", "sc"}, {"target", "voi"}, {"range", 5}};
  fire["chart.fire-rating.C"] = 1;
  EXPECT_EQ(game.served.post(game.main + "/actions", fire.dump(), game.bob.token).status, 403);
  fire["unit"] = kSome.marker;
  const ApiReply reply = game.served.post(game.main + "/actions", fire.dump(), game.bob.token);
  EXPECT_EQ(reply.status, 201) << reply.body;
  EXPECT_THAT(game.served.get(game.main + "/events", game.ann.token).body,
              Not(HasSubstr("fire-rating")));
}

TEST(SecretsOverHttp, ASecretActionEntersNoChartCellForAllToSee) {
  const SecretGame game(kSome);
  const std::string charts = game.served.get("/systems/washingtons-wars/charts").body;
  const Json fire{{"do", "fire"}, {"unit", kSome.marker}, {"target", "voi"}, {"range", 5}};
  const Json waiting = game.served.post(game.main + "/actions", fire.dump(), game.bob.token).json;
  const std::string id = waiting.at("id");
  const ApiReply reply = game.served.post(game.main + "/actions/" + id + "/answers",
                                          R"({"chart.fire-rating.C": 1})", game.bob.token);
  EXPECT_EQ(reply.status, 200) << reply.body;
  for (const char* route : {"/timeline", "/events", "/audit", "/state", "/export?format=battle"}) {
    EXPECT_THAT(game.served.get(game.main + route, game.ann.token).body,
                Not(HasSubstr("fire-rating")))
        << route;
  }
  EXPECT_EQ(game.served.get("/systems/washingtons-wars/charts").body, charts);
}

}  // namespace
}  // namespace adjutant::test_support
