#include "journal/store/checkpoint_file.h"

#include <fmt/core.h>
#include <rocksdb/env.h>

#include <algorithm>

#include "journal/bytes.h"

namespace adjutant::journal {
namespace {

// A line is base64 of a kind, a body and a checksum.
enum class Line : char {
  compacted = 'c',  // first in the file: how many bytes followed it when the file was written
  branch = 'b',
  sequence = 's',  // last in each save
};

constexpr std::size_t kChecksumBytes = 8;
constexpr std::size_t kGlanceBytes = 4096;

std::string checksum(std::string_view bytes) {
  const Hash hash = sha256(bytes);
  return std::string(bytes_of(hash).substr(0, kChecksumBytes));
}

std::string line(Line kind, const std::string& body) {
  const std::string bytes = static_cast<char>(kind) + body;
  return to_base64(bytes + checksum(bytes)) + "\n";
}

std::string number_line(Line kind, std::uint64_t number) {
  return line(kind, ByteWriter().u64(number).take());
}

std::string lines_of(const KeptCheckpoints& checkpoints) {
  std::string text;
  for (const auto& [key, branch] : checkpoints.branches) {
    text += line(Line::branch, encode_branch(branch));
  }
  return text + number_line(Line::sequence, checkpoints.sequence);
}

void visit_sound_lines(std::string_view text,
                       const std::function<void(Line, std::string_view body)>& visit) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string bytes = from_base64(text.substr(0, end)).value_or("");
    text.remove_prefix(std::min(end + 1, text.size()));
    if (bytes.size() <= kChecksumBytes) continue;
    const std::string_view content(bytes.data(), bytes.size() - kChecksumBytes);
    if (bytes.ends_with(checksum(content))) visit(static_cast<Line>(content[0]), content.substr(1));
  }
}

std::optional<std::uint64_t> last_number(std::string_view text, Line wanted) {
  std::optional<std::uint64_t> number;
  visit_sound_lines(text, [&](Line kind, std::string_view body) {
    if (kind == wanted) number = ByteReader(body).u64();
  });
  return number;
}

void require_file(const Directory& directory) {
  if (directory.has(kCheckpointFile)) return;
  throw Error(Error::Kind::damaged, fmt::format("{} is missing, so nothing shows that the history "
                                                "is whole",
                                                directory.path(kCheckpointFile)));
}

std::uint64_t file_size(const Directory& directory) {
  std::uint64_t size = 0;
  require(directory.env().GetFileSize(directory.path(kCheckpointFile), &size),
          "read the checkpoints");
  return size;
}

std::string glance(const Directory& directory, std::uint64_t offset) {
  std::unique_ptr<rocksdb::RandomAccessFile> file;
  require(directory.env().NewRandomAccessFile(directory.path(kCheckpointFile), &file, {}),
          "read the checkpoints");
  std::string buffer(kGlanceBytes, '\0');
  rocksdb::Slice text;
  require(file->Read(offset, buffer.size(), &text, buffer.data()), "read the checkpoints");
  return text.ToString();
}

void append_checkpoints(const Directory& directory, const KeptCheckpoints& checkpoints) {
  std::unique_ptr<rocksdb::WritableFile> file;
  require(directory.env().ReopenWritableFile(directory.path(kCheckpointFile), &file, {}),
          "save checkpoints");
  // The blank line parts these from a torn line before them.
  require(file->Append("\n" + lines_of(checkpoints)), "save checkpoints");
  require(file->Sync(), "save checkpoints");
  require(file->Close(), "save checkpoints");
}

}  // namespace

void keep_later(KeptCheckpoints& checkpoints, const Branch& branch) {
  Branch& kept = checkpoints.branches[branch_key(branch.key)];
  if (branch.head >= kept.head) kept = branch;
}

KeptCheckpoints read_checkpoints(const Directory& directory) {
  require_file(directory);
  KeptCheckpoints checkpoints;
  visit_sound_lines(directory.read(kCheckpointFile), [&](Line kind, std::string_view body) {
    if (kind == Line::branch) keep_later(checkpoints, decode_branch(body));
    if (kind == Line::sequence) checkpoints.sequence = ByteReader(body).u64();
  });
  return checkpoints;
}

std::uint64_t read_checkpoint_sequence(const Directory& directory) {
  require_file(directory);
  const std::uint64_t size = file_size(directory);
  const std::string tail = glance(directory, size - std::min<std::uint64_t>(size, kGlanceBytes));
  const auto sequence = last_number(tail, Line::sequence);
  return sequence ? *sequence : read_checkpoints(directory).sequence;
}

void write_checkpoints(const Directory& directory, const KeptCheckpoints& checkpoints) {
  const std::string lines = lines_of(checkpoints);
  directory.replace(kCheckpointFile, number_line(Line::compacted, lines.size()) + lines);
}

KeptCheckpoints checkpoints_of(const Store& store) {
  KeptCheckpoints checkpoints{.sequence = store.sequence()};
  store.visit_branches([&](const Branch& branch) { keep_later(checkpoints, branch); });
  return checkpoints;
}

CheckpointKeeper::CheckpointKeeper(const Directory& directory, const Tuning& tuning)
    : directory_(directory),
      tuning_(tuning),
      compacted_bytes_(last_number(glance(directory, 0), Line::compacted).value_or(0)),
      thread_([this] { run(); }) {}

CheckpointKeeper::~CheckpointKeeper() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_requested_.notify_one();
  thread_.join();
}

void CheckpointKeeper::note(std::uint64_t sequence, const std::vector<Branch>& branches) {
  const std::lock_guard lock(mutex_);
  pending_.sequence = std::max(pending_.sequence, sequence);
  for (const Branch& branch : branches) keep_later(pending_, branch);
}

void CheckpointKeeper::forget(const std::string& game) {
  const auto of_game = [&](const auto& entry) { return entry.second.key.game == game; };
  const std::lock_guard saving(saving_);
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(pending_.branches, of_game);
  }
  KeptCheckpoints kept = read_checkpoints(directory_);
  std::erase_if(kept.branches, of_game);
  write_checkpoints(directory_, kept);
  compacted_bytes_ = file_size(directory_);
}

void CheckpointKeeper::run() {
  for (bool last = false; !last;) {
    {
      std::unique_lock lock(mutex_);
      last =
          stop_requested_.wait_for(lock, tuning_.checkpoint_interval, [this] { return stopping_; });
    }
    save_pending();
  }
}

void CheckpointKeeper::save_pending() {
  const std::lock_guard saving(saving_);
  KeptCheckpoints due;
  {
    const std::lock_guard lock(mutex_);
    due.sequence = pending_.sequence;
    due.branches.swap(pending_.branches);
  }
  if (due.sequence == saved_sequence_ && due.branches.empty()) return;
  try {
    append_checkpoints(directory_, due);
    saved_sequence_ = due.sequence;
    compact_if_due();
  } catch (const Error&) {
    // The events themselves are safe, and writers hear of a bad disk. Try again next time.
    const std::lock_guard lock(mutex_);
    for (const auto& [key, branch] : due.branches) keep_later(pending_, branch);
  }
}

void CheckpointKeeper::compact_if_due() {
  if (file_size(directory_) < 2 * compacted_bytes_ + tuning_.checkpoint_slack_bytes) return;
  write_checkpoints(directory_, read_checkpoints(directory_));
  compacted_bytes_ = file_size(directory_);
}

}  // namespace adjutant::journal
