// The pool of heavy reads: its bounds, its order, and what stops a read.
#include "club/heavy_reads.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <future>
#include <list>
#include <thread>

#include "api/support/served_club.h"
#include "club/games/busy.h"
#include "club/games/simulations.h"
#include "replay/analysis/luck/luck.h"
#include "replay/history/interruption.h"

namespace adjutant::club {
namespace {

using test_support::ApiReply;
using testing::ElementsAre;

bool never() { return false; }

template <class Condition>
void wait_until(const Condition& holds) {
  while (!holds()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

// Takes every place in a pool for as long as it lives.
class Occupied {
 public:
  Occupied(HeavyReads& pool, int places) {
    for (int i = 0; i < places; ++i) {
      threads_.emplace_back(
          [&pool, released = released_] { pool.admit()->run(never, [&] { released.wait(); }); });
    }
    wait_until([&] { return pool.load().running == places; });
  }
  ~Occupied() { release_.set_value(); }

 private:
  std::promise<void> release_;
  std::shared_future<void> released_ = release_.get_future().share();
  std::list<std::jthread> threads_;
};

TEST(HeavyReads, WaitInOrderOfArrivalAndAreRefusedPastTheLimit) {
  HeavyReads pool({.running = 1, .waiting = 3});
  std::vector<int> order;
  {
    std::list<std::jthread> readers;
    const Occupied occupied(pool, 1);
    for (int reader = 1; reader <= 3; ++reader) {
      readers.emplace_back(
          [&, reader] { pool.admit()->run(never, [&] { order.push_back(reader); }); });
      wait_until([&] { return pool.load().waiting == reader; });
    }
    EXPECT_THROW(static_cast<void>(pool.admit()), Busy);
  }
  EXPECT_THAT(order, ElementsAre(1, 2, 3));
  EXPECT_EQ(pool.load().admitted, 0);
}

TEST(HeavyReads, RunBelowTheCallersPriorityAndPassOnAFailure) {
  HeavyReads pool({.running = 1, .waiting = 0});
  const auto niceness = [] { return getpriority(PRIO_PROCESS, gettid()); };
  const int callers = niceness();
  pool.admit()->run(never, [&] { EXPECT_EQ(niceness(), std::max(callers, 10)); });
  EXPECT_EQ(niceness(), callers);
  EXPECT_THROW(pool.admit()->run(never, [] { throw std::range_error("failed"); }),
               std::range_error);
  EXPECT_EQ(pool.load().running, 0);
}

TEST(HeavyReads, LendTheirPlaceWhileTheyWaitForAClient) {
  HeavyReads pool({.running = 1, .waiting = 1});
  bool other_ran = false;
  const auto ticket = pool.admit();
  ticket->run(never, [&] {
    ticket->while_idle([&] { pool.admit()->run(never, [&] { other_ran = true; }); });
    EXPECT_EQ(pool.load().running, 1);
  });
  EXPECT_TRUE(other_ran);
}

class ServedReads : public testing::Test {
 protected:
  HeavyReads& pool() { return served.club().heavy_reads(); }

  test_support::HttpConnection asking_for_luck() {
    test_support::HttpConnection connection(served.port());
    connection.send("GET /api/v1" + branch + "/luck HTTP/1.1\r\nHost: localhost\r\n" +
                    "Authorization: Bearer " + served.owner_token() + "\r\n\r\n");
    wait_until([&] { return pool().load().waiting == 1; });
    return connection;
  }

  test_support::ServedClub served;
  std::string game =
      served.open_game(test_support::contents("examples/fife-and-drum-dispute.battle"));
  std::string branch = game + "/branches/main";
};

TEST_F(ServedReads, AFullQueueRefusesEveryHeavyReadAndNoScribe) {
  const std::string person = served.post("/people", R"({"name": "Ann"})").json.at("id");
  const std::string archive = served.get(branch + "/export?format=archive").body;
  const HeavyReads::Limits limits = HeavyReads::usual_limits();
  const Occupied occupied(pool(), limits.running);
  std::vector<std::shared_ptr<HeavyReads::Ticket>> queue(limits.waiting);
  for (auto& ticket : queue) ticket = pool().admit();

  const auto expect_busy = [](const ApiReply& reply, const std::string& target) {
    EXPECT_EQ(reply.status, 503) << target;
    EXPECT_EQ(reply.header("Retry-After"), "2") << target;
    EXPECT_THAT(reply.body, testing::HasSubstr("Server busy")) << target;
  };
  for (const std::string& target :
       {branch + "/luck", branch + "/report", branch + "/report?format=replay",
        branch + "/export?format=battle", branch + "/export?format=csv",
        branch + "/export?format=archive", branch + "/audit", branch + "/actions/volley/odds",
        game + "/compare?a=main&b=main", "/people/" + person, std::string("/fairness"),
        std::string("/league")}) {
    expect_busy(served.get(target), target);
  }
  for (const char* route : {"/whatif", "/odds", "/simulations"}) {
    expect_busy(served.post(branch + route, "{}"), route);
  }
  expect_busy(served.post("/games", archive), "an archive's import");
  EXPECT_EQ(served.post(branch + "/actions", R"({"do": "turn"})").status, 201);
  EXPECT_EQ(served.get(branch + "/state").status, 200);
}

TEST_F(ServedReads, AReadLeavesTheQueueWithItsClient) {
  const Occupied occupied(pool(), HeavyReads::usual_limits().running);
  asking_for_luck();
  wait_until([&] { return pool().load().admitted == pool().load().running; });
  EXPECT_EQ(pool().load().waiting, 0);
}

// A stopping server ends the receiving half of each connection, as this client does.
TEST_F(ServedReads, AReadThatIsStoppedSaysSo) {
  const Occupied occupied(pool(), HeavyReads::usual_limits().running);
  test_support::HttpConnection connection = asking_for_luck();
  connection.stop_sending();
  const test_support::HttpReply reply = connection.read_reply();
  EXPECT_EQ(reply.status, 503);
  EXPECT_THAT(reply.body, testing::HasSubstr("Stopped"));
}

TEST_F(ServedReads, WorkThatHasBegunStopsOnceItIsAbandoned) {
  const BranchKey key{game.substr(game.rfind('/') + 1), "main"};
  const HistoryPtr history = served.club().history(key, {});
  std::atomic<bool> begun = false;
  const auto endless = [&] {
    for (;; begun = true) replay::luck_of(*history);
  };
  EXPECT_THROW(served.club().run_heavy([&] { return begun.load(); }, endless), replay::Interrupted);
  EXPECT_EQ(pool().load().admitted, 0);
}

TEST_F(ServedReads, ASimulationWaitsForAPlaceAndCanBeCancelledMeanwhile) {
  const int places = HeavyReads::usual_limits().running;
  const Occupied occupied(pool(), places);
  const BranchKey key{game.substr(game.rfind('/') + 1), "main"};
  Simulations& simulations = served.club().simulations();
  const auto job = simulations.start("ann", {*served.club().history(key, {}), {.runs = 10}});
  ASSERT_TRUE(job);
  wait_until([&] { return pool().load().waiting == 1; });
  const JobReport cancelled = simulations.cancel("ann", job->id);
  EXPECT_EQ(cancelled.status, JobReport::Status::cancelled);
  EXPECT_EQ(cancelled.done, 0);
  wait_until([&] { return pool().load().admitted == places; });
}

}  // namespace
}  // namespace adjutant::club
