#include "api/http/transport/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>
#include <ostream>

#include "api/http/json_text.h"

namespace adjutant::api::http {
namespace {

spdlog::level::level_enum to_spdlog(LogLevel level) {
  switch (level) {
    case LogLevel::info: return spdlog::level::info;
    case LogLevel::warning: return spdlog::level::warn;
    case LogLevel::error: break;
  }
  return spdlog::level::err;
}

// Unlike spdlog's own, it writes again after a write has failed, as one does on a full disk.
class StreamSink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit StreamSink(std::ostream& stream) : stream_(stream) {}

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {  // NOLINT: the library's name.
    spdlog::memory_buf_t line;
    if (stream_.fail()) line.push_back('\n');  // ends the line that was cut short
    formatter_->format(message, line);
    stream_.clear();
    stream_.write(line.data(), static_cast<std::streamsize>(line.size())).flush();
  }
  void flush_() override {}  // NOLINT: the library's name.

  std::ostream& stream_;
};

}  // namespace

Log::Log(std::ostream& stream, LogLevel least)
    : logger_(std::make_shared<spdlog::logger>("adjutant", std::make_shared<StreamSink>(stream))) {
  logger_->set_level(to_spdlog(least));
  logger_->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                       spdlog::pattern_time_type::utc);
}

void Log::write(LogLevel level, std::string_view event,
                std::initializer_list<LogField> fields) const {
  if (!logger_ || !logger_->should_log(to_spdlog(level))) return;
  JsonText object = JsonText::object({{"event", event}});
  for (const LogField& field : fields) object.add({{field.name, field.value}});
  // The pattern has the braces.
  const std::string& text = object.text();
  logger_->log(to_spdlog(level), spdlog::string_view_t(text.data() + 1, text.size() - 2));
}

}  // namespace adjutant::api::http
