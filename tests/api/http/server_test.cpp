#include "api/http/transport/server.h"

#include <gtest/gtest.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <unistd.h>
#include <zlib.h>

#include <atomic>
#include <cstdio>
#include <ctime>
#include <sstream>
#include <thread>

#include "api/http/transport/socket.h"
#include "api/http/transport/stop_signals.h"
#include "support/http_client.h"

namespace adjutant::api::http {
namespace {

using namespace std::chrono_literals;
using test_support::HttpClient;
using test_support::HttpConnection;
using test_support::HttpReply;
using test_support::HttpStream;
using test_support::ReceivedEvent;

constexpr std::string_view kHello = "GET /hello HTTP/1.1\r\n\r\n";
constexpr std::string_view kChunkedHead =
    "POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

testing::AssertionResult is_problem(const HttpReply& reply, int status,
                                    std::string_view words = "") {
  if (reply.status == status && reply.header("Content-Type") == "application/problem+json" &&
      contains(reply.body, "\"status\":" + std::to_string(status)) && contains(reply.body, words)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << reply.status << ' ' << reply.body;
}

template <typename Condition>
bool eventually(Condition holds) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (holds()) return true;
    std::this_thread::sleep_for(10ms);
  }
  return false;
}

std::string start_error(ServerOptions options) {
  try {
    return "started at " + Server(Router(), std::move(options)).url();
  } catch (const StartError& error) {
    return error.what();
  }
}

Handler says(const std::string& text) {
  return [text](const Request&) { return Response::text(text); };
}

StreamBatch stay_quiet(std::chrono::milliseconds timeout) {
  std::this_thread::sleep_for(timeout);
  return std::vector<StreamEvent>();
}

void require_token(const Request& request) {
  if (request.bearer_token() != "sesame") throw Problem(401, "No token", "Send a token.");
}

// A test may add routes and set options until its first request starts the server.
class Http : public testing::Test {
 protected:
  Http() {
    const Handler echo = [this](const Request& request) {
      ++writes_;
      return Response::text(request.body);
    };
    router_.get("/hello", says("hello"));
    router_.get("/quiet", [](const Request&) { return Response::event_stream(stay_quiet); });
    router_.post("/echo", echo);
    router_.post("/import", echo, {.body_limit = kImportBodyLimit, .gate = require_token});
    options_.log = Log(log_);
  }

  int port() {
    if (!server_) server_.emplace(router_, options_);
    return server_->port();
  }

  HttpClient client() { return HttpClient(port()); }

  HttpConnection sent(std::string_view bytes) {
    HttpConnection connection(port());
    connection.send(bytes);
    return connection;
  }

  HttpReply reply_to(std::string_view bytes) { return sent(bytes).read_reply(); }

  std::string final_log() {
    server_->stop();
    return log_.str();
  }

  std::atomic<int> writes_ = 0;
  std::ostringstream log_;
  Router router_;
  ServerOptions options_;
  std::optional<Server> server_;
};

// Routing

TEST_F(Http, AStreamedBodyIsWholeOrElseFailsAtTheClient) {
  constexpr int kPieces = 4;
  const std::string piece(100'000, 'x');
  router_.get("/long/{pieces}", [piece](const Request& request) {
    const auto write = [piece, &request](const auto& send) {
      const int pieces = std::stoi(request.parameter("pieces"));
      for (int i = 0; i < std::abs(pieces); ++i) send(piece);
      if (pieces < 0) throw std::runtime_error("the disk failed");
    };
    return Response::stream("application/octet-stream", kPieces * piece.size(), write);
  });
  HttpConnection kept = sent("GET /long/4 HTTP/1.1\r\n\r\n" + std::string(kHello));
  EXPECT_TRUE(kept.read_reply().body == repeated(piece, kPieces));
  EXPECT_EQ(kept.read_reply().body, "hello");
  for (const char* line : {"/long/3 HTTP/1.1", "/long/-2 HTTP/1.1", "/long/-2 HTTP/1.0"}) {
    EXPECT_THROW(reply_to("GET " + std::string(line) + "\r\n\r\n"), std::runtime_error) << line;
  }
}

TEST_F(Http, OnlyABodyWithTheRoutesPrefixMayPassItsLimit) {
  const auto echo_large = [](const Request& request) {
    if (!request.large_body) return Response::text("held " + std::to_string(request.body.size()));
    request.large_body->release_pages();
    return Response::content("application/octet-stream", std::string(request.large_body->bytes));
  };
  router_.post("/large", echo_large, {.large_body_prefix = "BIG"});
  const auto upload = [&](const std::string& body) {
    return client().request("POST", "/large", body);
  };
  const std::string large = "BIG" + repeated("0123456789", 500'000);
  EXPECT_TRUE(upload(large).body == large);
  EXPECT_EQ(upload(large.substr(0, 100'000)).body, "held 100000");
  EXPECT_TRUE(is_problem(client().post("/large", large, {{"Content-Type", "text/plain"}}), 413));
  EXPECT_TRUE(
      is_problem(client().request("POST", "/large", "BIT", {{"Content-Length", "65537"}}), 413));

  server_.reset();
  options_.spool_directory = "/nonexistent";
  EXPECT_TRUE(is_problem(upload(large), 503, "could not keep the upload"));
}

TEST_F(Http, PathParametersAreDecodedAfterTheSplit) {
  router_.get("/games/{game}/branches/{branch}", [](const Request& request) {
    return Response::text(request.parameter("game") + '|' + request.parameter("branch"));
  });
  EXPECT_EQ(client().get("/games/a%2Fb/branches/caf%C3%A9+1/").body, "a/b|café+1");
  EXPECT_TRUE(is_problem(client().get("/games/100%/branches/main"), 400, "%25"));
}

TEST_F(Http, ALiteralSegmentBeatsAParameter) {
  router_.get("/games/{game}", says("one game"));
  router_.get("/games/new", says("a form"));
  EXPECT_EQ(client().get("/games/new").body, "a form");
  EXPECT_EQ(client().get("/games/old").body, "one game");
}

TEST_F(Http, RoutesAreListedAndNeverDoubled) {
  router_.get("/games/{game}", says(""));
  EXPECT_THROW(router_.get("/games/{other}", says("")), std::logic_error);
  ASSERT_EQ(router_.routes().size(), 5U);
  EXPECT_EQ(router_.routes().back().method + router_.routes().back().pattern, "GET/games/{game}");
}

TEST_F(Http, AWrongPathOrMethodIsAProblem) {
  EXPECT_TRUE(is_problem(client().get("/nowhere"), 404, "/nowhere"));
  const HttpReply reply = client().request("DELETE", "/hello");
  EXPECT_TRUE(is_problem(reply, 405));
  EXPECT_EQ(reply.header("Allow"), "GET, HEAD");
}

TEST_F(Http, HeadGivesTheHeadersOfGetAndNoBody) {
  HttpConnection connection = sent("HEAD /hello HTTP/1.1\r\n\r\n" + std::string(kHello));
  EXPECT_EQ(connection.read_head().header("Content-Length"), "5");
  EXPECT_EQ(connection.read_reply().body, "hello");
}

TEST_F(Http, AQueryValueArrivesWhole) {
  router_.get("/ask", [](const Request& request) {
    return Response::text(request.query("set").value_or("absent"));
  });
  EXPECT_EQ(client().get("/ask?a=1&set=rule.dice=7+%26?x").body, "rule.dice=7 &?x");
  EXPECT_EQ(client().get("/ask?set").body, "");
  EXPECT_EQ(client().get("/ask").body, "absent");
  EXPECT_TRUE(is_problem(client().get("/ask?set=1&set=2"), 400, R"("field":"set")"));
}

TEST_F(Http, AHeaderArrivesAsItWasSent) {
  router_.get("/key", [](const Request& request) {
    return Response::text(request.header("Idempotency-Key").value() + ' ' + request.media_type());
  });
  const HttpReply reply =
      client().get("/key", {{"idempotency-key", "a%41%0A%"}, {"Content-Type", "Text/CSV; x=y"}});
  EXPECT_EQ(reply.body, "a%41%0A% text/csv");
}

TEST_F(Http, OnlyMappedErrorsTellTheClientTheirCause) {
  router_.get("/known", [](const Request&) -> Response { throw std::out_of_range("No turn 9."); });
  router_.get("/bug", [](const Request&) -> Response { throw std::runtime_error("private"); });
  router_.get("/odd", [](const Request&) -> Response { throw 7; });
  router_.map_errors([](const std::exception& error) -> std::optional<Problem> {
    if (dynamic_cast<const std::out_of_range*>(&error) == nullptr) return std::nullopt;
    return Problem(404, "No such turn", error.what());
  });
  EXPECT_TRUE(is_problem(client().get("/known"), 404, "No turn 9."));
  EXPECT_TRUE(is_problem(client().get("/odd"), 500));
  const HttpReply reply = client().get("/bug");
  EXPECT_TRUE(is_problem(reply, 500));
  EXPECT_FALSE(contains(reply.body, "private"));
  EXPECT_TRUE(contains(final_log(), R"("cause":"private")"));
}

// Heads

TEST_F(Http, AMalformedHeadIsAProblemAndEndsTheConnection) {
  for (const char* head : {"good evening\r\n\r\n", "BREW /hello HTTP/1.1\r\n\r\n",
                           "GET /hello HTTP/1.1\r\nno colon\r\n\r\n",
                           "POST /echo HTTP/1.1\r\nContent-Length : 1\r\n\r\n",
                           "POST /echo HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
                           "POST /echo HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n",
                           "POST /echo HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n"}) {
    HttpConnection connection = sent(head);
    EXPECT_TRUE(is_problem(connection.read_reply(), 400)) << head;
    EXPECT_TRUE(connection.closed_by_server()) << head;
  }
}

TEST_F(Http, ALongPathIsRefusedBeforeItEnds) {
  EXPECT_TRUE(is_problem(client().post(repeated("/a", 4000), "{}"), 404));
  EXPECT_TRUE(is_problem(reply_to("GET /" + std::string(9000, 'a')), 414, "8 KiB"));
}

TEST_F(Http, HeadersAreLimitedInNumberAndLength) {
  const std::string start = "GET /hello HTTP/1.1\r\n";
  EXPECT_EQ(reply_to(start + repeated("A: b\r\n", 100) + "\r\n").status, 200);
  EXPECT_TRUE(is_problem(reply_to(start + repeated("A: b\r\n", 101)), 431));
  EXPECT_TRUE(is_problem(reply_to(start + "A: " + std::string(9000, 'b')), 431));
  EXPECT_TRUE(
      is_problem(reply_to(start + repeated("A: " + std::string(7000, 'b') + "\r\n", 5)), 431));
}

TEST_F(Http, AnAbsoluteTargetIsServedAndNamesTheHost) {
  router_.get("/", [](const Request& request) {
    return Response::text(request.header("Host").value() + request.query("q").value_or(""));
  });
  EXPECT_EQ(client().get("http://hall.test/hello").body, "hello");
  EXPECT_EQ(client().get("HTTPS://hall.test:8443").body, "hall.test:8443");
  EXPECT_EQ(client().get("http://hall.test?q=/a").body, "hall.test/a");
  EXPECT_TRUE(is_problem(client().get("http://ann@hall.test/hello"), 400));
  EXPECT_TRUE(is_problem(client().get("http:///hello"), 400));
}

TEST_F(Http, TokensInHeadersAreReadInAnyCaseAndInLists) {
  HttpConnection connection = sent(
      "POST /echo HTTP/1.1\r\nTransfer-Encoding: Chunked\r\nExpect: 100-Continue\r\n"
      "Sec-Fetch-Site: Same-Origin\r\nConnection: TE, CLOSE\r\n\r\n");
  EXPECT_EQ(connection.read_head().status, 100);
  connection.send("2\r\nok\r\n0\r\n\r\n");
  EXPECT_EQ(connection.read_reply().body, "ok");
  EXPECT_TRUE(connection.closed_by_server());
}

TEST_F(Http, RangeIsIgnored) {
  for (const std::string& range : {"0-1" + repeated(",0-", 2000), std::string("9-1")}) {
    const HttpReply reply = client().get("/hello", {{"Range", "bytes=" + range}});
    EXPECT_EQ(reply.status, 200);
    EXPECT_EQ(reply.body, "hello");
  }
}

TEST_F(Http, AWriteFromAnotherSiteIsRefused) {
  const HttpClient phone(port(), {{"Host", "hall.test:8080"}});
  EXPECT_TRUE(is_problem(phone.post("/echo", "x", {{"Origin", "http://other.test"}}), 403));
  EXPECT_TRUE(is_problem(phone.post("/echo", "x", {{"Origin", "http://hall.test:81"}}), 403));
  EXPECT_TRUE(is_problem(phone.post("/echo", "x", {{"Origin", "null"}}), 403));
  EXPECT_TRUE(is_problem(phone.post("/echo", "x", {{"Sec-Fetch-Site", "same-site"}}), 403));
  EXPECT_EQ(writes_, 0);
  EXPECT_EQ(phone.post("/echo", "x", {{"Origin", "http://hall.test:8080"}}).status, 200);
  EXPECT_EQ(phone.post("/echo", "x", {{"Sec-Fetch-Site", "same-origin"}}).status, 200);
  EXPECT_EQ(phone.get("/hello", {{"Sec-Fetch-Site", "cross-site"}}).status, 200);
}

// Bodies

TEST_F(Http, ABodyOverItsRoutesLimitIsRefusedBeforeItIsSent) {
  EXPECT_EQ(client().post("/echo", std::string(65536, 'x')).body.size(), 65536U);
  EXPECT_TRUE(is_problem(client().post("/echo", "", {{"Content-Length", "65537"}}), 413, "64 KiB"));
  const HttpClient owner(port(), {{"Authorization", "bearer  sesame"}});
  EXPECT_EQ(owner.post("/import", std::string(3'000'000, 'x')).body.size(), 3'000'000U);
  for (const char* length : {"67108865", "99999999999999999999999"}) {
    EXPECT_TRUE(is_problem(owner.post("/import", "", {{"Content-Length", length}}), 413, "64 MiB"));
  }
}

TEST_F(Http, AClientThatSendsARefusedBodyAnywayStillGetsTheRefusal) {
  EXPECT_TRUE(is_problem(client().post("/echo", std::string(8'000'000, 'x')), 413));
}

TEST_F(Http, AGateRefusesACallerWithoutAskingForTheBody) {
  const std::string head = "POST /import HTTP/1.1\r\nContent-Length: 2\r\nExpect: 100-continue\r\n";
  const HttpReply refusal = reply_to(head + "\r\n");
  EXPECT_TRUE(is_problem(refusal, 401));
  EXPECT_EQ(refusal.header("WWW-Authenticate"), "Bearer");

  HttpConnection owner = sent(head + "Authorization: Bearer sesame\r\n\r\n");
  EXPECT_EQ(owner.read_head().status, 100);
  owner.send("ok");
  EXPECT_EQ(owner.read_reply().body, "ok");
}

TEST_F(Http, ARefusedBodyIsNeverTakenForARequest) {
  HttpConnection connection =
      sent("POST /nowhere HTTP/1.1\r\nContent-Length: 23\r\n\r\n" + std::string(kHello));
  EXPECT_EQ(connection.read_reply().header("Connection"), "close");
  EXPECT_TRUE(connection.closed_by_server());
}

TEST_F(Http, AChunkedBodyHasTheSameLimit) {
  const std::string full =
      std::string(kChunkedHead) + repeated("400\r\n" + std::string(1024, 'x') + "\r\n", 64);
  EXPECT_EQ(reply_to(full + "0\r\n\r\n").body.size(), 65536U);
  EXPECT_TRUE(is_problem(reply_to(full + "1\r\nx\r\n"), 413));
  EXPECT_TRUE(is_problem(reply_to(std::string(kChunkedHead) + std::string(500'000, '0')), 413));
}

TEST_F(Http, TrailersAndChunkExtensionsAreReadAndDropped) {
  router_.post("/key", [](const Request& request) {
    return Response::text(request.body + request.header("Idempotency-Key").value_or(""));
  });
  HttpConnection connection = sent(
      "POST /key HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2 ;a=b\r\nfi\r\nA\r\nre at will\r\n"
      "0\r\nIdempotency-Key: late\r\nDigest: x\r\n\r\n" +
      std::string(kHello));
  EXPECT_EQ(connection.read_reply().body, "fire at will");
  EXPECT_EQ(connection.read_reply().body, "hello");
  const std::string endless = "0\r\n" + repeated("A: b\r\n", 101);
  EXPECT_TRUE(is_problem(reply_to(std::string(kChunkedHead) + endless), 431));
}

TEST_F(Http, AChunkThatCouldBeReadInTwoWaysIsRefused) {
  for (const char* chunks :
       {"2\nok\r\n", "2\r\nok\n", "2;\r\r\nok\r\n", "0x2\r\nok\r\n", "-2\r\n", "\r\n"}) {
    EXPECT_TRUE(is_problem(reply_to(std::string(kChunkedHead) + chunks + "0\r\n\r\n"), 400))
        << chunks;
  }
  EXPECT_TRUE(is_problem(reply_to(std::string(kChunkedHead) + "10000000000000002\r\nok\r\n"), 413));
  EXPECT_TRUE(
      is_problem(reply_to("POST /echo HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n"), 400));
  EXPECT_EQ(writes_, 0);
}

TEST_F(Http, HalfABodyNeverReachesAHandler) {
  EXPECT_TRUE(is_problem(reply_to(std::string(kChunkedHead) + "2\r\nfire\r\n0\r\n\r\n"), 400));
  HttpConnection cut = sent("POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\nfire");
  cut.stop_sending();
  EXPECT_TRUE(is_problem(cut.read_reply(), 400, "cut short"));
  EXPECT_EQ(writes_, 0);
}

TEST_F(Http, ACompressedBodyIsRefusedUnread) {
  for (const char* encoding : {"gzip", "deflate", "br"}) {
    EXPECT_TRUE(is_problem(client().post("/echo", "x", {{"Content-Encoding", encoding}}), 415));
  }
}

TEST_F(Http, ABodyCalledAFormArrivesAsItWasSent) {
  const std::string body = repeated("a=%41+&", 3000);
  for (const char* type : {"application/x-www-form-urlencoded", "multipart/form-data"}) {
    EXPECT_EQ(client().post("/echo", body, {{"Content-Type", type}}).body, body);
  }
}

TEST_F(Http, APostWithNoLengthHasNoBody) {
  HttpConnection connection = sent("POST /echo HTTP/1.1\r\n\r\n" + std::string(kHello));
  EXPECT_EQ(connection.read_reply().status, 200);
  EXPECT_EQ(connection.read_reply().body, "hello");
}

// Replies

TEST_F(Http, RepliesCarrySafeHeadersThatARouteMayReplace) {
  router_.get("/page", [](const Request&) {
    return Response::empty()
        .with_header("cache-control", "max-age=60")
        .with_header("Location", "/a\r\nPlanted: yes");
  });
  for (const HttpReply& reply : {client().get("/hello"), reply_to("nonsense\r\n\r\n")}) {
    EXPECT_EQ(reply.header("Cache-Control"), "no-store");
    EXPECT_EQ(reply.header("Referrer-Policy"), "no-referrer");
    EXPECT_EQ(reply.header("X-Content-Type-Options"), "nosniff");
  }
  const HttpReply page = client().get("/page");
  EXPECT_EQ(page.header("Cache-Control"), "max-age=60");
  EXPECT_EQ(page.header("Planted"), "");
}

TEST_F(Http, EveryReplySaysWhenItWasSent) {
  const std::time_t before = std::time(nullptr);
  for (const HttpReply& reply :
       {client().get("/hello"), reply_to("nonsense\r\n\r\n"), client().stream("/quiet").reply}) {
    const std::string date = reply.header("Date");
    std::tm parts{};
    ASSERT_STREQ(strptime(date.c_str(), "%a, %d %b %Y %T", &parts), " GMT") << date;
    EXPECT_GE(timegm(&parts), before);
    EXPECT_LE(timegm(&parts), std::time(nullptr));
  }
}

TEST_F(Http, OnlyLongRepliesAreCompressedAndOnlyByGzip) {
  const HttpClient browser(port(), {{"Accept-Encoding", "gzip, deflate, br"}});
  const std::string text(10'000, 'x');
  EXPECT_EQ(browser.post("/echo", text).header("Content-Encoding"), "gzip");
  EXPECT_EQ(browser.post("/echo", text, {{"Accept-Encoding", "br, gzip;q=0"}}).body, text);
  EXPECT_EQ(
      browser.post("/echo", text, {{"Accept-Encoding", "GZIP;q=1.0"}}).header("Content-Encoding"),
      "gzip");
  EXPECT_EQ(browser.get("/hello").body, "hello");
}

TEST_F(Http, ACompressedReplyInflatesToItsTextAndAPhotoIsLeftAlone) {
  const std::string text = repeated("33rd Foot fire on 1st Maryland. ", 1000);
  router_.get("/photo", [&](const Request&) { return Response::content("image/jpeg", text); });
  const HttpClient browser(port(), {{"Accept-Encoding", "gzip"}});
  EXPECT_EQ(browser.get("/photo").body, text);

  std::string body = browser.post("/echo", text).body;
  EXPECT_LT(body.size(), text.size() / 10);
  std::string inflated(text.size(), '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(body.data()),
                  .avail_in = static_cast<uInt>(body.size()),
                  .next_out = reinterpret_cast<Bytef*>(inflated.data()),
                  .avail_out = static_cast<uInt>(inflated.size())};
  ASSERT_EQ(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
  EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
  inflateEnd(&stream);
  EXPECT_EQ(inflated, text);
}

TEST_F(Http, TheLogNamesTheRouteAndNothingThatTheClientWrote) {
  router_.get("/join/{token}", says(""));
  client().get("/join/marker?token=marker", {{"Authorization", "Bearer marker"}});
  client().get("/marker");
  reply_to("marker marker marker\r\n\r\n");
  options_.log.write(LogLevel::warning, "note", {{"text", "two\nlines \xFF {}"}});

  std::istringstream lines(final_log());
  EXPECT_FALSE(contains(lines.str(), "marker"));
  EXPECT_TRUE(contains(lines.str(), R"("method":"GET","route":"/join/{token}","status":200)"));
  for (std::string line; std::getline(lines, line);) {
    EXPECT_TRUE(line.starts_with(R"({"time":")") && line.ends_with('}')) << line;
  }
}

// Streams

TEST_F(Http, AStreamDeliversItsEventsWhateverTheyHold) {
  router_.get("/events", [](const Request&) {
    return Response::event_stream([done = false](auto) mutable -> StreamBatch {
      if (std::exchange(done, true)) return std::nullopt;
      return std::vector<StreamEvent>{{"1", "rolled", "5,5,4"},
                                      {"2\nid: 9", "", "a\r\n\nid: 9\rb"}};
    });
  });
  HttpStream stream = client().stream("/events", {{"Accept-Encoding", "gzip, br"}});
  EXPECT_EQ(stream.reply.header("Content-Type"), "text/event-stream");
  EXPECT_EQ(stream.next(), (ReceivedEvent{"1", "rolled", "5,5,4"}));
  EXPECT_EQ(stream.next(), (ReceivedEvent{"2", "", "a\n\nid: 9\nb"}));
  EXPECT_EQ(stream.next(), std::nullopt);
}

TEST_F(Http, AStreamForHttp10IsNotChunkedAndEndsWithTheConnection) {
  router_.get("/events", [](const Request&) {
    return Response::event_stream([done = false](auto) mutable -> StreamBatch {
      if (std::exchange(done, true)) return std::nullopt;
      return std::vector<StreamEvent>{{.data = "5,5,4"}};
    });
  });
  HttpConnection connection = sent("GET /events HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
  const HttpReply head = connection.read_head();
  EXPECT_EQ(head.header("Transfer-Encoding") + head.header("Content-Length"), "");
  EXPECT_EQ(head.header("Connection"), "close");
  EXPECT_EQ(connection.read_until_closed(), "data: 5,5,4\n\n");
}

TEST_F(Http, AQuietStreamSendsHeartbeats) {
  options_.heartbeat = 1ms;
  HttpStream stream = client().stream("/quiet");
  EXPECT_EQ(stream.connection.read_chunk(), ":\n\n");
  EXPECT_EQ(stream.connection.read_chunk(), ":\n\n");
}

TEST_F(Http, AFailingSourceEndsOnlyItsOwnStream) {
  router_.get("/broken", [](const Request&) {
    return Response::event_stream([](auto) -> StreamBatch { throw std::runtime_error("disk"); });
  });
  EXPECT_TRUE(client().stream("/broken").connection.closed_by_server());
  EXPECT_EQ(client().get("/hello").status, 200);
}

TEST_F(Http, AStreamPastTheLimitIsRefusedUntilAnotherLeaves) {
  options_.max_streams = 1;
  std::optional<HttpStream> first = client().stream("/quiet");
  EXPECT_TRUE(is_problem(client().stream("/quiet").reply, 503));
  first.reset();
  EXPECT_TRUE(eventually([&] { return client().stream("/quiet").reply.status == 200; }));
}

// Connections

TEST_F(Http, OneConnectionServesManyRequestsSentTogether) {
  HttpConnection connection =
      sent(repeated("POST /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\nok", 50));
  for (int i = 0; i < 50; ++i) ASSERT_EQ(connection.read_reply().body, "ok");
  connection.send("GET /hello HTTP/1.0\n\n");
  EXPECT_EQ(connection.read_reply().body, "hello");
  EXPECT_TRUE(connection.closed_by_server());
}

TEST_F(Http, AnHttp10ClientIsToldThatItsConnectionStaysOpenAndNeverToContinue) {
  HttpConnection connection = sent(
      "POST /echo HTTP/1.0\r\nConnection: Keep-Alive\r\nExpect: 100-continue\r\n"
      "Content-Length: 2\r\n\r\nok" +
      std::string(kHello));
  const HttpReply reply = connection.read_reply();
  EXPECT_EQ(reply.body, "ok");
  EXPECT_EQ(reply.header("Connection"), "keep-alive");
  EXPECT_EQ(connection.read_reply().body, "hello");
}

TEST(Socket, SendsSmallRepliesWithoutDelay) {
  const Socket listener = Socket::listen("127.0.0.1", 0);
  const HttpConnection client(listener.local_port());
  int on = 0;
  socklen_t size = sizeof on;
  getsockopt(listener.accept().descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, &size);
  EXPECT_EQ(on, 1);
}

// With both ends in this process, the descriptors also pass select()'s limit of 1,024.
TEST_F(Http, HundredsOfStreamsAndStalledClientsDoNotStopAWriter) {
  std::vector<HttpConnection> crowd;
  for (int i = 0; i < 600; ++i) {
    crowd.push_back(sent("GET /quiet HTTP/1.1\r\n\r\n"));
    ASSERT_EQ(crowd.back().read_head().status, 200);
  }
  for (const char* stalled : {"", "GET /hel", "POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\n"}) {
    for (int i = 0; i < 50; ++i) crowd.push_back(sent(stalled));
  }
  EXPECT_EQ(client().post("/echo", "fire").body, "fire");
}

TEST_F(Http, AFullServerDropsItsIdlestClientForANewOne) {
  options_.max_connections = 2;
  HttpStream spectator = client().stream("/quiet");
  HttpConnection idle(port());
  EXPECT_EQ(client().post("/echo", "fire").body, "fire");
  EXPECT_TRUE(idle.closed_by_server());
}

TEST_F(Http, ASilentOrStalledClientRunsOutOfTime) {
  options_.client_timeout = 3s;
  HttpConnection silent(port());
  HttpConnection in_head = sent("GET /hello HTTP/1.1\r\nA: b");
  HttpConnection in_body = sent("POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\nfire");
  EXPECT_TRUE(silent.closed_by_server());
  EXPECT_TRUE(is_problem(in_head.read_reply(), 408));
  EXPECT_TRUE(is_problem(in_body.read_reply(), 408));
}

TEST_F(Http, ATrickleOfBytesDoesNotHoldAConnectionForEver) {
  options_.client_timeout = 2s;
  HttpConnection connection = sent(std::string(kHello) + "GET /hello HTTP/1.1\r\nA: ");
  connection.read_reply();
  const auto until = std::chrono::steady_clock::now() + 2 * options_.client_timeout;
  while (std::chrono::steady_clock::now() < until) {
    std::this_thread::sleep_for(100ms);
    connection.send("b");
  }
  connection.send("\r\n\r\n");
  EXPECT_TRUE(is_problem(connection.read_reply(), 408));
}

TEST_F(Http, AHandlerCanTellThatItsClientHasGone) {
  router_.get("/think", [this](const Request& request) {
    if (!request.client_gone()) ++writes_;
    if (eventually(request.client_gone)) ++writes_;
    return Response::empty();
  });
  std::optional<HttpConnection> connection = sent("GET /think HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(eventually([&] { return writes_ == 1; }));
  connection.reset();
  EXPECT_TRUE(eventually([&] { return writes_ == 2; }));
}

// Starting and stopping

TEST_F(Http, ASecondServerOnThePortIsRefused) {
  const std::string number = std::to_string(port());
  EXPECT_EQ(server_->url(), "http://127.0.0.1:" + number);
  EXPECT_TRUE(contains(start_error({.port = port()}), number + ": the port is in use"));
  EXPECT_TRUE(contains(start_error({.port = 65536}), "0 to 65535"));
}

TEST_F(Http, StoppingClosesIdleClientsAndStreamsButAnswersWorkInHand) {
  options_.client_timeout = 1h;
  router_.post("/slow", [this](const Request& request) {
    ++writes_;
    return Response::text(eventually(request.client_gone) ? "saved" : "never told to stop");
  });
  HttpConnection idle = sent(kHello);
  idle.read_reply();
  HttpStream stream = client().stream("/quiet");
  HttpConnection writer = sent("POST /slow HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(eventually([&] { return writes_ == 1; }));

  server_->stop();
  EXPECT_EQ(writer.read_reply().body, "saved");
  EXPECT_EQ(stream.next(), std::nullopt);
  EXPECT_TRUE(idle.closed_by_server());
}

TEST(StopSignals, SigtermEndsTheWaitAndNotTheProgram) {
  const auto wait_for_sigterm = [] {
    const StopSignals signals;
    raise(SIGTERM);
    signals.wait();
    _exit(0);
  };
  EXPECT_EXIT(wait_for_sigterm(), testing::ExitedWithCode(0), "");
}

// TLS

// A new self-signed certificate and its key, in files that last as long as this does.
class Certificate {
 public:
  explicit Certificate(const std::string& name) {
    const std::string stem = testing::TempDir() + name + std::to_string(getpid());
    files = {stem + ".crt", stem + ".key"};
    const std::shared_ptr<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"),
                                        EVP_PKEY_free);
    const std::shared_ptr<X509> certificate(X509_new(), X509_free);
    X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
    X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
    X509_set_pubkey(certificate.get(), key.get());
    X509_sign(certificate.get(), key.get(), nullptr);
    PEM_write_bio_X509(create(files.certificate).get(), certificate.get());
    PEM_write_bio_PrivateKey(create(files.key).get(), key.get(), nullptr, nullptr, 0, nullptr,
                             nullptr);
  }

  ~Certificate() {
    std::remove(files.certificate.c_str());
    std::remove(files.key.c_str());
  }

  TlsFiles files;

 private:
  static std::shared_ptr<BIO> create(const std::string& path) {
    return {BIO_new_file(path.c_str(), "w"), BIO_free};
  }
};

std::string exchange_over_tls(int port, const std::string& request) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  const std::shared_ptr<BIO> link(BIO_new_ssl_connect(context.get()), BIO_free_all);
  const std::string address = "127.0.0.1:" + std::to_string(port);
  BIO_set_conn_hostname(link.get(), address.c_str());
  BIO_write(link.get(), request.data(), static_cast<int>(request.size()));
  std::string reply;
  std::string piece(kKiB, '\0');
  for (std::size_t size = 0; BIO_read_ex(link.get(), piece.data(), piece.size(), &size) == 1;) {
    reply.append(piece, 0, size);
  }
  return reply;
}

TEST_F(Http, ServesOverTlsWhateverOtherClientsDo) {
  const Certificate certificate("served");
  options_.tls = certificate.files;
  const HttpConnection never_shakes_hands(port());
  EXPECT_THROW(client().get("/hello"), std::runtime_error);

  const std::string body = repeated("0123456789", 6000);
  const std::string reply = exchange_over_tls(
      port(), "POST /echo HTTP/1.1\r\nConnection: close\r\nContent-Length: 60000\r\n\r\n" + body);
  EXPECT_TRUE(reply.starts_with("HTTP/1.1 200") && reply.ends_with("\r\n\r\n" + body));
  EXPECT_TRUE(server_->url().starts_with("https://"));
}

TEST(Tls, AFileThatCannotBeUsedIsNamed) {
  const Certificate one("one");
  const Certificate other("other");
  EXPECT_EQ(start_error({.tls = TlsFiles{"absent.crt", one.files.key}}),
            "cannot use absent.crt as the TLS certificate: No such file or directory");
  EXPECT_TRUE(contains(start_error({.tls = TlsFiles{one.files.certificate, other.files.key}}),
                       other.files.key + " as the TLS key: it is not the certificate's key"));
}

}  // namespace
}  // namespace adjutant::api::http
