#include "api/http/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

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

}  // namespace

Log::Log(std::ostream& stream, LogLevel least)
    : logger_(std::make_shared<spdlog::logger>(
          "adjutant",
          std::make_shared<spdlog::sinks::ostream_sink_mt>(stream, /*force_flush=*/true))) {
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
