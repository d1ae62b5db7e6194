// The server's options for its rolling backups.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "journal/values/storage.h"

namespace adjutant::cli {

struct BackupOptions {
  std::string folder;
  std::string every = "30m";
  std::optional<int> keep;
  std::optional<int> mebibytes;
};

void add_backup_arguments(std::vector<Argument>& arguments, BackupOptions& options);
// Throws Misuse for a value that makes no sense.
journal::BackupPolicy backup_policy(const BackupOptions& options);

}  // namespace adjutant::cli
