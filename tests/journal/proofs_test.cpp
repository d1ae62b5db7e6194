// Hashes, proofs, checkpoints and imports, held against published vectors and Go's verifier.
#include "journal/proofs.h"

#include <nlohmann/json.hpp>

#include "journal/checkpoint.h"
#include "journal/fixture.h"
#include "journal/game_import.h"
#include "journal/leaf.h"

namespace adjutant::journal {
namespace {

using nlohmann::json;

std::string hex(const Hash& hash) { return to_hex(bytes_of(hash)); }

// The values are those of FIPS 180-2, RFC 4231 (case 2) and RFC 4648.
TEST(Crypto, MatchesThePublishedExamples) {
  EXPECT_EQ(hex(sha256("a", "bc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(hex(hmac_sha256("Jefe", "what do ya want for nothing?")),
            "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  EXPECT_EQ(to_base64("fooba"), "Zm9vYmE=");
  EXPECT_EQ(from_base64("Zm9vYg=="), "foob");
  EXPECT_EQ(from_hex("666F6f"), "foo");
}

TEST(Crypto, MalformedTextIsRefused) {
  for (const char* text : {"Zm9vYg", "Zm9vYh==", "Zm9v\n", "Zm9\xFF", "="}) {
    EXPECT_EQ(from_base64(text), std::nullopt) << text;
  }
  for (const char* text : {"6", "666", "6g", "66 "})
    EXPECT_EQ(from_hex(text), std::nullopt) << text;
  EXPECT_TRUE(equal_in_constant_time("token", "token"));
  EXPECT_FALSE(equal_in_constant_time("token", "tokem"));
  EXPECT_FALSE(equal_in_constant_time("token", "toke"));
}

std::optional<Hash> hash_in(const json& text) {
  return hash_from_bytes(from_base64(text.get<std::string>()).value());
}

std::optional<merkle::Proof> proof_in(const json& texts) {
  merkle::Proof proof;
  for (const json& text : texts) {
    if (!hash_in(text)) return std::nullopt;
    proof.push_back(*hash_in(text));
  }
  return proof;
}

void expect_vectors(const std::string& file, const std::function<bool(const json&)>& accepts) {
  const std::string text = contents("../shared/vectors/rfc6962/" + file);
  if (text.empty()) GTEST_SKIP() << "the RFC 6962 vectors are not on this machine";
  const json cases = json::parse(text);
  ASSERT_FALSE(cases.empty());
  for (const json& each : cases) EXPECT_NE(accepts(each), each["wantErr"] == true) << each["name"];
}

TEST(Rfc6962, InclusionVectorsPass) {
  expect_vectors("inclusion.json", [](const json& each) {
    const auto leaf = hash_in(each["leafHash"]);
    const auto root = hash_in(each["root"]);
    const auto proof = proof_in(each["proof"]);
    return leaf && root && proof &&
           merkle::verify_inclusion(*leaf, each["leafIdx"], each["treeSize"], *proof, *root);
  });
}

TEST(Rfc6962, ConsistencyVectorsPass) {
  // Some cases have a placeholder for a root, which a `Hash` cannot hold. Its hash stands in.
  const auto root_in = [](const json& text) { return hash_in(text).value_or(sha256(text.dump())); };
  expect_vectors("consistency.json", [&](const json& each) {
    const auto proof = proof_in(each["proof"]);
    return proof && merkle::verify_consistency(each["size1"], root_in(each["root1"]), each["size2"],
                                               root_in(each["root2"]), *proof);
  });
}

// The RFC's own definition of a root, with nothing stored.
Hash root_by_definition(const std::vector<std::string>& leaves, std::size_t from, std::size_t to) {
  if (to == from) return sha256("");
  if (to - from == 1) return sha256(std::string(1, '\0') + leaves[from]);
  std::size_t left = 1;
  while (2 * left < to - from) left *= 2;
  const Hash first = root_by_definition(leaves, from, from + left);
  const Hash second = root_by_definition(leaves, from + left, to);
  return sha256("\x01" + std::string(bytes_of(first)), bytes_of(second));
}

void visit_all(const Journal& journal, const BranchKey& key, Position after,
               const std::function<void(const Record&)>& visit) {
  journal.scan(key, after, kEnd, [&](const Record& record) {
    visit(record);
    return true;
  });
}

// A game as it is imported, but with events that a test can change.
struct HeldGame {
  struct Event {
    Time time;
    Salt salt{};
    Entry entry;
  };
  struct Branch : ImportedBranch {
    std::vector<Event> events;
  };

  void import_to(Journal& journal) const {
    GameImport game{kMain.game, {}, idempotency, {{"title", "Cowpens"}}};
    for (const Branch& branch : branches) {
      game.branches.push_back(branch);
      game.branches.back().events = {
          branch.events.size(), [&](const EventStream::Visit& visit) {
            for (const auto& [time, salt, entry] : branch.events) {
              visit({0, time, entry.audience, entry.author, salt, entry.payload});
            }
          }};
    }
    journal.import_game(game);
  }

  std::vector<Branch> branches;
  std::optional<Idempotency> idempotency;
};

// A game whose last fork reaches back, past its parent's own events, into the first branch.
class ProofsTest : public testing::Test {
 public:
  ProofsTest() {
    journal->create(kMain, batch_of(Payloads(6, "a")));
    journal->append(kMain, {.entries = {{"side:blue", "Zoë", "secret"}}});
    journal->fork(kMain, 7, what_if.branch, batch_of(Payloads(6, "b")));
    journal->append(kMain, batch_of(Payloads(10, "c")));
    journal->fork(what_if, 11, deeper.branch, batch_of(Payloads(7, "d")));
    journal->fork(deeper, 3, earlier.branch, batch_of(Payloads(2, "e")));
  }

  [[nodiscard]] HeldGame exported() const {
    HeldGame game;
    for (const BranchInfo& info : journal->branches(kMain.game)) {
      const BranchKey key{kMain.game, info.name};
      HeldGame::Branch branch{
          {info.name, info.parent, info.shared, {}, proofs.root(key, info.head)}};
      visit_all(*journal, key, info.shared, [&](const Record& record) {
        const Entry entry{std::string(record.audience), std::string(record.author),
                          std::string(record.payload)};
        branch.events.push_back({record.time, record.salt, entry});
      });
      game.branches.push_back(branch);
    }
    return game;
  }

  const BranchKey what_if{kMain.game, "what if+\n"};
  const BranchKey deeper{kMain.game, "deeper"};
  const BranchKey earlier{kMain.game, "earlier"};
  Scratch scratch;
  std::unique_ptr<Journal> journal = Journal::open(scratch / "data");
  const Proofs& proofs = journal->proofs();
};

TEST_F(ProofsTest, EveryRootAndProofOfEveryBranchHoldsAtEverySize) {
  for (const BranchKey& key : {kMain, what_if, deeper, earlier}) {
    std::vector<std::string> leaves;
    visit_all(*journal, key, 0, [&](const Record& r) { leaves.push_back(leaf_bytes(leaf_of(r))); });
    for (Position size = 0; size <= leaves.size(); ++size) {
      const Hash root = root_by_definition(leaves, 0, size);
      EXPECT_EQ(proofs.root(key, size), root) << key.branch << size;
      for (Position at = 1; at <= size; ++at) {
        EXPECT_TRUE(merkle::verify_inclusion(merkle::leaf_hash(leaves[at - 1]), at - 1, size,
                                             proofs.inclusion(key, at, size), root));
        EXPECT_TRUE(merkle::verify_consistency(at, root_by_definition(leaves, 0, at), size, root,
                                               proofs.consistency(key, at, size)));
      }
    }
  }
}

TEST_F(ProofsTest, NothingIsProvedBeyondTheHead) {
  EXPECT_EQ(refusal([&] { (void)proofs.checkpoint(kMain, 18); }).kind, Kind::not_found);
  EXPECT_EQ(refusal([&] { (void)proofs.inclusion(kMain, 0, 5); }).kind, Kind::not_found);
  EXPECT_EQ(refusal([&] { (void)proofs.inclusion(kMain, 6, 5); }).kind, Kind::not_found);
  EXPECT_EQ(refusal([&] { (void)proofs.consistency(kMain, 6, 5); }).kind, Kind::not_found);
}

TEST_F(ProofsTest, ASecretIsProvedWithoutItsPayloadOrSalt) {
  Leaf told{.position = 7, .audience = "side:blue", .author = "Zoë"};
  journal->scan(kMain, 6, 7, [&](const Record& record) {
    told.time = record.time;
    told.commitment = commitment(record.salt, record.payload);
    return true;
  });
  EXPECT_TRUE(merkle::verify_inclusion(leaf_hash(told), 6, 17, proofs.inclusion(kMain, 7, 17),
                                       proofs.root(kMain, 17)));
}

TEST_F(ProofsTest, ACheckpointVerifiesOnlyUnalteredAndUnderItsOwnKey) {
  const std::string note = proofs.checkpoint(what_if, 9);
  const std::string key = proofs.verifier_key();
  const Checkpoint expected{"adjutant/cowpens/what%20if%2B%0A", 9, proofs.root(what_if, 9)};
  EXPECT_EQ(verify_checkpoint(note, key), expected);
  EXPECT_EQ(verify_checkpoint(note + "\u2014 witness AAAAAAAA\n", key), expected);
  EXPECT_EQ(verify_checkpoint(note, Signer::generate().verifier_key()), std::nullopt);
  for (std::size_t i = 0; i < note.size(); ++i) {
    std::string altered = note;
    altered[i] ^= 1;
    EXPECT_EQ(verify_checkpoint(altered, key), std::nullopt) << i;
    EXPECT_EQ(verify_checkpoint(note.substr(0, i), key), std::nullopt) << i;
  }
}

TEST_F(ProofsTest, AReceiptShowsThatHistoryWasRewritten) {
  const Checkpoint receipt = parse_checkpoint(proofs.checkpoint(kMain, 7)).value();
  HeldGame game = exported();
  game.branches.resize(1);
  game.branches[0].root.reset();
  game.branches[0].events[2].entry.payload = "a better roll";
  const auto forged = Journal::open(scratch / "forged");
  game.import_to(*forged);

  const auto extends_receipt = [&](const Proofs& of) {
    return merkle::verify_consistency(receipt.size, receipt.root, 17, of.root(kMain, 17),
                                      of.consistency(kMain, receipt.size, 17));
  };
  EXPECT_TRUE(extends_receipt(proofs));
  EXPECT_FALSE(extends_receipt(forged->proofs()));
}

TEST_F(ProofsTest, AnImportedGameKeepsItsHashesAndCanGoOn) {
  const auto other = Journal::open(scratch / "other");
  HeldGame game = exported();
  game.idempotency = {.key = "k", .request = "archive", .reply = "done"};
  game.import_to(*other);

  for (const BranchKey& key : {kMain, what_if, deeper, earlier}) {
    const Position head = journal->head(key);
    EXPECT_EQ(payloads_of(*other, key), payloads_of(*journal, key));
    EXPECT_EQ(other->append(key, batch_of({"next"})).head, head + 1);
    EXPECT_EQ(other->proofs().root(key, head), proofs.root(key, head));
  }
  EXPECT_EQ(other->shelved("title"), "Cowpens");
  EXPECT_EQ(other->recall("", "k", "archive"), "done");
  EXPECT_EQ(refusal([&] { exported().import_to(*other); }).kind, Kind::exists);
}

TEST_F(ProofsTest, AnImportThatContradictsItselfStoresNothing) {
  const std::vector<std::function<void(HeldGame&)>> flaws{
      [](HeldGame& game) { game.branches[3].events[1].salt[0] ^= 1; },
      [](HeldGame& game) { game.branches[3].name = "main"; },
      [](HeldGame& game) { game.branches[3].parent = "earlier"; },
      [](HeldGame& game) { game.branches[3].parent = ""; },
      [](HeldGame& game) { game.branches[3].shared = 19; },
      [](HeldGame& game) { game.branches[0].shared = 1; },
      [](HeldGame& game) { game.branches.clear(); }};
  const auto other = Journal::open(scratch / "other");
  for (const auto& spoil : flaws) {
    HeldGame game = exported();
    spoil(game);
    EXPECT_EQ(refusal([&] { game.import_to(*other); }).kind, Kind::damaged);
    EXPECT_EQ(refusal([&] { (void)other->head(kMain); }).kind, Kind::not_found);
    EXPECT_EQ(other->shelved("title"), std::nullopt);
  }
}

json claim_of(const Proofs& proofs, const BranchKey& key, Position size,
              const merkle::Proof& proof) {
  json claim{{"Key", proofs.verifier_key()}, {"Checkpoint", proofs.checkpoint(key, size)}};
  for (const Hash& hash : proof) claim["Proof"].push_back(to_base64(bytes_of(hash)));
  return claim;
}

json event_of(const Record& record) {
  return {{"Position", record.position},
          {"Time", record.time.time_since_epoch().count()},
          {"Audience", record.audience},
          {"Author", record.author},
          {"Salt", to_base64(bytes_of(record.salt))},
          {"Payload", to_base64(record.payload)}};
}

TEST_F(ProofsTest, GosVerifierAcceptsOurProofsAndRejectsTamperedOnes) {
  if (!std::filesystem::exists("/usr/share/gocode/src/golang.org/x/mod/sumdb")) {
    GTEST_SKIP() << "needs Debian's golang-go and golang-golang-x-mod-dev";
  }
  json claims;
  std::string verdicts;
  const auto expect = [&](const std::string& verdict, const json& claim) {
    claims.push_back(claim);
    verdicts += verdict + "\n";
  };
  const auto expect_only_untampered = [&](const json& claim, const std::string& field,
                                          const json& tampered) {
    expect("accept", claim);
    json altered = claim;
    altered[json::json_pointer(field)] = tampered;
    expect("reject", altered);
  };

  const Position head = journal->head(deeper);
  visit_all(*journal, deeper, 0, [&](const Record& record) {
    json inclusion =
        claim_of(proofs, deeper, head, proofs.inclusion(deeper, record.position, head));
    inclusion["Event"] = event_of(record);
    expect_only_untampered(inclusion, "/Event/Payload", to_base64("a better roll"));
    json growth = claim_of(proofs, deeper, head, proofs.consistency(deeper, record.position, head));
    growth["Older"] = proofs.checkpoint(deeper, record.position);
    expect_only_untampered(growth, "/Proof/0", to_base64(bytes_of(sha256("another hash"))));
  });
  json fork = claim_of(proofs, what_if, 13, proofs.consistency(what_if, 7, 13));
  fork["Older"] = proofs.checkpoint(kMain, 7);
  expect_only_untampered(fork, "/Older", "A" + proofs.checkpoint(kMain, 7).substr(1));
  expect_only_untampered(fork, "/Key", Signer::generate().verifier_key());

  write_file(scratch / "claims", claims.dump());
  const std::string command = "GO111MODULE=off GOPATH=/usr/share/gocode GOFLAGS= GOCACHE='" +
                              scratch / "go" + "' go run tests/journal/go_verifier/main.go <'" +
                              scratch / "claims" + "' >'" + scratch / "verdicts" + "'";
  ASSERT_EQ(std::system(command.c_str()), 0);
  EXPECT_EQ(contents(scratch / "verdicts"), verdicts);
}

}  // namespace
}  // namespace adjutant::journal
