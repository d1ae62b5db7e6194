#include "club/event_spool.h"

#include <zstd.h>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

#include "club/codec/codec.h"
#include "club/history_loader.h"
#include "journal/bytes.h"

namespace adjutant::club {

static_assert(replay::kMaxEvents == journal::kMaxEventsPerBranch);

// Once the last event has been added, any thread may scan.
class EventSpool::Blocks {
 public:
  Blocks(journal::Position head, std::string author, replay::Time time)
      : start_(head), head_(head), author_(std::move(author)), time_(time) {}

  [[nodiscard]] journal::Position start() const { return start_; }
  [[nodiscard]] journal::Position head() const { return head_; }

  void add(const replay::Event& event) {
    const journal::Entry entry = encode(event, "");
    if (blocks_.empty() || blocks_.back().bytes.size() >= kBlockBytes) {
      blocks_.push_back({.after = head_});
    }
    std::string& bytes = blocks_.back().bytes;
    bytes += journal::ByteWriter().text(entry.audience).u64(entry.payload.size()).take();
    bytes += entry.payload;
    ++head_;
  }

  // The newest are left as they are, since they are the ones that are read most.
  void compress_older() {
    for (; compressed_ + kPlainBlocks < blocks_.size(); ++compressed_) {
      Block& block = blocks_[compressed_];
      std::string packed(ZSTD_compressBound(block.bytes.size()), '\0');
      const std::size_t size = checked(ZSTD_compress(
          packed.data(), packed.size(), block.bytes.data(), block.bytes.size(), kQuickestLevel));
      block.plain_size = block.bytes.size();
      packed.substr(0, size).swap(block.bytes);  // assigning would keep the old capacity
    }
  }

  void scan(journal::Position after, journal::Position upto, const Log::Visit& visit) const {
    const auto later = std::partition_point(blocks_.begin(), blocks_.end(),
                                            [&](const Block& one) { return one.after <= after; });
    std::string buffer;
    for (auto block = later == blocks_.begin() ? later : later - 1;
         block != blocks_.end() && block->after < upto; ++block) {
      journal::ByteReader reader(plain_bytes(*block, buffer));
      journal::Record record{.position = block->after, .time = time_, .author = author_};
      while (!reader.rest().empty() && ++record.position <= upto) {
        record.audience = reader.text();
        record.payload = reader.raw(reader.u64());
        if (record.position > after && !visit(record)) return;
      }
    }
  }

 private:
  static constexpr std::size_t kBlockBytes = std::size_t{128} << 10;
  static constexpr std::size_t kPlainBlocks = 4;
  static constexpr int kQuickestLevel = 1;

  struct Block {
    journal::Position after = 0;
    std::string bytes;
    std::size_t plain_size = 0;  // if it is compressed
  };

  // On our own data, Zstandard can fail only for want of memory.
  static std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) throw std::bad_alloc();
    return result;
  }

  static std::string_view plain_bytes(const Block& block, std::string& buffer) {
    if (block.plain_size == 0) return block.bytes;
    buffer.resize(block.plain_size);
    checked(ZSTD_decompress(buffer.data(), buffer.size(), block.bytes.data(), block.bytes.size()));
    return buffer;
  }

  journal::Position start_;
  journal::Position head_;
  std::string author_;
  replay::Time time_;
  std::vector<Block> blocks_;
  std::size_t compressed_ = 0;  // how many of the blocks
};

// The history refers to the blocks, so they cannot hold it.
struct EventSpool::Progress {
  std::shared_ptr<Blocks> blocks;
  std::shared_ptr<const Log> log;
  replay::History history;
};

EventSpool::EventSpool(replay::History start, std::string author, replay::Time time) {
  const auto blocks = std::make_shared<Blocks>(start.head(), std::move(author), time);
  const auto scan = [blocks](journal::Position after, journal::Position upto,
                             const Log::Visit& visit) { blocks->scan(after, upto, visit); };
  progress_ = std::make_shared<Progress>(
      Progress{blocks, std::make_shared<const Log>(scan), std::move(start)});
}

replay::Handover EventSpool::handover() const {
  return [progress = progress_](const replay::History& /*played*/,
                                const std::vector<replay::Event>& events) {
    for (const replay::Event& event : events) progress->blocks->add(event);
    read_on(progress->history, progress->log, progress->blocks->head());
    progress->blocks->compress_older();
    return progress->history;
  };
}

journal::EventStream EventSpool::events(std::string author) const {
  progress_->history = {};  // a long one is worth freeing before the events are stored
  const std::shared_ptr<const Blocks> blocks = progress_->blocks;
  return {blocks->head() - blocks->start(),
          [blocks, author = std::move(author)](const journal::EventStream::Visit& visit) {
            blocks->scan(blocks->start(), blocks->head(), [&](journal::Record record) {
              record.author = author;
              visit(record);
              return true;
            });
          }};
}

}  // namespace adjutant::club
