// The server's disk and its rolling backups, which hold every secret and so are the owner's alone.
#include "club/upkeep/storage.h"

#include <string>

#include "api/http/header_values.h"
#include "api/json/values.h"
#include "api/route.h"

namespace adjutant::api {
namespace {

JsonText backup_json(const journal::BackupInfo& backup) {
  return JsonText::object(
      {{"name", backup.name}, {"time", format_time(backup.time)}, {"bytes", backup.bytes}});
}

Response get_storage(const Call& call) {
  const journal::StorageReport report = club::storage_of(call.club).report();
  JsonText backups = JsonText::array();
  for (const journal::BackupInfo& backup : report.backups) backups.push_back(backup_json(backup));
  return Response::json(JsonText::object({{"directory", report.directory},
                                          {"bytes", report.bytes},
                                          {"free_bytes", report.free_bytes},
                                          {"backup_folder", report.policy.folder},
                                          {"backup_seconds", report.policy.period.count()},
                                          {"backups_kept", report.policy.keep},
                                          {"backup_failure", text_or_null(report.backup_failure)},
                                          {"backups", backups}}));
}

Response make_backup(const Call& call) {
  const journal::BackupInfo made = club::storage_of(call.club).back_up(call.request.client_gone);
  return Response::json(backup_json(made), http::kCreated);
}

Response download_backup(const Call& call) {
  const std::string& name = call.request.parameter("backup");
  const journal::BackupReader reader = club::storage_of(call.club).read_backup(name);
  const auto write = [reader](const auto& send) {
    for (std::string piece = reader.next(); !piece.empty(); piece = reader.next()) send(piece);
  };
  return Response::stream("application/zip", reader.bytes, write)
      .with_header("Content-Disposition", http::attachment(name));
}

}  // namespace

void add_storage_routes(Routes& routes) {
  routes.get("/storage", Need::owner, {}, get_storage);
  routes.post("/storage/backups", Need::owner, {}, make_backup);
  routes.get("/storage/backups/{backup}", Need::owner, {}, download_backup);
}

}  // namespace adjutant::api
