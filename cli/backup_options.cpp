#include "cli/backup_options.h"

#include <fmt/core.h>

#include <chrono>
#include <map>

#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::cli {
namespace {

std::chrono::seconds backup_period(const std::string& text) {
  using namespace std::chrono_literals;
  if (text == "off" || text == "0") return 0s;
  const std::map<char, std::chrono::seconds> units{{'s', 1s}, {'m', 1min}, {'h', 1h}};
  const auto unit = units.find(text.empty() ? ' ' : text.back());
  const std::optional<int> count = rules::whole_number(text.substr(0, text.size() - 1));
  if (unit == units.end() || !count || *count < 1 || *count * unit->second > 24h) {
    throw Misuse(
        fmt::format("--backup-every takes a time from 1s to 24h, such as 30m, or off; not {}",
                    rules::in_quotes(text)));
  }
  return *count * unit->second;
}

}  // namespace

void add_backup_arguments(std::vector<Argument>& arguments, BackupOptions& options) {
  const journal::BackupPolicy usual;
  arguments.insert(
      arguments.end(),
      {{"--backup-dir", "Where rolling backups go (default: backups, in the data directory)",
        &options.folder},
       {"--backup-every",
        fmt::format("How often to make one, such as 90s or 2h, or off (default: {})",
                    options.every),
        &options.every},
       {"--backup-keep", fmt::format("How many to keep (default: {})", usual.keep), &options.keep},
       {"--backup-size",
        fmt::format("The MiB that they may take together (default: {})", usual.max_bytes >> 20),
        &options.mebibytes}});
}

journal::BackupPolicy backup_policy(const BackupOptions& options) {
  if (options.keep.value_or(1) < 1) throw Misuse("--backup-keep must be at least 1");
  if (options.mebibytes.value_or(1) < 1) throw Misuse("--backup-size must be at least 1");
  journal::BackupPolicy policy{.folder = options.folder, .period = backup_period(options.every)};
  if (options.keep) policy.keep = *options.keep;
  if (options.mebibytes) policy.max_bytes = static_cast<std::uint64_t>(*options.mebibytes) << 20;
  return policy;
}

}  // namespace adjutant::cli
