// Reads an archive in place. Anyone could have made the file. Its messages are not packed, so they
// cannot swell as they are read.
#include <capnp/serialize.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "club/audit/archive.h"
#include "club/codec/packed.h"
#include "replay/history/interruption.h"
#include "rules/text.h"
#include "schemas/archive.capnp.h"

namespace adjutant::club {
namespace {

using StoredArchive = schemas::Archive;

[[noreturn]] void refuse_archive(std::string_view problem) {
  throw replay::Error(replay::Error::Kind::damaged,
                      fmt::format("the archive is damaged: {}", problem));
}

std::string utf8_of(capnp::Text::Reader in) {
  std::string text = text_of(in);
  if (!rules::is_utf8(text)) refuse_archive("some of its text is not UTF-8");
  return text;
}

template <class Blob>
std::string_view in_place(Blob in) {
  return {reinterpret_cast<const char*>(in.begin()), in.size()};
}

template <class Array>
Array fixed_size(capnp::Data::Reader in) {
  Array bytes{};
  if (in.size() != bytes.size()) refuse_archive("a hash or a salt has the wrong length");
  std::copy(in.begin(), in.end(), bytes.begin());
  return bytes;
}

EventView event_in(StoredArchive::Event::Reader in, journal::Position position) {
  EventView event{.record = {position, journal::Time(std::chrono::milliseconds(in.getTime())),
                             in_place(in.getAudience()), in_place(in.getAuthor())},
                  .leaf_hash = fixed_size<journal::Hash>(in.getLeafHash())};
  if (in.isWithheld()) {
    event.withheld = fixed_size<journal::Hash>(in.getWithheld());
  } else if (in.isShown()) {
    event.record.salt = fixed_size<journal::Salt>(in.getShown().getSalt());
    event.record.payload = in_place(in.getShown().getPayload());
  } else {
    refuse_archive("an event is neither shown nor withheld");
  }
  return event;
}

BranchHead branch_in(StoredArchive::Branch::Reader in) {
  return {.name = utf8_of(in.getName()),
          .parent = utf8_of(in.getParent()),
          .shared = in.getShared(),
          .head = in.getShared(),
          .checkpoint = utf8_of(in.getCheckpoint()),
          .summary = {utf8_of(in.getTitle()),
                      in.getArchived(),
                      {in.getAt()},
                      utf8_of(in.getChange()),
                      utf8_of(in.getQuestion())}};
}

// Its branches have no events yet.
ArchiveHead head_in(StoredArchive::Reader in) {
  if (in.getFormat() > schemas::ARCHIVE_FORMAT) {
    throw replay::Error(
        replay::Error::Kind::newer_format,
        fmt::format("the archive is in format version {}, and this program reads up to "
                    "version {}",
                    in.getFormat(), schemas::ARCHIVE_FORMAT));
  }
  if (in.getFormat() == 0) refuse_archive("it has no format version");
  ArchiveHead head{utf8_of(in.getGame()), utf8_of(in.getLine()), utf8_of(in.getVerifierKey())};
  if (in.hasDiceSeed()) head.dice_seed = bytes_of(in.getDiceSeed());
  if (in.getRenamed()) head.renamed = {utf8_of(in.getTitle()), utf8_of(in.getDate())};
  head.adoptions_lost = utf8_of(in.getAdoptionsLost());
  const auto branches = in.getBranches();
  if (branches.size() > journal::kMaxBranchesPerGame) {
    refuse_archive(
        fmt::format("it is over the limit of {} branches", journal::kMaxBranchesPerGame));
  }
  for (const auto branch : branches) head.branches.push_back(branch_in(branch));
  return head;
}

class ArchiveFile final : public ArchiveSource {
 public:
  explicit ArchiveFile(ArchiveBytes file) : file_(std::move(file)) {
    if (!looks_like_an_archive(file_.bytes)) {
      throw replay::Error(replay::Error::Kind::damaged, "this is not an Adjutant archive");
    }
    const std::string_view bytes = file_.bytes.substr(kArchiveMagic.size());
    if (bytes.size() % sizeof(capnp::word) != 0) refuse_archive("it is cut short");
    Words rest(reinterpret_cast<const capnp::word*>(bytes.data()),
               bytes.size() / sizeof(capnp::word));
    for (bool first = true, continued = true; continued; first = false) {
      const std::size_t size = capnp::expectedSizeInWordsFromPrefix(rest);
      if (size > rest.size()) refuse_archive("it is cut short");
      const Words message = rest.slice(0, size);
      rest = rest.slice(size, rest.size());
      read(message, [&](StoredArchive::Reader in) {
        if (first) head_ = head_in(in);
        index(message, in, first);
        continued = in.getContinued();
      });
    }
    if (rest.size() > 0) refuse_archive("something follows its end");
  }

  [[nodiscard]] const ArchiveHead& head() const override { return head_; }

  void scan(const BranchHead& branch, journal::Position after, journal::Position upto,
            const Visit& visit) const override {
    const auto found = runs_.find(&branch);
    if (found == runs_.end()) return;
    const std::vector<Run>& runs = found->second;
    auto run = std::partition_point(runs.begin(), runs.end(),
                                    [&](const Run& one) { return one.last <= after; });
    for (bool going = true; going && run != runs.end() && run->after < upto; ++run) {
      read(run->message, [&](StoredArchive::Reader in) {
        const auto events = in.getBranches()[run->branch].getEvents();
        const journal::Position last = std::min(upto, run->last);
        for (journal::Position at = std::max(after, run->after); going && at < last; ++at) {
          const EventView event = event_in(events[at - run->after], at + 1);
          going = visit(event);
          note_read(event);
        }
      });
    }
  }

  void visit_images(const VisitImage& visit) const override {
    for (const std::string_view image : images_) {
      visit(image);
      note_read(image.size());
    }
  }

 private:
  using Words = kj::ArrayPtr<const capnp::word>;

  // The events of one branch in one message.
  struct Run {
    Words message;
    unsigned branch = 0;  // its place in the message
    journal::Position after = 0;
    journal::Position last = 0;
  };

  // Each word is read once, so pointers that share a target cannot multiply the work.
  template <class Read>
  void read(Words message, const Read& read_root) const {
    constexpr std::size_t kMappedAtOnce = std::size_t{128} << 10;  // about each place that is read
    replay::interruption_point();
    note_read(kMappedAtOnce);
    capnp::ReaderOptions limits;
    limits.traversalLimitInWords = 2 * message.size();
    try {
      capnp::FlatArrayMessageReader reader(message, limits);
      read_root(reader.getRoot<StoredArchive>());
    } catch (const kj::Exception&) {
      refuse_archive("it is cut short, or its structure is broken");
    }
  }

  // It reads every event, so that nothing that is wrong with their form is left to be found later.
  void index(Words message, StoredArchive::Reader in, bool first) {
    const auto branches = in.getBranches();
    for (unsigned i = 0; i < branches.size(); ++i) {
      BranchHead& branch = first ? head_.branches[i] : branch_named(text_of(branches[i].getName()));
      const auto events = branches[i].getEvents();
      for (const auto event : events) note_read(event_in(event, 0));
      if (events.size() == 0) continue;
      runs_[&branch].push_back({message, i, branch.head, branch.head + events.size()});
      branch.head += events.size();
    }
    for (const auto image : in.getImages()) images_.push_back(in_place(image));
  }

  BranchHead& branch_named(const std::string& name) {
    for (BranchHead& branch : head_.branches) {
      if (branch.name == name) return branch;
    }
    refuse_archive("it has events of a branch that it does not list");
  }

  void note_read(const EventView& event) const {
    note_read(sizeof(EventView) + event.record.payload.size());
  }

  void note_read(std::size_t bytes) const {
    constexpr std::size_t kMostBytesHeld = std::size_t{8} << 20;
    if (!file_.release_pages || (unreleased_ += bytes) < kMostBytesHeld) return;
    unreleased_ = 0;
    file_.release_pages();
  }

  ArchiveBytes file_;
  ArchiveHead head_;
  std::map<const BranchHead*, std::vector<Run>> runs_;
  std::vector<std::string_view> images_;
  mutable std::atomic<std::size_t> unreleased_ = 0;
};

}  // namespace

ArchivePtr open_archive_file(ArchiveBytes file) {
  return std::make_shared<const ArchiveFile>(std::move(file));
}

}  // namespace adjutant::club
