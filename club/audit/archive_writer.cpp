// Writes an archive as messages of a bounded size.
#include <capnp/serialize.h>

#include <map>
#include <utility>

#include "club/audit/archive.h"
#include "club/codec/packed.h"
#include "schemas/archive.capnp.h"

namespace adjutant::club {
namespace {

// An evening's game fits in one message.
constexpr std::size_t kBytesInAMessage = std::size_t{2} << 20;
constexpr std::size_t kBytesAroundAnEvent = 144;  // its hashes, time, pointers and padding
constexpr std::uint32_t kOneMessageFormat = 1;

class ArchiveWriter final : private kj::OutputStream {
 public:
  ArchiveWriter(const ArchiveSource& archive, const std::function<void(std::string_view)>& send)
      : archive_(archive), send_(send) {}

  void write_all() {
    send_(kArchiveMagic);
    for (const BranchHead& branch : archive_.head().branches) {
      // The scan ends before a message is sent, so that a slow reader holds nothing open.
      for (journal::Position position = branch.shared; position < branch.head;) {
        if (full()) send_message(/*continued=*/true);
        std::vector<Held>& events = events_[&branch];
        const journal::Position start = position;
        archive_.scan(branch, start, branch.head, [&](const EventView& event) {
          hold(events, event);
          ++position;
          return !full();
        });
        if (position == start) {
          throw replay::Error(replay::Error::Kind::conflict,
                              "the game was erased while its archive was being written");
        }
      }
    }
    archive_.visit_images([&](std::string_view jpeg) {
      if (full()) send_message(/*continued=*/true);
      bytes_ += images_.emplace_back(jpeg).size();
    });
    send_message(/*continued=*/false);
  }

 private:
  struct Held {
    EventView event;  // whose views are out of date
    journal::Entry entry;
  };

  void write(const void* bytes, std::size_t size) override {
    send_({static_cast<const char*>(bytes), size});
  }

  [[nodiscard]] bool full() const { return bytes_ >= kBytesInAMessage; }

  void hold(std::vector<Held>& events, const EventView& event) {
    const journal::Record& record = event.record;
    events.push_back(
        {event,
         {std::string(record.audience), std::string(record.author), std::string(record.payload)}});
    bytes_ +=
        kBytesAroundAnEvent + record.audience.size() + record.author.size() + record.payload.size();
  }

  static void put(schemas::Archive::Event::Builder out, const Held& held) {
    const EventView& event = held.event;
    out.setTime(event.record.time.time_since_epoch().count());
    out.setAudience(held.entry.audience);
    out.setAuthor(held.entry.author);
    out.setLeafHash(data_of(journal::bytes_of(event.leaf_hash)));
    if (event.withheld) return out.setWithheld(data_of(journal::bytes_of(*event.withheld)));
    auto shown = out.initShown();
    shown.setSalt(data_of(journal::bytes_of(event.record.salt)));
    shown.setPayload(data_of(held.entry.payload));
  }

  static void put(schemas::Archive::Branch::Builder out, const BranchHead& branch) {
    out.setParent(branch.parent);
    out.setShared(branch.shared);
    out.setCheckpoint(branch.checkpoint);
    out.setTitle(branch.summary.title);
    out.setArchived(branch.summary.archived);
    out.setAt(branch.summary.at.number);
    out.setChange(branch.summary.change);
    if (!branch.summary.question.empty()) out.setQuestion(branch.summary.question);
  }

  static void put(schemas::Archive::Builder out, const ArchiveHead& head) {
    out.setGame(head.game);
    out.setLine(head.line);
    if (head.renamed) {
      out.setRenamed(true);
      out.setTitle(head.renamed->title);
      out.setDate(head.renamed->date);
    }
    out.setVerifierKey(head.verifier_key);
    if (head.dice_seed) out.setDiceSeed(data_of(*head.dice_seed));
    if (!head.adoptions_lost.empty()) out.setAdoptionsLost(head.adoptions_lost);
  }

  void send_message(bool continued) {
    const bool first = !std::exchange(started_, true);
    capnp::MallocMessageBuilder message(capnp::SUGGESTED_FIRST_SEGMENT_WORDS +
                                        bytes_ / sizeof(capnp::word));
    auto out = message.initRoot<schemas::Archive>();
    out.setFormat(first && !continued ? kOneMessageFormat : schemas::ARCHIVE_FORMAT);
    out.setContinued(continued);
    if (first) {
      put(out, archive_.head());
      for (const BranchHead& branch : archive_.head().branches) events_[&branch];
    }
    auto branches = out.initBranches(events_.size());
    unsigned next = 0;
    for (const auto& [branch, held] : std::exchange(events_, {})) {
      auto part = branches[next++];
      part.setName(branch->name);
      if (first) put(part, *branch);
      auto events = part.initEvents(held.size());
      for (unsigned i = 0; i < events.size(); ++i) put(events[i], held[i]);
    }
    if (!images_.empty()) {
      auto images = out.initImages(images_.size());
      for (unsigned i = 0; i < images.size(); ++i) images.set(i, data_of(images_[i]));
    }
    images_.clear();
    bytes_ = 0;
    capnp::writeMessage(*this, message);
  }

  const ArchiveSource& archive_;
  const std::function<void(std::string_view)>& send_;
  bool started_ = false;
  // These three are of the next message. The branches are in one vector, and so sort in its order.
  std::map<const BranchHead*, std::vector<Held>> events_;
  std::vector<std::string> images_;
  std::size_t bytes_ = 0;
};

}  // namespace

void write_archive(const ArchiveSource& archive,
                   const std::function<void(std::string_view)>& send) {
  ArchiveWriter(archive, send).write_all();
}

}  // namespace adjutant::club
