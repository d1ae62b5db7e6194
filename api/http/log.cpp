#include "api/http/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

#include <string>

#include "api/http/json.h"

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

std::string to_json(const LogField& field) {
  const auto* text = std::get_if<std::string_view>(&field.value);
  return json_string(field.name) + ':' +
         (text ? json_string(*text) : std::to_string(std::get<std::int64_t>(field.value)));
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
  std::string members = to_json({"event", event});
  for (const LogField& field : fields) members += ',' + to_json(field);
  logger_->log(to_spdlog(level), spdlog::string_view_t(members));
}

}  // namespace adjutant::api::http
