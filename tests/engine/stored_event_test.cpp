#include "api/json/stored_event.h"

#include <filesystem>

#include "engine/local_engine.h"
#include "rules/generator.h"
#include "support/read_file.h"

namespace adjutant::test_support {
namespace {

void expect_round_trip(const replay::Event& event) {
  const replay::Logged logged{7, replay::Time(std::chrono::milliseconds(1'780'000'000'123)), "Zoë",
                              event};
  const std::string text = api::stored_event_json(logged).text();
  const replay::Logged read = api::read_stored_event(api::http::parse_json(text));
  ASSERT_TRUE(read.event == event) << text;
  ASSERT_TRUE(read.position == 7 && read.time == logged.time && read.author == "Zoë") << text;
}

void expect_all_round_trip(const std::string& notation) {
  const replay::Draft played = replay::play_through(replay::read_battle_file(notation));
  for (const replay::Event& event : played.events()) {
    ASSERT_NO_FATAL_FAILURE(expect_round_trip(event));
  }
}

TEST(StoredEvents, ReadBackAsWrittenInEverySystem) {
  for (const rules::System& system : rules::systems()) {
    SCOPED_TRACE(system.name);
    expect_all_round_trip(rules::generate_battle(system, {1, 8, 4}));
  }
}

TEST(StoredEvents, ReadBackAsWrittenInEveryExample) {
  int examples = 0;
  for (const auto& file : std::filesystem::directory_iterator("examples")) {
    if (file.path().extension() != ".battle") continue;
    SCOPED_TRACE(file.path().string());
    expect_all_round_trip(read_file(file.path()));
    ++examples;
  }
  EXPECT_GT(examples, 0);
}

TEST(StoredEvents, KeepZeroApartFromNothingAndTextApartFromNumbers) {
  const rules::Audience secret = rules::read_audience("person:ann");
  expect_round_trip({{3}, secret, replay::Rolled{"hit", {.count = 0, .on = rules::Faces()}}});
  expect_round_trip({{3}, {}, replay::Ruled{"need", std::string("5"), 0}});
  expect_round_trip({{3}, {}, replay::Chose{"side", std::string()}});
  expect_round_trip({{}, {}, replay::Forked{{{"rule.dice", ""}}, true, 0}});
}

TEST(StoredEvents, WriteAsTextANumberThatJavaScriptWouldRound) {
  const replay::Event event{{3}, {}, replay::Resolved{.unmet_premise = 0xFFFF'FFFF'FFFF'FFFF}};
  expect_round_trip(event);
  EXPECT_THAT(api::stored_event_json({.event = event}).text(),
              testing::HasSubstr(R"("unmet_premise":"18446744073709551615")"));
}

// The file was written by release 0.2.0, and phones hold its like. Never change it.
TEST(StoredEvents, OfFormat1StillLoad) {
  LocalEngine engine;
  const Json log = Json::parse(read_file("tests/engine/format-1.json"));
  ASSERT_EQ(engine.load(log).status, 204);

  const std::string game = "/games/" + log.at("game").at("id").get<std::string>();
  const Json state = engine.get(game + "/branches/main/state").json;
  EXPECT_EQ(state.at("turn"), 2);
  EXPECT_EQ(state.at("units").at(2).at("name"), "1st Maryland");
  EXPECT_EQ(state.at("units").at(2).at("figures"), 19);
}

}  // namespace
}  // namespace adjutant::test_support
