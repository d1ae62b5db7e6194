// The server's log: one JSON object a line, with "time" (UTC), "level", "event" and the given
// fields. No text in a field can break its line. Copies share one destination, from any thread.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <string_view>
#include <variant>

namespace spdlog {
class logger;  // NOLINT(readability-identifier-naming): the library's name.
}

namespace adjutant::api::http {

enum class LogLevel { info, warning, error };

struct LogField {
  std::string_view name;
  std::variant<std::string_view, std::int64_t> value;
};

class Log {
 public:
  Log() = default;  // Writes nothing.
  // The stream must outlive every copy.
  explicit Log(std::ostream& stream, LogLevel least = LogLevel::info);

  void write(LogLevel level, std::string_view event,
             std::initializer_list<LogField> fields = {}) const;

 private:
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace adjutant::api::http
