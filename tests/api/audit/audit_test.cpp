// The audit routes, checked as a client would check them: from the replies alone.
#include "api/routes/json/audit.h"

#include <gmock/gmock.h>

#include "api/support/served_club.h"
#include "journal/checkpoint.h"
#include "journal/merkle.h"
#include "support/whole_archive.h"

namespace adjutant::test_support {
namespace {

namespace merkle = journal::merkle;
using testing::HasSubstr;

constexpr const char* kField = R"(
  game system=fife-and-drum
  side id=british
  side id=american
  unit id=33rd side=british type=regulars figures=16
  unit id=1md side=american type=continentals figures=24
  turn)";
constexpr const char* kVolley =
    R"({"do": "fire", "unit": "33rd", "target": "1md", "hit.source": "server"})";

std::string bytes(const Json& text) {
  return journal::from_base64(text.get<std::string>()).value();
}

merkle::Proof proof_in(const Json& reply) {
  merkle::Proof proof;
  for (const Json& hash : reply.at("proof")) {
    proof.push_back(journal::hash_from_bytes(bytes(hash)).value());
  }
  return proof;
}

class Audit : public testing::Test {
 protected:
  Json get(const std::string& target) { return served.get(target).json; }
  Json act(const std::string& action) { return served.post(main + "/actions", action).json; }
  journal::Checkpoint opened(const Json& note) {
    const std::string key = get("/verifier-key").at("key");
    return journal::verify_checkpoint(note.get<std::string>(), key).value();
  }

  ServedClub served;
  std::string game = served.open_game(kField);
  std::string main = game + "/branches/main";
};

TEST_F(Audit, EveryWriteGivesAReceiptThatLaterHistoryExtends) {
  const Json written = act(kVolley);
  const journal::Checkpoint mine = opened(written.at("receipt"));
  EXPECT_EQ(mine.size, written.at("head"));
  EXPECT_FALSE(served.post(main + "/actions?preview=true", kVolley).json.contains("receipt"));
  EXPECT_EQ(opened(served.post("/games", R"({"system": "fife-and-drum"})").json["receipt"]).size,
            1);

  served.post(main + "/actions/a6/retract");
  const Json fork = served.post(game + "/branches", R"({"name": "other"})").json;
  const journal::Checkpoint later = opened(fork.at("receipt"));
  const Json reply =
      get(game + "/branches/other/proofs/consistency?from=" + std::to_string(mine.size));
  EXPECT_EQ(opened(reply.at("checkpoint").at("note")), later);
  EXPECT_TRUE(
      merkle::verify_consistency(mine.size, mine.root, later.size, later.root, proof_in(reply)));
}

TEST_F(Audit, TheLeavesGiveTheRootAndEachIsProvedToBeInIt) {
  const journal::Checkpoint signed_root = opened(get(main + "/checkpoint").at("note"));
  merkle::Frontier tree;
  for (Json after = "0"; !after.is_null();) {
    const Json page = get(main + "/proofs/leaves?limit=4&after=" + after.get<std::string>());
    for (const Json& leaf : page.at("items")) {
      const journal::Hash commitment = journal::sha256(bytes(leaf["salt"]), bytes(leaf["payload"]));
      EXPECT_TRUE(bytes(leaf["bytes"]).ends_with(journal::bytes_of(commitment)));
      tree.add(merkle::leaf_hash(bytes(leaf["bytes"])));
    }
    after = page.at("next");
  }
  EXPECT_EQ(tree.root(), signed_root.root);

  const Json reply = get(main + "/proofs/inclusion?position=5");
  EXPECT_TRUE(merkle::verify_inclusion(merkle::leaf_hash(bytes(reply["leaf"]["bytes"])), 4,
                                       signed_root.size, proof_in(reply), signed_root.root));
}

TEST(Leaf, OfASecretHasTheSameHashButNoSaltOrPayload) {
  const journal::Record secret{.position = 2, .audience = "umpire", .payload = "Ambush"};
  const auto leaf_for = [&](const replay::Reader& reader) {
    return Json::parse(api::leaf_json(club::published(secret, reader)).text());
  };
  Json whole = leaf_for(replay::Reader::umpire());
  EXPECT_EQ(bytes(whole["payload"]), "Ambush");
  whole["salt"] = whole["payload"] = nullptr;
  EXPECT_EQ(leaf_for({}), whole);
}

TEST_F(Audit, AProofOfWhatIsNotThereIsRefusedSayingWhy) {
  EXPECT_THAT(get(main + "/proofs/consistency?from=99").dump(), HasSubstr("only 11 events"));
  EXPECT_EQ(served.get(main + "/checkpoint?size=99").status, 404);
  EXPECT_EQ(served.get(game + "/branches/mian/checkpoint").status, 404);
  for (const char* target : {"/proofs/consistency", "/proofs/consistency?from=5&to=4",
                             "/proofs/inclusion?position=0", "/export?format=archive&as_of=3"}) {
    EXPECT_EQ(served.get(main + target).status, 400) << target;
  }
  EXPECT_THAT(get(main + "/audit?kind=undo").dump(), HasSubstr("undid"));
}

TEST_F(Audit, TheTrailShowsARerollBesideTheRollItReplaced) {
  const Json first = act(kVolley);
  served.post(main + "/actions/a6/retract", R"({"why": "Did not like it"})");
  act(kVolley);

  const Json undone = get(main + "/audit?kind=undid&unit=33rd").at("items").at(0);
  EXPECT_EQ(undone["why"], "Did not like it");
  const Json again = get(main + "/audit?rerolls=true").at("items").at(0);
  EXPECT_EQ(again["action"], "a7");
  EXPECT_EQ(again["rerolls"][0]["was"], undone["rolls"][0]);
  EXPECT_EQ(again["rerolls"][0]["was"]["faces"].size(), 4);
  EXPECT_EQ(get(main + "/audit?limit=2")["next"], "2");
  EXPECT_TRUE(get(main + "/audit?person=nobody")["items"].empty());
}

TEST_F(Audit, AdoptingAForkShowsTheDiceThatItLeftBehind) {
  const std::string other = game + "/branches/other";
  served.post(game + "/branches", R"({"name": "other"})");
  act(kVolley);
  served.post(other + "/actions", kVolley);
  served.request("PATCH", other, R"({"adopt": true})");

  const Json first = get(main + "/audit?kind=entered").at("items").back();
  const Json adoption = get(other + "/audit?kind=adopted").at("items").at(0);
  EXPECT_EQ(adoption["author"], first["author"]);
  const Json& reroll = adoption["rerolls"].at(0);
  EXPECT_EQ(reroll["was"]["branch"], "main");
  EXPECT_EQ(reroll["was"]["faces"], first["rolls"][0]["faces"]);
  EXPECT_EQ(reroll["now"]["branch"], nullptr);
  EXPECT_EQ(get(main + "/events").at("items").back()["kind"], "adopted");
}

TEST_F(Audit, TheSeedComesOutAtTheEndAndThenRollsNoMore) {
  const Json before = get(game + "/dice");
  EXPECT_EQ(before["seed"], nullptr);
  EXPECT_EQ(before["rolling"], true);
  act(R"({"do": "end"})");
  const std::string seed =
      journal::from_hex(get(game + "/dice")["seed"].get<std::string>()).value();
  EXPECT_EQ(journal::to_hex(journal::bytes_of(journal::sha256(seed))), before["commitment"]);

  served.post(main + "/actions/a6/retract");
  served.restart();
  EXPECT_EQ(get(game + "/dice")["rolling"], false);
  EXPECT_EQ(act(kVolley)["status"], 409);
}

TEST_F(Audit, AnArchiveMovesAGameToAnotherServer) {
  const std::string receipt = act(kVolley).at("receipt");
  const std::string archive = served.get(main + "/export?format=archive").body;
  const ServedClub other;
  const HttpHeaders typed{{"Content-Type", club::kArchiveMediaType}};
  EXPECT_EQ(other.post("/games", archive.substr(0, archive.size() / 2)).status, 422);
  EXPECT_THAT(other.post("/games", kField, typed).body, HasSubstr("not an Adjutant archive"));
  EXPECT_TRUE(other.get("/games").json["items"].empty());

  EXPECT_EQ(other.post("/games", archive).status, 201);
  EXPECT_EQ(other.post("/games", archive, typed).status, 409);
  EXPECT_EQ(other.get(main + "/state").json, get(main + "/state"));
  EXPECT_EQ(other.get(game).json["turn"], 1);
  const auto again = club::read_archive(other.get(main + "/export?format=archive").body);
  EXPECT_EQ(club::verify(again, {.receipts = {receipt}}).receipts_held, 1);
}

}  // namespace
}  // namespace adjutant::test_support
