// Photos, from the request to the disk, the write-up, archives and backups.
#include <gmock/gmock.h>

#include <filesystem>

#include "api/access/guests.h"
#include "club/photos/jpeg.h"
#include "club/upkeep/upkeep.h"
#include "journal/attachments.h"
#include "journal/crypto.h"
#include "journal/journal.h"
#include "journal/maintenance.h"
#include "support/jpeg.h"
#include "support/whole_archive.h"

namespace adjutant::test_support {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Photos : public testing::Test {
 protected:
  [[nodiscard]] ApiReply send(const std::string& query, const std::string& bytes,
                              HttpHeaders headers = {}) const {
    return served.post(main + "/photos?" + query, bytes, std::move(headers));
  }

  // Gives its hash.
  std::string add(const std::string& query, int seed, const HttpHeaders& headers = {}) const {
    const ApiReply reply = send(query, jpeg_file(seed), headers);
    EXPECT_EQ(reply.status, 201) << reply.body;
    return reply.json.at("action").at("fields").at("image");
  }

  [[nodiscard]] ApiReply fetch(const std::string& hash, const HttpHeaders& headers = {}) const {
    return served.get(main + "/photos/" + hash, headers);
  }
  [[nodiscard]] int erase(const std::string& hash, const HttpHeaders& headers = {}) const {
    return served.request("DELETE", game + "/photos/" + hash, "", headers).status;
  }
  [[nodiscard]] Json listed(const HttpHeaders& headers = {}) const {
    return served.get(main + "/presentation", headers).json.at("photos");
  }
  [[nodiscard]] std::string archive(const HttpHeaders& headers = {}) const {
    return served.get(main + "/export?format=archive", headers).body;
  }

  // The files of the data directory that hold these bytes.
  [[nodiscard]] std::vector<std::string> files_with(const std::string& bytes) const {
    std::vector<std::string> paths;
    for (const auto& file : std::filesystem::recursive_directory_iterator(served.directory())) {
      if (file.is_regular_file() && contents(file.path()).find(bytes) != std::string::npos) {
        paths.push_back(file.path());
      }
    }
    return paths;
  }

  ServedClub served;
  std::string game = served.open_game(contents("examples/fife-and-drum-dispute.battle"));
  std::string id = game.substr(game.rfind('/') + 1);
  std::string main = game + "/branches/main";
  Guest ann = admit_guest(served, game, "Ann", "player", "british");
  Guest bob = admit_guest(served, game, "Bob", "player", "american");
};

TEST_F(Photos, OneIsLoggedByItsHashAndServedAsNothingButAPicture) {
  const std::string hash = add("caption=The%20volley", 3, ann.token);
  const ApiReply picture = fetch(hash, bob.token);
  EXPECT_EQ(journal::to_hex(journal::bytes_of(journal::sha256(picture.body))), hash);
  EXPECT_EQ(picture.header("Content-Type"), "image/jpeg");
  EXPECT_EQ(picture.header("X-Content-Type-Options"), "nosniff");
  EXPECT_EQ(picture.header("Cache-Control"), "no-store");
  EXPECT_EQ(fetch(hash, bearer("wrong")).status, 401);

  served.restart();
  const Json photo = listed().at(0);
  EXPECT_EQ(photo.at("caption"), "The volley");
  EXPECT_EQ(photo.at("author"), "Ann");
  EXPECT_EQ(photo.at("turn"), 1);
  EXPECT_THAT(served.get(main + "/report").body,
              AllOf(HasSubstr(journal::to_base64(picture.body)), HasSubstr("The volley")));
}

TEST_F(Photos, APlayerMayPutOneWithAnEarlierActionOrTurnAndNothingElseChanges) {
  served.post(main + "/actions", R"({"do": "turn"})");
  const Json units = served.get(main + "/state").json.at("units");
  add("after=volley", 1, bob.token);
  add("after=volley", 2, bob.token);
  add("turn=0", 3, bob.token);

  const Json photos = listed();
  EXPECT_EQ(photos.at(0).at("turn"), 0);
  const Json volley = served.get(main + "/actions/volley").json.at("place");
  EXPECT_EQ(photos.at(1).at("follows"), volley);
  EXPECT_EQ(photos.at(2).at("follows"), volley);
  const Json state = served.get(main + "/state").json;
  EXPECT_EQ(state.at("units"), units);
  EXPECT_THAT(state.at("flagged"), IsEmpty());
}

TEST_F(Photos, ItsLocationAndWhateverFollowsItsEndAreNotKept) {
  const std::string plain = jpeg_file(3);
  const std::string exif(
      "\xFF\xE1\x00\x12"
      "Exif\0\0"
      "GPS 51N 0W",
      20);
  const std::string laden = plain.substr(0, 2) + exif + plain.substr(2) + "<script>";
  const std::string hash = send("", laden).json.at("action").at("fields").at("image");
  EXPECT_THAT(fetch(hash).body, AllOf(Not(HasSubstr("GPS")), Not(HasSubstr("<script>"))));
  EXPECT_EQ(add("", 3), hash);
}

TEST_F(Photos, WhatIsNoWholePictureOrTooLargeIsRefused) {
  const std::string whole = jpeg_file(7, 64, 64);
  for (const std::string& bad :
       {std::string(), std::string("<svg onload=alert(1)>"), whole.substr(0, whole.size() - 200)}) {
    const ApiReply reply = send("", bad);
    EXPECT_EQ(reply.status, 422);
    EXPECT_THAT(reply.body, HasSubstr("not a whole JPEG"));
  }
  EXPECT_THAT(send("", jpeg_file(1, 4097, 1)).body, HasSubstr("the limit is 4096"));
  EXPECT_EQ(send("", jpeg_file(1, 4096, 1)).status, 201);
  EXPECT_EQ(send("", whole + std::string(club::kMaxPhotoBytes, ' ')).status, 413);
  EXPECT_EQ(listed().size(), 1);
}

TEST_F(Photos, AGameHoldsNoMoreThanItsLimit) {
  served.club().journal().attachments().add(id, std::string(std::size_t{48} << 20, 'x'));
  EXPECT_THAT(send("", jpeg_file(1)).body, HasSubstr("48 MiB in all"));
}

TEST_F(Photos, ARefusedOneLeavesNoFile) {
  const Guest sam = admit_guest(served, game, "Sam", "spectator");
  EXPECT_EQ(send("", jpeg_file(3), sam.token).status, 403);
  EXPECT_EQ(send("secret=american", jpeg_file(3), ann.token).status, 403);
  EXPECT_EQ(send("after=a99", jpeg_file(3)).status, 404);
  EXPECT_THAT(files_with(club::bare_jpeg(jpeg_file(3))), IsEmpty());
}

TEST_F(Photos, ASecretOneIsItsSidesAloneUntilTheGameEnds) {
  const std::string hash = add("secret=american", 3, bob.token);
  EXPECT_EQ(fetch(hash, bob.token).status, 200);
  EXPECT_EQ(fetch(hash, ann.token).body, fetch(std::string(64, '0'), ann.token).body);
  EXPECT_THAT(listed(ann.token), IsEmpty());
  EXPECT_THAT(club::read_archive(archive(ann.token)).images, IsEmpty());
  EXPECT_EQ(club::read_archive(archive(bob.token)).images.size(), 1);
  served.post(main + "/actions", R"({"do": "end"})");
  EXPECT_EQ(fetch(hash, ann.token).status, 200);
}

TEST_F(Photos, AnUndoneOneIsShownToNobodyUntilItIsRestored) {
  const std::string hash = add("", 3);
  const std::string action = main + "/actions/" + listed().at(0).at("action").get<std::string>();
  served.post(action + "/retract");
  EXPECT_EQ(fetch(hash).status, 404);
  EXPECT_THAT(club::read_archive(archive(ann.token)).images, IsEmpty());
  EXPECT_EQ(club::read_archive(archive()).images.size(), 1);
  served.post(action + "/restore");
  EXPECT_EQ(fetch(hash).status, 200);
}

TEST_F(Photos, ErasingOneLeavesNoTraceOfItsBytesAndBreaksNoProof) {
  HttpHeaders retry = ann.token;
  retry.insert(retry.end(), {"Idempotency-Key", "one"});
  const ApiReply sent = send("", jpeg_file(3), retry);
  const std::string hash = sent.json.at("action").at("fields").at("image");
  const std::string bytes = fetch(hash).body;
  ASSERT_EQ(files_with(bytes).size(), 1);

  // Naming it again does not make it Bob's.
  served.post(main + "/actions", Json{{"do", "photo"}, {"image", hash}}.dump(), bob.token);
  EXPECT_EQ(erase(hash, bob.token), 403);
  EXPECT_EQ(erase(hash, ann.token), 204);
  EXPECT_THAT(listed(), IsEmpty());
  EXPECT_EQ(fetch(hash).status, 404);
  EXPECT_LT(send("", jpeg_file(3), retry).status, 300);
  EXPECT_THAT(files_with(bytes), IsEmpty());

  const club::Verification verified =
      club::verify(club::read_archive(archive()), {.receipts = {sent.json.at("receipt")}});
  EXPECT_TRUE(verified.sound());
  EXPECT_EQ(verified.receipts_held, 1);
}

TEST_F(Photos, TheyTravelInArchivesAndATamperedOneIsCaught) {
  const std::string hash = add("", 3);
  const ServedClub elsewhere;
  club::Archive tampered = club::read_archive(archive());
  tampered.images.at(hash) = jpeg_file(4);
  const HttpHeaders type{{"Content-Type", club::kArchiveMediaType}};
  EXPECT_THAT(elsewhere.post("/games", write_archive(tampered), type).body,
              HasSubstr("no event names the photo"));
  ASSERT_EQ(elsewhere.post("/games", archive(), type).status, 201);
  EXPECT_EQ(elsewhere.get(main + "/photos/" + hash).body, fetch(hash).body);
}

TEST_F(Photos, TheyTravelInBackupsAndGoWithAPurgedGame) {
  const std::string hash = add("", 3);
  const std::string bytes = fetch(hash).body;
  const Scratch scratch;
  journal::back_up(served.directory(), scratch / "backup");
  EXPECT_EQ(journal::Journal::open(scratch / "backup")->attachments().read(id, hash), bytes);

  club::bin_game(served.club(), "owner", id);
  club::purge_game(served.club(), "owner", id);
  EXPECT_THAT(files_with(bytes), IsEmpty());
}

TEST_F(Photos, TheUmpireLaysOneUnderTheMapsOnce) {
  EXPECT_EQ(served.post(main + "/backdrop", jpeg_file(3), ann.token).status, 403);
  served.post(main + "/actions", R"({"do": "turn"})");
  served.post(main + "/backdrop?width=48&depth=24", jpeg_file(3));
  const Json backdrop = served.get(main + "/presentation", ann.token).json.at("backdrop");
  EXPECT_EQ(backdrop.at("width"), 48);
  const std::string picture = journal::to_base64(fetch(backdrop.at("image"), ann.token).body);
  const std::string page = served.get(main + "/report").body;
  EXPECT_THAT(page, AllOf(HasSubstr(picture),
                          HasSubstr(R"(<use href="#backdrop" width="720" height="360")")));
  EXPECT_EQ(page.find(picture), page.rfind(picture));
}

TEST_F(Photos, TheWriteUpHasTheClubsTitleDateAndPlayers) {
  club::update_game(served.club(), "owner", id, {.title = "Camden", .date = "2026-03-14"});
  EXPECT_THAT(served.get(main + "/report?format=markdown&brief").body,
              AllOf(testing::StartsWith("# Camden"), HasSubstr("on 14 March 2026"),
                    HasSubstr("British, played by Ann"), Not(HasSubstr("Appendix"))));
}

}  // namespace
}  // namespace adjutant::test_support
